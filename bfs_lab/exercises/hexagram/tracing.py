"""Trace `search` in the two hexagram ports. Line numbers are those of the Python files."""

from contextlib import suppress
from importlib.util import find_spec, module_from_spec
from typing import Any

from hexagram_port.board_reader import BoardError, read_board
from hexagram_port.c_library import CArray

from ...solver.hexagram import GOAL, START
from ...text.errors import UserError
from ...text.language import Text
from ...trace.python_observer import StopWatching, WatchedModule
from ...trace.steps import NO_NOTE, Scene, Trace, TraceNode
from ...trace.tracer import Tracer, Variables, View, WatchSteps

# The ports' arrays that have one element for each board in `state`. "postion" is the C's spelling.
_PARALLEL_ARRAYS = ["space_position", "space_postion", "prev_state", "direction", "move"]
# The view recognises the important lines by these pieces of their code.
_POLL, _NEXT_NEIGHBOUR, _LOOK_UP = "s = ", "while (n := ", "insert_hash(state[rear]"
_LINES_FOR_BOARD_STEPS = _POLL, _NEXT_NEIGHBOUR, _LOOK_UP, "print", "return", "rear += 1"
_ROOT_NAMES = Text("開始の盤面", "the start"), Text("ゴールの盤面", "the goal")


def trace_hexagram(
    start: str | None,
    goal: str | None,
    max_steps: int,
    watch: WatchSteps | None = None,
    *,
    farthest: bool,
    by_board: bool,
) -> Trace:
    """Trace slide_star, or slide_star_max if `farthest` is true.

    With `by_board`, a step is the expansion of one board instead of one line.
    """
    try:
        start_board, goal_board = read_board(start or START), read_board(goal or GOAL)
    except BoardError as error:
        raise UserError(Text(error.ja, error.en)) from None
    if not farthest and start_board == goal_board:
        raise UserError(
            Text("開始の盤面がゴールと同じです。", "The start is the goal, so there is no search.")
        )
    name = "slide_star_max" if farthest else "slide_star"
    # Only the source is needed. Importing a port would allocate 12,012 boards that nothing uses.
    spec = find_spec(f"hexagram_port.{name}")
    assert spec is not None
    listing = WatchedModule(module_from_spec(spec), "search")
    title = Text("六芒星 {}.py", "The hexagram, {}.py").fill(name)
    trace = Trace(title, listing.code(), base=0, picture="star")
    view = _StarView(trace, farthest, by_board)
    tracer = Tracer(trace, max_steps, view, watch)
    needed = {
        line
        for line, code in trace.code.items()
        if any(piece in code for piece in _LINES_FOR_BOARD_STEPS)
    }
    names = view.names = listing.load(tracer.observe_python, needed if by_board else None)
    names.update(init_state=CArray(start_board), final_state=CArray(goal_board))
    names["printf"] = lambda template, *values: tracer.write(template % values)
    with suppress(StopWatching):
        names["main"]()
    if trace.cut_at is None and not trace.result.ja:
        trace.result = Text("結果: 解はありません。", "Result: there is no solution.")
    return trace


class _StarView(View):
    def __init__(self, trace: Trace, farthest: bool, by_board: bool) -> None:
        self._trace, self._farthest, self._by_board = trace, farthest, by_board
        self.names: dict[str, Any] = {}  # the running port's global variables
        self._caption, self._board = "", ""
        self._before = 0, 0  # how many nodes were created and queued before the current board

    def follow(self, code: str, outcome: Any, variables: Variables) -> tuple[Scene, Text] | None:
        trace, code, note = self._trace, code.strip(), NO_NOTE
        self._update_tree(code, outcome, variables)
        if self._by_board and code.startswith(_NEXT_NEIGHBOUR) and not outcome:
            self._show("state[front]", variables["front"])
            note = Text(
                "{} 通り動かして、新しい盤面は {} 個", "{} moves tried, {} new board(s)"
            ).fill(len(trace.nodes) - self._before[0], len(trace.queued) - self._before[1])
        elif self._by_board and not code.startswith(("print", "return")):
            return None
        front, size = variables["front"], len(trace.queued)
        parent = trace.queued[front] if trace.polls and front < size else -1
        return Scene(self._board, front, size, size, parent, len(trace.nodes), self._caption), note

    def _update_tree(self, code: str, outcome: Any, variables: Variables) -> None:
        trace, front, rear = self._trace, variables["front"], variables["rear"]
        if not trace.nodes and any(self.names["state"][0]):  # The port has just stored its roots.
            trace.nodes += [TraceNode(-1, self._cells(root)) for root in range(rear)]
            trace.queued += range(rear)
            trace.landmarks.update(zip(range(rear), _ROOT_NAMES, strict=False))
            self._show("state[0]", 0)
        if code.startswith(_POLL):
            trace.polls.append(len(trace.steps))
            self._before = len(trace.nodes), len(trace.queued)
            self._show("state[front]", front)
        elif code.startswith(("memcpy(state[rear]", "state[rear]")):
            self._show("state[rear]", rear)
        elif _LOOK_UP in code:
            self._show("state[rear]", rear)
            trace.nodes.append(TraceNode(trace.queued[front], self._board))
            if not self._farthest and variables["m"] >= 0:
                directions = self.names["direction"]
                is_known = directions[variables["m"]] == directions[rear]
            else:
                is_known = self._farthest and not outcome
            if is_known:
                trace.set_status("terminal")
        elif code.startswith("print_answer"):
            self._set_result(variables)
        elif code.startswith("rear += 1"):
            trace.queued.append(len(trace.nodes) - 1)
            self._caption = "state[rear - 1]"
        elif code.startswith("front += 1") and self._caption == "state[front]":
            self._caption = "state[front - 1]"

    def _set_result(self, variables: Variables) -> None:
        trace, rear = self._trace, variables["rear"]
        if self._farthest:
            moves = [*self.names["move"]][:rear]
            trace.result = Text(
                "結果: 最長手数は {} 手で、その盤面は {} 個あります。",
                "Result: the farthest boards are {} moves away, and there are {}.",
            ).fill(moves[-1], moves.count(moves[-1]))
            self._show("state[rear - 1]", rear - 1)
            trace.landmarks[trace.queued[-1]] = Text("最も遠い盤面", "a farthest board")
            return
        trace.set_status("goal")
        trace.landmarks[len(trace.nodes) - 1] = Text("出会った盤面", "where they meet")
        length = 0
        for place in (variables["m"], rear):
            while (place := self.names["prev_state"][place]) >= 0:
                length += 1
        trace.result = Text(
            "結果: 両側からの探索が出会いました。最短手数は {} 手です。",
            "Result: the two searches meet. A shortest solution has {} move(s).",
        ).fill(length)

    def _show(self, caption: str, place: int) -> None:
        self._caption, self._board = caption, self._cells(place)

    def _cells(self, place: int) -> str:
        return " ".join(bytes(self.names["state"][place]).hex()[1::2])

    def format_variables(self, line: int, variables: Variables) -> dict[str, str]:
        names, values = self.names, {name: str(value) for name, value in variables.items()}
        for end in ("front", "rear"):
            place = variables[end]
            is_stored = self._trace.nodes and place < len(names["state"])
            values[f"state[{end}]"] = bytes(names["state"][place]).hex()[1::2] if is_stored else ""
        for array in _PARALLEL_ARRAYS:
            if array in names:
                values[f"{array}[rear]"] = str(names[array][place]) if is_stored else ""
        return values
