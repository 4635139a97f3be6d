"""Judge an answer that gives the board of a node in the search tree, as in 設問1."""

import re
from collections.abc import Sequence
from dataclasses import replace

from exam_ap_r7.array import Rows
from exam_ap_r7.board_reader import BoardError, read_cells

from ....judge.judgement import Judgement
from ....text.language import Text, listing, same, sentences
from ....text.words import half_width
from ..tracing.search_tree import Node
from .answers import MAX_LENGTH, OFFICIAL, fix_punctuation
from .facts import board_fact

_ROW = r"\{\w,\w,\w\}"
_FORM_HINT = Text(
    "図3 では、盤面を「行の配列」を 3 個並べた配列 {{…}, {…}, {…}} で表します。",
    "Figure 3 writes a board as an array of three rows: {{…}, {…}, {…}}.",
)
_EMPTY_CELL_HINT = Text(
    "図3 では、空白マスを「最大の駒の数字＋1」で表します。",
    "Figure 3 writes the empty cell as the largest tile number plus 1.",
)


def judge_node(text: str, nodes: Sequence[Node], number: int) -> Judgement:
    if len(text) > MAX_LENGTH:
        return Judgement("unreadable", Text("解答が長すぎます。", "The answer is too long."))
    text = half_width(fix_punctuation(text))
    try:
        given = read_cells(text)
    except BoardError as error:
        if re.search(r"[{,]\s*[,}]", text) and len(re.findall("[0-9]", text)) == 8:
            gap = Text("空白マスの所が空のままです。", "The empty cell has no number.")
            return Judgement("wrong", gap, hint=_EMPTY_CELL_HINT)
        return Judgement("unreadable", Text(error.ja, error.en))
    if (len(given), len(given[0])) != (3, 3):
        reason = Text("この問題の盤面は 3×3 です。", "The boards in this question are 3×3.")
        return Judgement("wrong", reason, hint=_FORM_HINT)
    form = _judge_form(text)
    if given == nodes[number].board:
        opening = Text("駒の並びは合っています。", "The tiles are in the right places.")
        return form if form is OFFICIAL else replace(form, reason=sentences(opening, form.reason))
    other = _judge_wrong_board(given, nodes, nodes[number])
    return other if form.is_right else replace(other, reason=sentences(other.reason, form.reason))


def _judge_form(text: str) -> Judgement:
    """Check that the board is written as in Figure 3. The shorthand 867/294/351 is accepted too."""
    compact = re.sub(r"""[\s"']""", "", text.replace("、", ","))
    braces = re.sub("[_□]", "0", compact.translate(str.maketrans("[]()", "{}{}")))
    has_rows = re.fullmatch(rf"\{{{_ROW},{_ROW},{_ROW}\}}", braces)
    is_shorthand = "{" not in braces and ("," not in braces or re.search(r"[/;|\n]", text.strip()))
    if not (has_rows or is_shorthand):
        is_flat = len(re.findall(r"\{\w", braces)) <= 1
        reason = Text(
            "ただし、9 個の数を一列に並べた形になっています。",
            "However, the nine numbers are in one flat row.",
        )
        if not is_flat:
            reason = Text(
                "ただし、括弧かコンマが図3 の形と違います。",
                "However, the brackets or commas differ from Figure 3.",
            )
        return Judgement("wrong", reason, hint=_FORM_HINT)
    if "9" not in compact:
        reason = Text(
            "ただし、空白マスの書き方が図3 と違います。",
            "However, the empty cell is not written as in Figure 3.",
        )
        return Judgement("wrong", reason, hint=_EMPTY_CELL_HINT)
    if has_rows and braces != compact:
        reason = Text(
            "ただし擬似言語の配列は { } で囲みます。IPA の解答例もその書き方だけです。",
            "However, the pseudocode writes arrays with { }, and IPA publishes only that form.",
        )
        return Judgement("equivalent", reason)
    return OFFICIAL


def _judge_wrong_board(given: Rows, nodes: Sequence[Node], wanted: Node) -> Judgement:
    expected = wanted.board
    cells = tuple(
        (r + 1, c + 1) for r in range(3) for c in range(3) if given[r][c] != expected[r][c]
    )
    places = listing(Text("{} 行 {} 列", "row {} column {}").fill(*cell) for cell in cells)
    reason = Text("探索が作る{}とは、{}が違います。", "It differs from node {} at {}.")
    reason, hint = reason.fill(wanted.label, places), None
    if node := next((node for node in nodes if node.board == given), None):
        reason = sentences(
            Text("この盤面は{}です。", "That board is {}.").fill(node_name(node)), reason
        )
    elif tuple(zip(*given, strict=True)) == expected:
        hint = Text(
            "行と列が入れ替わっています。内側の配列一つが、横の 1 行です。",
            "The rows and columns are swapped. Each inner array is one row, from left to right.",
        )
    elif missing := sorted({*sum(expected, ())} - {*sum(given, ())}):
        hint = Text(
            "盤面に {} がありません。動かした駒は消えずに、空白マスと入れ替わります。",
            "{} is missing from the board. A tile that moves does not disappear: it swaps places with the empty cell.",
        ).fill(", ".join(map(str, missing)))
    root = board_fact(node_name(nodes[0]), nodes[0].board)
    yours = board_fact(Text("あなたの解答", "yours"), given)
    return Judgement("wrong", reason, cells=cells, hint=hint, boards=(root, yours))


def node_name(node: Node) -> Text:
    return same(node.label) if node.number else Text("ルートノード", "the root")
