"""What a quiz can ask. An item has a key, from which it can be made again."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from exam_ap_r7.array import Rows

from ....study.judgement import Judgement
from ....text.language import Text
from ..blanks import PAPER_BLANKS, Blank
from ..checking.judge import judge, official_answer
from ..figure7 import PAPER_ROOT, lines_of
from ..labels import QUESTION_1
from .explanations import HINTS, REASONS, SECOND_HINTS

DIRECTIONS_LINE = 15
FILL_IN = Text(
    "【{}】に入る字句を、擬似言語で答えてください。",
    "What goes in 【{}】? Use the paper's notation.",
)
_CONTEXT = 2  # lines shown on each side of a blank
_DIRECTIONS_COMMENT = 4


@dataclass(frozen=True)
class Item:
    key: str
    label: str
    text: Text
    lines: Sequence[int]  # of Figure 7, to show
    hints: Sequence[Text]  # each gives more away than the last
    answer: str
    why: Text
    judge: Callable[[str], Judgement]
    root: Rows = ()  # for a question on the search tree
    blank: Blank | None = None


def paper_item(label: str) -> Item:
    answer, hints = official_answer(label), [HINTS[label], SECOND_HINTS[label]]
    rest = answer, REASONS[label], partial(judge, label)
    if label == QUESTION_1:
        text = Text(
            "上の盤面（9 は空白マス）がルートノードです。2 番目に作られる子ノード②を、図3 の配列の形で答えてください。",
            "That is the root (9 is the blank). Give ②, the second child made, as Figure 3's array.",
        )
        return Item(
            label, label, text, [_DIRECTIONS_COMMENT, DIRECTIONS_LINE], hints, *rest, PAPER_ROOT
        )
    lines = around(lines_of(label))
    lines = [_DIRECTIONS_COMMENT, DIRECTIONS_LINE, *lines] if "direction" in answer else lines
    hints.append(shape_hint(answer))
    return Item(label, label, FILL_IN.fill(label), lines, hints, *rest, blank=PAPER_BLANKS[label])


def around(lines: Sequence[int]) -> list[int]:
    return sorted({n + k for n in lines for k in range(-_CONTEXT, _CONTEXT + 1)})


def shape_hint(answer: str) -> Text:
    masked = re.sub(r"(?<=[A-Za-z])[A-Za-z]|[0-9]|\bi\b", "?", answer)
    return Text(
        "答えの形は {} です（? は 1 文字）。", "It has the shape {} (each ? is one character)."
    ).fill(masked)
