"""The files that go into a page. Their paths start from the bfs_lab package."""

import json
import posixpath
import re

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.*)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def asset(path: str) -> str:
    from importlib.resources import files  # slow to import, and most runs write no page

    return files("bfs_lab").joinpath(path).read_text("utf-8")


def joined_script(entry: str) -> str:
    """A JavaScript module and all that it imports, as one script: a lone file can import nothing."""
    joined: dict[str, str] = {}

    def join(path: str) -> str:
        def imported(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2]))
            return f"const {match[1]} = {join(other)};"

        name = "$" + re.sub(r"\W", "_", path)
        if path not in joined:
            text = _IMPORT.sub(imported, asset(path))
            exports = ", ".join(match[2] for match in _EXPORT.finditer(text))
            body = _EXPORT.sub(r"\1", text)
            joined[path] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return name

    join(entry)
    return '"use strict";\n' + "".join(joined.values())


def script_json(data: object) -> str:
    """With every < escaped, no text in the data can end its <script>."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
