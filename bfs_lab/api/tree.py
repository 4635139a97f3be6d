"""tree: build the exam's search tree (Figure 2) by running the search."""

from dataclasses import dataclass

from ..exercises.ap_r7_q3.figure7 import board_text
from ..exercises.ap_r7_q3.start_board import read_start
from ..exercises.ap_r7_q3.tracing.search_tree import Node, grow_tree
from .arguments import require_integer, require_type
from .report import Report


@dataclass(frozen=True)
class TreeReport(Report):
    nodes: list[Node]  # in the order of creation, so the root is first

    def _fields(self, lang: str) -> dict[str, object]:
        entries = [
            {
                "number": node.number,
                "board": board_text(node.board),
                "depth": node.depth,
                "status": node.status,
                "children": [child.number for child in node.children],
            }
            for node in self.nodes
        ]
        return {"nodes": entries}


def tree(start: str | None = None, *, depth: int = 2) -> TreeReport:
    require_type(str, start=start)
    return TreeReport(grow_tree(read_start(start), require_integer("depth", depth, 0)))
