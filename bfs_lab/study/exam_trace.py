"""Trace Figure 7: the translation, or the paper's own text in the interpreter."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from exam_ap_r7 import BoardState, List, Queue
from exam_ap_r7.array import Rows

from ..pseudocode.values import is_array, show
from ..text.language import Text, sentences
from .answers import Answer
from .exam_library import VARIABLES
from .figure7 import Figure7, ancestry, board_text, code_lines
from .observe import StopWatching
from .trace import Scene, Trace, TraceNode, Watch, outcome_note


def trace_exam(
    start: Rows, answers: Mapping[str, Answer], most_steps: int, watch: Watch | None = None
) -> Trace:
    code = code_lines({label: " ".join(answer.text.split()) for label, answer in answers.items()})
    title = Text("図7 スライドパズル {}", "Figure 7, the sliding puzzle {}").fill(board_text(start))
    trace = Trace(title, "tiles", code, most_steps, watch=watch and _past_figure7(watch))
    watcher = SearchWatcher(trace)

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        note = outcome_note(code[line], outcome)
        if line == 34:
            moves = len(list(ancestry(variables["new_state"]))) - 1
            note = Text("結果を出力（移動回数 {}）", "prints the result: {} move(s)").fill(moves)
        elif line == 44:
            note = Text("「移動方法がありません」と出力", "prints that there is no solution")
        values = shown_values({name: variables[name] for name in VARIABLES if name in variables})
        if not trace.add(line, values, note, watcher.scene(code[line], outcome, variables)):
            raise StopWatching

    try:
        if failure := Figure7(answers).run(start, observe):
            where = Text("{} 行目でエラーになりました。", "It failed at line {}.").fill(
                failure.line
            )
            trace.failure = sentences(where, failure.cause)
            trace.most_steps += 1
            trace.add(failure.line, {}, failure.cause, trace.steps[-1].scene)
    except StopWatching as stop:
        if stop.__cause__:
            raise stop.__cause__ from None
    return trace


def _past_figure7(watch: Watch) -> Watch:
    """Figure 7 would take a watch's ValueError for the fault of an answer."""

    def wrapped(steps: int) -> None:
        try:
            watch(steps)
        except Exception as error:
            raise StopWatching from error

    return wrapped


def shown_values(variables: Mapping[str, Any]) -> dict[str, str]:
    """Each variable as text, with a BoardState's board and blank as variables of their own."""
    values = {}
    for name, value in variables.items():
        if isinstance(value, BoardState):
            for member in ("board", "space"):
                values[f"{name}.{member}"] = _shown(getattr(value, member, None))
        elif isinstance(value, Queue | List):
            values[name] = f"{'Queue' if isinstance(value, Queue) else 'List'}[{len(value)}]"
        else:
            values[name] = _shown(value)
    return values


def _shown(value: Any) -> str:
    rows = list(value) if is_array(value) else []
    if rows and all(is_array(row) and len(row) == len(rows) for row in rows):
        return board_text(tuple(map(tuple, rows)))
    return show(value, 200)


class SearchWatcher:
    """Follows the search by Figure 7's names, so a pasted text needs no line numbers."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._numbers: dict[BoardState, int] = {}
        self._waiting = 0
        self._last: BoardState | None = None
        self._parent: BoardState | None = None
        self._undecided: BoardState | None = None

    def scene(self, code: str, outcome: object, variables: Mapping[str, Any]) -> Scene:
        trace = self._trace
        start, parent, child = (
            _whole(variables.get(n)) for n in ("start_state", "state", "new_state")
        )
        queue = variables.get("explore_queue") or ()
        if len(queue) < self._waiting or parent is not self._parent:
            trace.polls.append(len(trace.steps))
            self._parent = self._last = parent
        for state in reversed([*islice(reversed(queue), max(0, len(queue) - self._waiting))]):
            trace.queued.append(self._node(state))
        self._waiting = len(queue)
        if child is not None and child not in self._numbers and child is not self._undecided:
            self._last = self._undecided = child
        self._finish_move()
        if trace.nodes and "printResult" in code:
            trace.decide("goal")
        elif trace.nodes and "checkSameBoard" in code and outcome is False:
            trace.decide("terminal")
        shown = self._last or start
        return Scene(
            _cells(shown) if shown else "",
            len(trace.queued) - len(queue),
            len(trace.queued),
            len(variables.get("check_list") or ()),
            -1 if parent is None else self._node(parent),
            len(trace.nodes),
        )

    def _finish_move(self) -> None:
        """A child becomes a node once its move is complete: each number is on the board again."""
        child = self._undecided
        if child is None or not hasattr(child, "prev") or child.board == child.prev.board:
            return
        cells = _cells(child).split()
        if len(set(cells)) == len(cells):
            self._undecided = None
            self._node(child)

    def _node(self, state: BoardState) -> int:
        if state not in self._numbers:
            parent = self._numbers.get(state.prev, -1) if hasattr(state, "prev") else -1
            self._numbers[state] = len(self._trace.nodes)
            self._trace.nodes.append(TraceNode(parent, _cells(state)))
        return self._numbers[state]


def _whole(state: object) -> BoardState | None:
    return state if isinstance(state, BoardState) and hasattr(state, "board") else None


def _cells(state: BoardState) -> str:
    return " ".join(str(tile) for row in getattr(state, "board", ()) for tile in row)
