"""The quiz items for the exam paper's own questions."""

from collections.abc import Collection, Sequence
from functools import partial

from ....judge.judge import Judge
from ....study.hints import FILL_IN, shape_hint
from ....study.quiz import Item, ProgramViews
from ....text.language import Text
from ..blanks import PAPER_BLANKS, Blank
from ..figure7 import PAPER_ROOT
from ..labels import QUESTION_1, strip_label
from ..notation import figure_text, lines_holding, python_lines
from ..question import exam_question

DIRECTIONS_LINE = 15
_QUESTION_1_TEXT = Text(
    "上の盤面（9 は空白マス）がルートノードです。2 番目に作られる子ノード②を、{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}} のように行ごとに区切った配列（図3 の形）で答えてください。",
    "The board above is the root (9 is the empty cell). Write the board of ②, the second child to be made, as an array of rows like {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, which is the form of Figure 3.",
)
_CONTEXT = 2  # the number of lines shown before and after a blank
_DIRECTION_LINES = [4, DIRECTIONS_LINE]  # where `direction` is explained, and where it is set


def paper_item(label: str) -> Item:
    question = exam_question()
    answer, hints = question.key[label], [*question.notes[label].hints]
    if label == QUESTION_1:
        text, lines, board = _QUESTION_1_TEXT, _DIRECTION_LINES, PAPER_ROOT
    else:
        text, lines, board = (
            FILL_IN.fill(label),
            with_context(lines_holding(PAPER_BLANKS[label])),
            (),
        )
        lines = _DIRECTION_LINES + lines if "direction" in answer else lines
        hints.append(shape_hint(answer))
    judge_it, strip = partial(Judge(question).answer, label), partial(strip_label, label)
    why = question.notes[label].reason
    assert why
    return Item(label, text, lines, hints, answer, why, judge_it, hide_unsolved, board, strip)


def hide_blanks(blanks: Sequence[Blank]) -> ProgramViews:
    """Return Figure 7 in pseudocode and in Python, with these blanks left empty."""
    return figure_text(blanks), python_lines(blanks)


def hide_unsolved(keys: Collection[str]) -> ProgramViews:
    return hide_blanks([PAPER_BLANKS[key] for key in keys if key in PAPER_BLANKS])


def with_context(lines: Sequence[int]) -> list[int]:
    return sorted({line + offset for line in lines for offset in range(-_CONTEXT, _CONTEXT + 1)})
