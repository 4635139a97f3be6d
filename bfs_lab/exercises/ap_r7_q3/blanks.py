"""The blanks of Figure 7: the paper's own, and others that are made for practice."""

import ast
from typing import NamedTuple

from exam_ap_r7.figure7 import BLANKS

from ...pseudocode.runtime.values import ANY, Type
from .library import BLANK_TYPES

# These blanks follow a variable and a dot, as in explore_queue.【イ】.
RECEIVERS = {"イ": "explore_queue", "キ": "explore_queue", "ク": "check_list"}


class Blank(NamedTuple):
    label: str
    official: str  # the official answer, in pseudocode
    type: Type  # ANY if the blank is a call whose value is not used
    receiver: str = ""
    span: tuple[int, ...] = ()  # a practice blank's position in the translation

    @property
    def prefix(self) -> str:
        return f"{self.receiver}." if self.receiver else ""

    def is_at(self, node: ast.expr, line: str) -> bool:
        """Return whether `node`, which is on this line of the translation, is the blank."""
        if self.span:
            return span_of(node) == self.span
        return f"【{self.label}】" in line and ast.unparse(node) == self.prefix + self.official


PAPER_BLANKS = {
    label: Blank(label, text, BLANK_TYPES.get(label, ANY), RECEIVERS.get(label, ""))
    for label, text in BLANKS.items()
}


def span_of(node: ast.expr) -> tuple[int, ...]:
    return node.lineno, node.col_offset, node.end_col_offset or 0


def number_on(line: str) -> int:
    """Read the paper's line number from the comment on a line of the translation."""
    return int(line.rpartition("#")[2].split()[0])
