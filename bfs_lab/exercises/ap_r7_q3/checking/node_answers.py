"""Judge a board given as a node of the search tree, as 設問1 asks for one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from exam_ap_r7.array import Rows
from exam_ap_r7.board_reader import BoardError, read_cells

from ....study.judgement import OFFICIAL, Judgement
from ....text.language import Text, listing, same, sentences
from ....text.words import half_width
from ..tracing.search_tree import Node
from .answers import MAX_LENGTH, as_meant
from .facts import Fact, array_text

_ROW = r"\{\w,\w,\w\}"
_FORM = Text(
    "図3 では、盤面を「行の配列」を 3 個並べた配列 {{…}, {…}, {…}} で表します。",
    "Figure 3 writes a board as an array of three rows: {{…}, {…}, {…}}.",
)
_BLANK = Text(
    "図3 では、空白マスを「最大の駒の数字＋1」で表します。",
    "Figure 3 writes the blank as one more than the largest tile.",
)


def judge_node(text: str, nodes: Sequence[Node], number: int) -> Judgement:
    if len(text) > MAX_LENGTH:
        return Judgement("unreadable", Text("解答が長すぎます。", "The answer is too long."))
    text = half_width(as_meant(text))
    try:
        given = read_cells(text)
    except BoardError as error:
        if re.search(r"[{,]\s*[,}]", text) and len(re.findall("[0-9]", text)) == 8:
            gap = Text("空白マスの所が空のままです。", "The blank's place is left empty.")
            return Judgement("wrong", gap, hint=_BLANK)
        return Judgement("unreadable", Text(error.ja, error.en))
    if (len(given), len(given[0])) != (3, 3):
        return Judgement(
            "wrong", Text("この問題の盤面は 3×3 です。", "The boards here are 3×3."), hint=_FORM
        )
    form = _judge_form(text)
    if given == nodes[number].board:
        opening = Text("駒の並びは合っています。", "The tiles are in the right places.")
        return form if form is OFFICIAL else replace(form, reason=sentences(opening, form.reason))
    other = _other_board(given, nodes, nodes[number])
    return other if form.is_right else replace(other, reason=sentences(other.reason, form.reason))


def _judge_form(text: str) -> Judgement:
    """The form is half of the question. Our own 867/294/351 counts as Figure 3's."""
    tight = re.sub(r"""[\s"']""", "", text.replace("、", ","))
    braces = re.sub("[_□]", "0", tight.translate(str.maketrans("[]()", "{}{}")))
    has_rows = re.fullmatch(rf"\{{{_ROW},{_ROW},{_ROW}\}}", braces)
    is_shorthand = "{" not in braces and ("," not in braces or re.search(r"[/;|\n]", text.strip()))
    if not (has_rows or is_shorthand):
        is_flat = len(re.findall(r"\{\w", braces)) <= 1
        reason = Text(
            "ただし、9 個の数を一列に並べた形になっています。", "But it is one flat row of nine."
        )
        if not is_flat:
            reason = Text(
                "ただし、括弧かコンマが図3 の形と違います。",
                "But its brackets or commas are not Figure 3's.",
            )
        return Judgement("wrong", reason, hint=_FORM)
    if "9" not in tight:
        reason = Text(
            "ただし、空白マスの書き方が図3 と違います。",
            "But the blank is not written as in Figure 3.",
        )
        return Judgement("wrong", reason, hint=_BLANK)
    if has_rows and braces != tight:
        reason = Text(
            "ただし擬似言語の配列は { } で囲みます。IPA の解答例もその書き方だけです。",
            "But the notation puts an array in { }, and IPA publishes only that.",
        )
        return Judgement("equivalent", reason)
    return OFFICIAL


def _other_board(given: Rows, nodes: Sequence[Node], wanted: Node) -> Judgement:
    made = wanted.board
    cells = tuple((r + 1, c + 1) for r in range(3) for c in range(3) if given[r][c] != made[r][c])
    places = listing(Text("{} 行 {} 列", "row {} column {}").fill(*cell) for cell in cells)
    reason = Text("探索が作る{}とは、{}が違います。", "It differs from the search's {} at {}.")
    reason, hint = reason.fill(wanted.label, places), None
    if node := next((each for each in nodes if each.board == given), None):
        name = same(node.label) if node.number else Text("ルートノード", "the root")
        reason = sentences(Text("この盤面は{}です。", "That board is {}.").fill(name), reason)
    elif tuple(zip(*given, strict=True)) == made:
        hint = Text(
            "行と列が入れ替わっています。内側の配列一つが、横の 1 行です。",
            "Rows and columns are exchanged. Each inner array is one row, from left to right.",
        )
    elif missing := sorted({*sum(made, ())} - {*sum(given, ())}):
        hint = Text(
            "盤面に {} がありません。動かした駒は消えずに、空白マスと入れ替わります。",
            "{} is missing from the board. A tile that moves changes places with the blank.",
        ).fill(", ".join(map(str, missing)))
    boards = [
        (Text("ルートノード", "the root"), nodes[0].board),
        (Text("あなたの解答", "yours"), given),
    ]
    drawn = tuple(Fact(name, same(array_text(board)), board) for name, board in boards)
    return Judgement("wrong", reason, cells=cells, hint=hint, boards=drawn)
