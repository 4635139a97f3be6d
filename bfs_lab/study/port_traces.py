"""Trace the hexagram ports and the knight. Lines are those of the Python files."""

from contextlib import suppress
from typing import Any

from hexagram_port import slide_star, slide_star_max
from hexagram_port.c_library import CArray
from knight_checkio import solution
from knight_checkio.route import square_name

from ..text.language import Text, same
from .observe import Listing, StopWatching
from .trace import Scene, Trace, TraceNode, Watch, outcome_note

_BESIDE_STATE = ["space_position", "space_postion", "prev_state", "direction", "move"]


def _code(listing: Listing) -> dict[int, str]:
    return {number: listing.lines[number - 1] for number in listing.numbers()}


def trace_hexagram(
    farthest: bool, boards: dict[str, list[int]], most_steps: int, watch: Watch | None = None
) -> Trace:
    """`boards` may give `init_state` and `final_state`."""
    port = slide_star_max if farthest else slide_star
    listing = Listing(port, "search")
    title = Text("六芒星 {}.py", "The hexagram, {}.py").fill(port.__name__.rpartition(".")[2])
    trace = Trace(title, "star", _code(listing), most_steps, watch=watch)
    shown = ""

    def cells(place: int) -> str:
        return " ".join(map(str, names["state"][place]))

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        nonlocal shown
        code, front, rear = trace.code[line].strip(), variables["front"], variables["rear"]
        if not trace.nodes and any(names["state"][0]):  # the roots are in place
            trace.nodes += [TraceNode(-1, cells(root)) for root in range(rear)]
            trace.queued += range(rear)
            shown = cells(0)
        values = {name: str(value) for name, value in variables.items()}
        if code.startswith("s = "):
            trace.polls.append(len(trace.steps))
            shown = cells(front)
            values["state[front]"] = shown.replace(" ", "")
        elif code.startswith(("memcpy(state[rear]", "state[rear]")):
            shown = cells(rear)
            values["state[rear]"] = shown.replace(" ", "")
        elif "insert_hash(state[rear]" in code:
            trace.nodes.append(TraceNode(trace.queued[front], shown))
            if not (outcome if farthest else variables["m"] < 0):
                trace.decide("terminal")
        elif code.startswith("print_answer(m"):
            trace.decide("goal")
        elif (array := code.partition("[rear] =")[0]) in _BESIDE_STATE:
            values[f"{array}[rear]"] = str(names[array][rear])
        if trace.nodes and rear > len(trace.queued):
            trace.queued.append(len(trace.nodes) - 1)
        parent = trace.queued[front] if trace.polls and front < rear else -1
        size = len(trace.queued)
        scene = Scene(shown, front, size, size, parent, len(trace.nodes))
        if not trace.add(line, values, outcome_note(code, outcome), scene):
            raise StopWatching

    names = listing.load(observe)
    names.update({name: CArray(board) for name, board in boards.items()}, printf=lambda *_: None)
    with suppress(StopWatching):
        names["main"]()
    return trace


def trace_knight(start: str, goal: str, most_steps: int, watch: Watch | None = None) -> Trace:
    listing = Listing(solution, "checkio")
    trace = Trace(
        same(f'checkio("{start}-{goal}")'),
        "chessboard",
        _code(listing),
        most_steps,
        goal,
        watch=watch,
    )
    parent, shown = -1, start

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        nonlocal parent, shown
        code, queue = trace.code[line].strip(), variables.get("queue", [])
        if code.startswith("queue = "):
            trace.nodes.append(TraceNode(-1, start))
        if code.startswith(("queue = ", "queue.append")):
            trace.queued.append(len(trace.nodes) - 1)
        elif "queue.pop" in code:
            trace.polls.append(len(trace.steps))
            parent, shown = trace.queued[-len(queue) - 1], square_name(variables["current"])
        elif code.startswith("for") and outcome:
            shown = square_name(variables["landing"])
        elif "not in visited" in code:
            trace.nodes.append(TraceNode(parent, shown))
            if not outcome:
                trace.decide("terminal")
        elif "== goal" in code and outcome:
            trace.decide("goal", parent)
        values = {
            name: f"{value} {square_name(value)}"
            for name, value in variables.items()
            if isinstance(value, tuple)
        }
        if code.startswith("visited["):
            values["visited[landing]"] = values["current"]
        rear, visited = len(trace.queued), len(variables.get("visited", ()))
        scene = Scene(shown, rear - len(queue), rear, visited, parent, len(trace.nodes))
        if not trace.add(line, values, outcome_note(code, outcome), scene):
            raise StopWatching

    with suppress(StopWatching):
        listing.load(observe)["checkio"](f"{start}-{goal}")
    return trace
