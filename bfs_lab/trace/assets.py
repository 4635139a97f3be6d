"""Read the scripts and styles that go into a page. Paths are relative to the bfs_lab package."""

import json
import posixpath
import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.*)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def asset(path: str) -> str:
    return (Path(__file__).parents[1] / path).read_text("utf-8")


def joined_script(entry: str) -> str:
    """Join a JavaScript module and its imports into one script, for a page that is a single file."""
    joined: dict[str, str] = {}

    def join(path: str) -> str:
        def replace_import(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2]))
            return f"const {match[1]} = {join(other)};"

        name = "$" + re.sub(r"\W", "_", path)
        if path not in joined:
            text = _IMPORT.sub(replace_import, asset(path))
            exports = ", ".join(match[2] for match in _EXPORT.finditer(text))
            body = _EXPORT.sub(r"\1", text)
            joined[path] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return name

    join(entry)
    return '"use strict";\n' + "".join(joined.values())


def script_json(data: object) -> str:
    """Write JSON for a <script> element. Every < is escaped, so the data cannot end the element."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
