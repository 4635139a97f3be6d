"""The parts of Figure 7 that an answer may stand in: the paper's blanks, and others for practice."""

import ast
import re
from typing import NamedTuple

from exam_ap_r7.figure7 import BLANKS

from ...pseudocode.runtime.values import ANY, Type
from .library import BLANK_TYPES

# What the paper prints before the blanks that follow a dot.
RECEIVERS = {"イ": "explore_queue", "キ": "explore_queue", "ク": "check_list"}


class Blank(NamedTuple):
    label: str
    official: str  # in the notation
    type: Type  # ANY for a call that stands alone
    receiver: str = ""
    span: tuple[int, ...] = ()  # in the translation; the paper's blanks are marked there instead

    def is_at(self, node: ast.expr, line: str) -> bool:
        """`line` is the one of the translation that holds the node."""
        if self.span:
            return span_of(node) == self.span
        opening = self.receiver + "." * bool(self.receiver)
        return f"【{self.label}】" in line and ast.unparse(node) == opening + self.official


PAPER_BLANKS = {
    label: Blank(label, text, BLANK_TYPES.get(label, ANY), RECEIVERS.get(label, ""))
    for label, text in BLANKS.items()
}


def span_of(node: ast.expr) -> tuple[int, ...]:
    return node.lineno, node.col_offset, node.end_col_offset or 0


def labels_on(line: str) -> list[str]:
    return re.findall("【(.)】", line)


def number_on(line: str) -> int:
    """The paper's number for a line of the translation."""
    return int(line.rpartition("#")[2].split()[0])
