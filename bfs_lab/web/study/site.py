"""Build the app as one HTML file that holds the page, our source code and Pyodide."""

import base64
import gzip
import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from ...trace.assets import joined_script, script_json
from .document import document
from .pyodide import NOTICE

_ROOT = Path(__file__).parents[3]
_PACKAGES = ["bfs_lab", "exam_ap_r7", "hexagram_port", "knight_checkio"]
# The page never runs a command or grades a class, and is given the course's files with each call.
_LEFT_OUT = [
    "*/course/*.md",
    "bfs_lab/web/teach/*",
    "bfs_lab/cli/*",
    "bfs_lab/grader/*",
    "bfs_lab/exercises/*/grading*",
    "*/guest/*",
]
_LIBRARY, _EMPTY_ZIP = "python_stdlib.zip", b"PK\x05\x06" + bytes(18)


def site(pyodide: Mapping[str, bytes], tasks: Sequence[str] = ()) -> str:
    # Python compiles a module twice if it is in a zip, so we unpack the standard library.
    with zipfile.ZipFile(io.BytesIO(pyodide[_LIBRARY])) as library:
        names = (name for name in library.namelist() if name.endswith(".py"))
        sources = {name: library.read(name).decode() for name in names} | page_sources()
    files = {**pyodide, _LIBRARY: _EMPTY_ZIP, "sources.json": json.dumps(sources).encode()}
    worker = script_json(joined_script("web/study/page/worker.js"))
    parts = [
        f"<!-- {NOTICE} -->",
        f'<script id="worker" type="application/json">{worker}</script>',
        *(packed(name, content) for name, content in files.items()),
    ]
    return document("\n".join(parts), NOTICE, tasks)


def packed(name: str, content: bytes) -> str:
    """Embed a file in the page, compressed and in Base64."""
    text = base64.b64encode(gzip.compress(content, mtime=0)).decode()
    return f'<script type="application/gzip" data-name="{name}">{text}</script>'


def page_sources() -> dict[str, str]:
    """Return our modules and notes by path. The tracer needs source code, and not bytecode."""
    found = (path for package in _PACKAGES for path in sorted((_ROOT / package).rglob("*")))
    paths = (path for path in found if path.suffix in (".py", ".md"))
    named = {path.relative_to(_ROOT).as_posix(): path for path in paths}
    return {
        name: path.read_text("utf-8")
        for name, path in named.items()
        if not any(fnmatchcase(name, pattern) for pattern in _LEFT_OUT)
    }
