"""Print Figure 7 in the exam's pseudocode, from our Python translation."""

import ast
from collections.abc import Iterable, Mapping
from functools import cache

from exam_ap_r7 import figure7

from ...pseudocode.python.notation import NotationPrinter
from ...text.language import Text, same
from ...trace.python_observer import WatchedModule
from .blanks import Blank, number_on

_COMMENTS = {
    2: Text("探索の出発点", "where the search starts"),
    3: Text("目指す盤面配列", "the board array to reach"),
    4: Text(
        "空白マスが動く向き。各要素は {行の増減, 列の増減}",
        "the directions in which the empty cell moves, each as {row step, column step}",
    ),
    5: Text("これから調べる BoardState の待ち行列", "the BoardStates waiting to be explored"),
    6: Text("すでに現れた盤面配列の記録", "every board array seen so far"),
    7: Text("いま調べている、駒を動かす前の状態", "the state being explored, before the move"),
    8: Text("駒を 1 回動かした後の状態", "the state after the move"),
    9: Text("動かす駒の数字", "the number on the tile that moves"),
    10: Text("何番目の向きを試しているか", "which direction is being tried"),
}
_ALIASES = {"Board": "Array[Array[int]]"}


@cache
def translation() -> WatchedModule:
    """Return the parsed translation. It is shared, so callers must not change it or load it."""
    return WatchedModule(figure7, "solveNPuzzle")


def marked_lines(answers: Iterable[tuple[Blank, str]]) -> dict[int, str]:
    """Return the pseudocode without comments, with each blank marked and holding its text."""
    source, answers = translation().lines, [*answers]

    def mark(node: ast.expr) -> str | None:
        for blank, text in answers:
            if blank.is_at(node, source[node.lineno - 1]):
                inside = f"{blank.label}: {' '.join(text.split())}" if text else blank.label
                return f"{blank.prefix}【{inside}】"
        return None

    printed = NotationPrinter(_ALIASES, mark).function(translation().functions[0], source)
    return {number_on(source[n - 1]): text for n, text in printed.items()}


def python_lines(blanks: Iterable[Blank], texts: Mapping[str, str] | None = None) -> dict[int, str]:
    """Return the Python translation by line number. These blanks hold `texts`, or are left empty."""
    listing, blanks = translation(), [*blanks]
    lines = {n: line.rpartition("#")[0].rstrip() for n, line in listing.code().items()}
    nodes = (node for node in ast.walk(listing.functions[0]) if isinstance(node, ast.expr))
    for node in sorted(nodes, key=lambda node: -node.col_offset):
        for blank in blanks:
            if blank.is_at(node, listing.lines[node.lineno - 1]):
                line, start = lines[node.lineno], node.col_offset + len(blank.prefix)
                text = (texts or {}).get(blank.label) or f"【{blank.label}】"
                lines[node.lineno] = line[:start] + text + line[node.end_col_offset :]
    return {number_on(listing.lines[n - 1]): text for n, text in lines.items()}


def figure_text(blanks: Iterable[Blank], texts: Mapping[str, str] | None = None) -> dict[int, Text]:
    """Return the pseudocode in both languages. These blanks hold `texts`, or are left empty."""
    lines = marked_lines((blank, (texts or {}).get(blank.label, "")) for blank in blanks)
    commented = {n: same("{}  /* {} */").fill(lines[n], text) for n, text in _COMMENTS.items()}
    return {n: commented.get(n, same(line)) for n, line in lines.items()}


def lines_holding(blank: Blank) -> list[int]:
    """List the lines of Figure 7 on which this blank appears."""
    return [n for n, text in marked_lines([(blank, "")]).items() if "【" in text]
