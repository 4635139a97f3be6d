"""Read a Jupyter notebook as one Python text, plus the files that its cells write."""

import ast
import json
import re
import textwrap
from typing import Any, NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from .cells import Cell, read_cell
from .syntax import defines, parse

_MAX_TRIES = 20  # how many broken cells are searched one by one for the task's function
OTHER_LANGUAGE = Text(
    "Python 以外の言語で書かれているようです（{}）。", "The work seems not to be in Python ({})."
)
_OUTSIDE_CODE_CELLS = Text(
    "{} のセル {} に解答があるようですが、Markdown か Raw のセルなので実行されません。",
    "The answer seems to be in cell {1} of {0}, which is not run because it is a Markdown or raw cell.",
)
_FUNCTION = re.compile(r"^([ \t]*)(?:def|class) .*(?:\n(?:\1[ \t].*|[ \t]*$))*", re.MULTILINE)
_PLACEHOLDER = re.compile(r"pass|return( None)?|raise NotImplementedError.*", re.DOTALL)


class Notebook(NamedTuple):
    text: str
    cells: list[tuple[int, int]]  # each cell's first line in `text`, and the cell's number
    written: dict[str, str]


def looks_like_notebook(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', text)) and '"cell_type"' in text


def read_notebook(text: str, name: str, recognise: str) -> Notebook:
    try:
        content = json.loads(text)
        sources, language = _sources(content, "code"), _language(content)
        prose = _sources(content, "markdown", "raw")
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
    if not is_written and (unrun := _cell_with_unrun_answer(prose, program, recognise)):
        raise UserError(_OUTSIDE_CODE_CELLS.fill(name, unrun))
    return Notebook(program, starts or [(1, 1)], written)


def _sources(content: Any, *kinds: str) -> dict[int, str]:
    cells = content["cells"] if "cells" in content else content["worksheets"][0]["cells"]
    return {
        number: "".join(cell.get("source") or cell.get("input") or "")
        for number, cell in enumerate(cells, 1)
        if cell["cell_type"] in kinds
    }


def _cell_with_unrun_answer(prose: dict[int, str], program: str, recognise: str) -> int | None:
    """Find a text cell that has the answer, if the code cells have no more than the starter."""
    if _has_answer(program, recognise) or (defines(program, recognise) and "def " not in program):
        return None
    return next((number for number, text in prose.items() if _has_answer(text, recognise)), None)


def _has_answer(text: str, recognise: str) -> bool:
    """Check for the task's function, unless it is only a signature or a placeholder."""
    found = (textwrap.dedent(match[0]) for match in _FUNCTION.finditer(text.replace("\r", "")))
    return any(defines(source, recognise) and not _is_placeholder(source) for source in found)


def _is_placeholder(function: str) -> bool:
    if not (tree := parse(function)):
        return "\n" not in function.strip()
    return all(
        isinstance(node, ast.FunctionDef | ast.ClassDef)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        or _PLACEHOLDER.fullmatch(ast.unparse(node))
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt)
    )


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
