"""Fetch the release of Pyodide that the page was tested with. It is not in our repository."""

import hashlib
import io
import re
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from ...api.report import Warn
from ...text.errors import Remedy, UserError
from ...text.files import write_whole
from ...text.language import Text
from ...text.paths import cache_folder

VERSION = "314.0.8"
SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
TARBALL = f"pyodide-{VERSION}.tgz"
FILES = [
    "pyodide.asm.wasm",
    "pyodide.asm.mjs",
    "pyodide.mjs",
    "python_stdlib.zip",
    "pyodide-lock.json",
]
NOTICE = f"""\
This file holds Pyodide {VERSION}, repacked, by the Pyodide contributors and Mozilla. It is under the \
Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), and its source is at \
https://github.com/pyodide/pyodide. Pyodide holds CPython, copyright the Python Software Foundation, \
under the PSF License (https://docs.python.org/3/license.html), and Emscripten's runtime, under the \
MIT licence. bfs-lab itself is under the MIT licence."""
_NPM_SECONDS = 600


def pyodide_files(tarball: bytes | None, warn: Warn) -> dict[str, bytes]:
    """Read Pyodide's files from the given tarball, the cache or npm, and cache the tarball."""
    cached = cache_folder() / TARBALL
    if tarball is None:
        with suppress(OSError):
            tarball = cached.read_bytes()
        if tarball is None or not _is_genuine(tarball):
            tarball = _from_npm(warn)
    if not _is_genuine(tarball):
        message = Text(
            "npm の {} ではありません（SHA-256 が一致しません）。",
            "This file is not npm's {}: its SHA-256 checksum is different.",
        )
        raise UserError(message.fill(TARBALL))
    with suppress(OSError, UserError):  # if caching fails, the next run fetches it again
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_whole(cached, tarball)
    with tarfile.open(fileobj=io.BytesIO(tarball)) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in FILES}
        return {name: member.read() for name, member in members.items() if member}


def _is_genuine(tarball: bytes) -> bool:
    return hashlib.sha256(tarball).hexdigest() == SHA256


def _from_npm(warn: Warn) -> bytes:
    remedy = Remedy("pyodide", TARBALL)
    if not (npm := shutil.which("npm")):
        message = Text(
            "Pyodide の取得には npm が必要です。Node.js をインストールしてください（npm も入ります）。",
            "npm is needed to download Pyodide. Install Node.js, which includes npm.",
        )
        raise UserError(message, remedy)
    warn(Text("Pyodide を取得しています（初回のみ）。", "Downloading Pyodide (first time only)."))
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"pyodide@{VERSION}"]
        try:
            subprocess.run(
                command, cwd=folder, capture_output=True, check=True, timeout=_NPM_SECONDS
            )
            return Path(folder, TARBALL).read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            stderr = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
            message = Text(
                "npm で Pyodide を取得できませんでした（{}）。",
                "npm could not download Pyodide ({}).",
            )
            errors = [
                line for line in stderr.splitlines() if not re.match("(?i)npm (warn|notice)", line)
            ]
            raise UserError(message.fill(" ".join(errors[:3]) or error), remedy) from None
