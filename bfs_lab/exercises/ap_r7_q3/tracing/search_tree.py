"""Figure 2: the tree that the running search makes."""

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


@dataclass
class Node:
    number: int  # in the order made; the root is 0
    board: Rows
    depth: int
    status: Literal["open", "terminal", "goal"] = "open"
    children: list["Node"] = field(default_factory=list)

    @property
    def label(self) -> str:
        """①, ②, … as far as Unicode has them."""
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
    """The nodes down to `depth`, in the order made."""
    nodes = [Node(0, start, 0)]
    queued = {start: nodes[0]}

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        parent = queued[rows_of(variables["state"].board)]
        if parent.depth >= depth:
            raise StopWatching
        if line == 33:
            if len(nodes) >= MAX_NODES:
                message = Text(
                    "ノードが上限の {:,} 個を超えます。", "That is over the limit of {:,} nodes."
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
        Figure7({}, only={33, 37}).run(start, observe)
    return nodes
