"""Read a Jupyter notebook as one Python text, plus the files that its cells write."""

import json
import re
from typing import Any, NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from .cells import Cell, read_cell
from .syntax import defines

_MAX_TRIES = 20  # how many broken cells are searched one by one for the task's function
OTHER_LANGUAGE = Text(
    "Python 以外の言語で書かれているようです（{}）。", "The work seems not to be in Python ({})."
)


class Notebook(NamedTuple):
    text: str
    cells: list[tuple[int, int]]  # each cell's first line in `text`, and the cell's number
    written: dict[str, str]


def looks_like_notebook(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', text)) and '"cell_type"' in text


def read_notebook(text: str, name: str, recognise: str) -> Notebook:
    try:
        content = json.loads(text)
        sources, language = _code_cells(content), _language(content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = Text("{} はノートブックとして読めません。", "{} is not a readable notebook.")
        raise UserError(message.fill(name)) from None
    cells = {number: read_cell(source) for number, source in sources.items()}
    written: dict[str, str] = {}
    for file, body, appends in (cell.writes for cell in cells.values() if cell.writes):
        written[file] = (written.get(file, "") if appends else "") + body
    is_written = any(defines(body, recognise) for body in written.values())
    lines: list[str] = []
    starts = []
    for number, source in _cells_to_run(cells, "" if is_written else recognise).items():
        if source.strip():
            starts.append((len(lines) + 1, number))
            lines += source.removesuffix("\n").split("\n")  # splitlines would cut at U+2028
    program = "\n".join([*lines, ""])
    if "python" not in language.lower() and not defines(program, recognise):
        raise UserError(OTHER_LANGUAGE.fill(f"{name}: {language}"))
    return Notebook(program, starts or [(1, 1)], written)


def _code_cells(content: Any) -> dict[int, str]:
    cells = content["cells"] if "cells" in content else content["worksheets"][0]["cells"]
    return {
        number: "".join(cell.get("source") or cell.get("input") or "")
        for number, cell in enumerate(cells, 1)
        if cell["cell_type"] == "code"
    }


def _language(content: Any) -> str:
    kernel = (content.get("metadata") or {}).get("kernelspec") or {}
    return str(kernel.get("language") or "python")


def _cells_to_run(cells: dict[int, Cell], recognise: str) -> dict[int, str]:
    """Leave out broken cells, except one that holds the answer, whose error must be reported."""
    ran = {number: cell.ran for number, cell in cells.items()}
    broken = {number: cell.whole for number, cell in cells.items() if cell.whole != cell.ran}
    last_first = [{number: broken[number]} for number in reversed(broken)]
    for added in [{}, *last_first[:_MAX_TRIES], broken]:
        if defines("\n".join((ran | added).values()), recognise):
            return ran | added
    has_functions = any("def " in source for source in ran.values())
    return ran if has_functions else ran | {n: text for n, text in broken.items() if "def " in text}
