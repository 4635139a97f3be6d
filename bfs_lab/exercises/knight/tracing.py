"""Trace the knight's `checkio` function. Line numbers are those of solution.py."""

from contextlib import suppress
from typing import Any

from knight_checkio import solution
from knight_checkio.route import square_name

from ...text.language import Text, same
from ...trace.python_observer import StopWatching, WatchedModule
from ...trace.steps import NO_NOTE, Scene, Trace, TraceNode
from ...trace.tracer import Tracer, Variables, View, WatchSteps
from .solving import read_squares


def trace_knight(squares: str | None, max_steps: int, watch: WatchSteps | None = None) -> Trace:
    start, goal = read_squares(squares or "b1-d5")
    listing = WatchedModule(solution, "checkio")
    title = same(f'checkio("{start}-{goal}")')
    trace = Trace(title, listing.code(), base=0, picture="chessboard", goal=goal)
    tracer = Tracer(trace, max_steps, _KnightView(trace, start), watch)
    with suppress(StopWatching):
        listing.load(tracer.observe_python)["checkio"](f"{start}-{goal}")
    return trace


class _KnightView(View):
    def __init__(self, trace: Trace, start: str) -> None:
        self._trace, self._parent = trace, -1
        self._drawn, self._square = "start", start  # the variable that is drawn, and its value

    def follow(self, code: str, outcome: Any, variables: Variables) -> tuple[Scene, Text]:
        trace, code, queue = self._trace, code.strip(), variables.get("queue", [])
        if code.startswith("queue = "):
            trace.nodes.append(TraceNode(-1, self._square))
        if code.startswith(("queue = ", "queue.append")):
            trace.queued.append(len(trace.nodes) - 1)
        elif "queue.pop" in code:
            trace.polls.append(len(trace.steps))
            self._parent, self._drawn = trace.queued[-len(queue) - 1], "current"
        elif code.startswith("for") and outcome:
            self._drawn = "landing"
        elif "not in visited" in code:
            trace.nodes.append(TraceNode(self._parent, self._square))
            if not outcome:
                trace.set_status("terminal")
        elif "== goal" in code and outcome:
            trace.set_status("goal", self._parent)
        elif code.startswith("return"):
            route, node = [], self._parent
            while node >= 0:
                route.append(trace.nodes[node].board)
                node = trace.nodes[node].parent
            result = Text("結果: {} 手です（{}）。", "Result: {} move(s), {}.")
            trace.result = result.fill(outcome, " → ".join(reversed(route)))
        self._square, rear = square_name(variables[self._drawn]), len(trace.queued)
        sizes = rear - len(queue), rear, len(variables.get("visited", ()))
        return Scene(self._square, *sizes, self._parent, len(trace.nodes), self._drawn), NO_NOTE

    def format_variables(self, line: int, variables: Variables) -> dict[str, str]:
        squares = {name: value for name, value in variables.items() if isinstance(value, tuple)}
        if "landing" in squares:
            squares["visited[landing]"] = variables["visited"].get(squares["landing"])
        values = {name: f"{at} {square_name(at)}" if at else "-" for name, at in squares.items()}
        containers = [name for name in ("visited", "queue") if name in variables]
        return values | {f"len({name})": str(len(variables[name])) for name in containers}
