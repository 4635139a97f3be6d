"""Follow the exam's search by Figure 7's names, so that a pasted text needs no line numbers."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import Any

from exam_ap_r7 import BoardState
from exam_ap_r7.array import Rows, elements_of

from ....text.language import Text
from ....trace.steps import NO_NOTE, Scene, Trace, TraceNode
from ....trace.variables import shown_values
from ..checking.facts import array_text
from ..figure7 import ancestry

_JOINS = Text("{} が加わる", "gains {}")
_TAKES_A_STATE = re.compile(r"\s*state\s*[=←]")
_FOLLOWS = Text("{} が加わる（prev は {}）", "gains {}, whose prev is {}")


class SearchWatcher:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._numbers: dict[BoardState, int] = {}
        self._waiting = self._seen = 0
        self.note = NO_NOTE  # what joined the queue or the list in the latest step
        self._shown = "start_state"
        self._parent: BoardState | None = None
        self._child: BoardState | None = None

    def scene(self, code: str, outcome: object, variables: Mapping[str, Any]) -> Scene:
        trace = self._trace
        parent, child = _whole(variables.get("state")), _whole(variables.get("new_state"))
        queue, seen = variables.get("explore_queue") or (), variables.get("check_list") or ()
        waiting = len(queue)
        # A wrong イ may take the same state again and remove nothing.
        if waiting < self._waiting or parent is not self._parent or _TAKES_A_STATE.match(code):
            trace.polls.append(len(trace.steps))
            self._parent, self._shown = parent, "state"
        if child is not self._child:
            self._child, self._shown = child, "new_state"
        if (
            child is not None
            and child not in self._numbers
            and (outcome is not None or _has_moved(child))
        ):
            self._node(child)
        if waiting > self._waiting:
            trace.queued += map(
                self._node, [*islice(reversed(queue), waiting - self._waiting)][::-1]
            )
        self.note = NO_NOTE
        if waiting > self._waiting or len(seen) > self._seen:
            self.note = _joins(next(reversed(queue if waiting > self._waiting else seen)))
        self._waiting, self._seen = waiting, len(seen)
        if child is not None and outcome is None and "printResult" in code:
            self._conclude(child)
        elif (
            child is not None
            and outcome is False
            and "checkSameBoard" in code
            and child.board in seen
        ):
            trace.decide("terminal", self._node(child))
        elif outcome is False and not trace.result.ja and "while" in code:
            trace.result = Text(
                "結果: ゴールに至る移動方法は見つかりませんでした。",
                "Result: it finds no solution.",
            )
        shown = _whole(variables.get(self._shown))
        return Scene(
            _cells(shown) if shown else "",
            len(trace.queued) - waiting,
            len(trace.queued),
            len(seen),
            -1 if parent is None else self._node(parent),
            len(trace.nodes),
            f"{self._shown}.board" if shown else "",
        )

    def _conclude(self, state: BoardState) -> None:
        way = [*ancestry(state)][::-1]
        cells = _cells(state).split()
        if cells != [str(n + 1) for n in range(len(cells))]:
            self._trace.decide("false-goal", self._node(state))
            self._trace.result = Text(
                "結果: ゴールではない盤面 {} を、解として出力しました。",
                "Result: it prints a way to {}, which is not the goal.",
            ).fill(array_text(elements_of(state.board)))
            return
        tiles = [new.board[old.space[1]][old.space[2]] for old, new in pairwise(way)]
        self._trace.decide("goal", self._node(state))
        self._trace.result = Text(
            "結果: 移動回数は {} 回、動かした駒は {} です。", "Result: {} move(s), of the tiles {}."
        ).fill(len(tiles), " ".join(map(str, tiles)))

    def _node(self, state: BoardState) -> int:
        if state not in self._numbers:
            parent = self._numbers.get(state.prev, -1) if hasattr(state, "prev") else -1
            self._numbers[state] = len(self._trace.nodes)
            self._trace.nodes.append(TraceNode(parent, _cells(state)))
        return self._numbers[state]


def _joins(last: Any) -> Text:
    if type(last) is not BoardState:
        return _JOINS.fill(_board_text(last))
    if not hasattr(last, "prev"):
        return _JOINS.fill(_board_text(getattr(last, "board", None)))
    return _FOLLOWS.fill(*(_board_text(getattr(s, "board", None)) for s in (last, last.prev)))


def _board_text(board: Any) -> str:
    return shown_values({"": board})[""]


def _has_moved(child: BoardState) -> bool:
    """A move is complete when the board differs from the last, and each number is on it again."""
    if not hasattr(child, "prev") or (cells := _cells(child)) == _cells(child.prev):
        return False
    return len(set(cells.split())) == len(cells.split())


def _whole(state: object) -> BoardState | None:
    return state if type(state) is BoardState and hasattr(state, "board") else None


def _cells(state: BoardState) -> str:
    return _joined(elements_of(state.board)) if hasattr(state, "board") else ""


@lru_cache(4096)
def _joined(rows: Rows) -> str:
    return " ".join(map(str, chain(*filter(None, rows))))
