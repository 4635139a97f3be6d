"""Build the search tree of Figure 2 by running Figure 7."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from exam_ap_r7.array import Rows, rows_of

from ....text.errors import LimitError, Remedy
from ....text.language import Text
from ....trace.python_observer import StopWatching
from ..figure7 import Figure7

MAX_NODES = 5_000
_GOAL_TEST_LINE, _REPEAT_TEST_LINE = 33, 37


@dataclass
class Node:
    number: int  # counted in the order of creation; the root is 0
    board: Rows
    depth: int
    status: Literal["open", "terminal", "goal"] = "open"
    children: list["Node"] = field(default_factory=list)

    @property
    def label(self) -> str:
        """Return the number as ①, ②, … ㊿. Unicode has no more of these, so (51) comes next."""
        for first, last, sign in ((1, 20, "①"), (21, 35, "㉑"), (36, 50, "㊱")):
            if first <= self.number <= last:
                return chr(ord(sign) + self.number - first)
        return f"({self.number})" if self.number else ""

    def leaves(self) -> Iterator["Node"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def grow_tree(start: Rows, depth: int) -> list[Node]:
    """Return the nodes down to `depth`, in the order in which the search creates them."""
    nodes = [Node(0, start, 0)]
    queued = {start: nodes[0]}

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        parent = queued[rows_of(variables["state"].board)]
        if parent.depth >= depth:
            raise StopWatching
        if line == _GOAL_TEST_LINE:
            if len(nodes) >= MAX_NODES:
                message = Text(
                    "ノードが上限の {:,} 個を超えます。",
                    "The tree would have more than the limit of {:,} nodes.",
                )
                raise LimitError(message.fill(MAX_NODES), Remedy("depth", parent.depth))
            board = rows_of(variables["new_state"].board)
            nodes.append(Node(len(nodes), board, parent.depth + 1, "goal" if outcome else "open"))
            parent.children.append(nodes[-1])
        elif outcome:
            queued[nodes[-1].board] = nodes[-1]
        else:
            nodes[-1].status = "terminal"

    with suppress(StopWatching):
        Figure7({}, only={_GOAL_TEST_LINE, _REPEAT_TEST_LINE}).run(start, observe)
    return nodes
