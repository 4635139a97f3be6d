"""Show Figure 7's search in a trace.

The view recognises the variables by name, so it also works for a pasted text without line numbers.
"""

import re
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import Any

from exam_ap_r7 import Array, BoardState, List, Queue
from exam_ap_r7.array import Rows, elements_of

from ....text.language import Text
from ....trace.steps import NO_NOTE, Scene, Trace, TraceNode
from ....trace.tracer import Variables, View
from ....trace.variables import format_value
from ..checking.facts import array_text
from ..figure7 import ancestry, board_text
from ..reference import REFERENCE

_ASSIGNS_STATE = re.compile(r"\s*state\s*[=←]")
_GAINS = Text("{} が加わる", "gains {}")
_GAINS_WITH_PREV = Text("{} が加わる（prev は {}）", "gains {}, whose prev is {}")
_NO_SOLUTION = Text(
    "結果: ゴールに至る移動方法は見つかりませんでした。", "Result: it finds no solution."
)


class SearchView(View):
    def __init__(self, trace: Trace) -> None:
        trace.picture = "tiles"
        trace.reference = REFERENCE
        self._trace = trace
        self._node_numbers: dict[BoardState, int] = {}
        self._queue_size = self._list_size = 0  # after the previous step
        self._drawn = "start_state"  # the variable whose board is drawn
        self._parent: BoardState | None = None
        self._child: BoardState | None = None

    def format_variables(self, line: int, variables: Variables) -> dict[str, str]:
        """Show a BoardState as two variables, and a Queue or a List as its length."""
        values = {}
        for name, value in variables.items():
            kind = type(value)
            if kind is BoardState:
                values[name + ".board"] = _format(getattr(value, "board", None))
                values[name + ".space"] = _format(getattr(value, "space", None))
            elif kind is Queue or kind is List:
                values[name] = f"{kind.__name__}[{len(value)}]"
            else:
                values[name] = _format(value)
        return values

    def follow(self, code: str, outcome: Any, variables: Variables) -> tuple[Scene, Text]:
        trace = self._trace
        parent, child = _state_in(variables, "state"), _state_in(variables, "new_state")
        queue, visited = variables.get("explore_queue") or (), variables.get("check_list") or ()
        added = len(queue) - self._queue_size
        # A wrong answer to イ may take the same state again and remove nothing from the queue.
        if added < 0 or parent is not self._parent or _ASSIGNS_STATE.match(code):
            trace.polls.append(len(trace.steps))
            self._parent, self._drawn = parent, "state"
        if child is not self._child:
            self._child, self._drawn = child, "new_state"
        if child and child not in self._node_numbers and (outcome is not None or _has_moved(child)):
            self._node(child)
        note = NO_NOTE
        if added > 0:
            trace.queued += map(self._node, [*islice(reversed(queue), added)][::-1])
            note = _addition_note(next(reversed(queue)))
        elif len(visited) > self._list_size:
            note = _addition_note(next(reversed(visited)))
        self._queue_size, self._list_size = len(queue), len(visited)
        if child and outcome is None and "printResult" in code:
            self._set_result(child)
        elif child and outcome is False and "checkSameBoard" in code and child.board in visited:
            trace.set_status("terminal", self._node(child))
        elif outcome is False and not trace.result.ja and "while" in code:
            trace.result = _NO_SOLUTION
        drawn = _state_in(variables, self._drawn)
        scene = Scene(
            board=_cells(drawn) if drawn else "",
            front=len(trace.queued) - len(queue),
            rear=len(trace.queued),
            visited=len(visited),
            parent=self._node(parent) if parent else -1,
            nodes=len(trace.nodes),
            caption=f"{self._drawn}.board" if drawn else "",
        )
        return scene, note

    def _set_result(self, printed: BoardState) -> None:
        cells = _cells(printed).split()
        if cells != [str(index + 1) for index in range(len(cells))]:
            self._trace.set_status("false-goal", self._node(printed))
            self._trace.result = Text(
                "結果: ゴールではない盤面 {} を、解として出力しました。",
                "Result: it prints the moves to {}, which is not the goal.",
            ).fill(array_text(elements_of(printed.board)))
            return
        path = [*ancestry(printed)][::-1]
        tiles = [new.board[old.space[1]][old.space[2]] for old, new in pairwise(path)]
        self._trace.set_status("goal", self._node(printed))
        self._trace.result = Text(
            "結果: 移動回数は {} 回、動かした駒は {} です。", "Result: {} move(s). Tiles moved: {}."
        ).fill(len(tiles), " ".join(map(str, tiles)))

    def _node(self, state: BoardState) -> int:
        """Return the number of a state's node. A new state is first added to the tree."""
        if state not in self._node_numbers:
            parent = self._node_numbers.get(state.prev, -1) if hasattr(state, "prev") else -1
            self._node_numbers[state] = len(self._trace.nodes)
            self._trace.nodes.append(TraceNode(parent, _cells(state)))
        return self._node_numbers[state]


def _addition_note(added: Any) -> Text:
    """Describe what has just been added to the queue or the list."""
    if type(added) is not BoardState:
        return _GAINS.fill(_format(added))
    board = _format(getattr(added, "board", None))
    if not hasattr(added, "prev"):
        return _GAINS.fill(board)
    return _GAINS_WITH_PREV.fill(board, _format(getattr(added.prev, "board", None)))


def _has_moved(child: BoardState) -> bool:
    """Check that a move is complete: the board has changed, and no number appears twice on it."""
    if not hasattr(child, "prev") or (cells := _cells(child)) == _cells(child.prev):
        return False
    return len(set(cells.split())) == len(cells.split())


def _state_in(variables: Variables, name: str) -> BoardState | None:
    """Return the variable's value if it is a BoardState whose board is defined."""
    state = variables.get(name)
    return state if type(state) is BoardState and hasattr(state, "board") else None


def _cells(state: BoardState) -> str:
    return _join_cells(elements_of(state.board)) if hasattr(state, "board") else ""


@lru_cache(4096)
def _join_cells(rows: Rows) -> str:
    return " ".join(map(str, chain(*filter(None, rows))))


def _format(value: Any) -> str:
    """Format a complete square board as 12/34, and any other value as the notation writes it."""
    if type(value) is Array:
        return _format_rows(elements_of(value))
    return _format_rows(_as_tuple(value)) if type(value) is list else format_value(value)


def _as_tuple(array: list[Any]) -> tuple[Any, ...]:
    return tuple([_as_tuple(item) if type(item) is list else item for item in array])


@lru_cache(4096)
def _format_rows(rows: tuple[Any, ...]) -> str:
    if rows and all(type(row) is tuple and len(row) == len(rows) and all(row) for row in rows):
        return board_text(rows)
    return format_value([[*row] if type(row) is tuple else row for row in rows])
