"""Trace the hexagram ports and the knight. Lines are those of the Python files."""

from contextlib import suppress
from typing import Any

from hexagram_port.c_library import CArray
from knight_checkio import solution
from knight_checkio.route import square_name

from ...text.language import Text, same
from ...trace.python_observer import Listing, StopWatching
from ...trace.steps import Scene, Trace, TraceNode, Watch, outcome_note

_BESIDE_STATE = ["space_position", "space_postion", "prev_state", "direction", "move"]
_POLL, _NEIGHBOURS, _TEST = "s = ", "while (n := ", "insert_hash(state[rear]"
_ROOTS = Text("開始の盤面", "the start"), Text("ゴールの盤面", "the goal")


def _code(listing: Listing) -> dict[int, str]:
    return {number: listing.lines[number - 1] for number in listing.numbers()}


def trace_hexagram(
    farthest: bool,
    boards: dict[str, list[int]],
    most_steps: int,
    watch: Watch | None = None,
    by_board: bool = False,
) -> Trace:
    """`boards` may give `init_state` and `final_state`. `by_board` takes a step for each expanded."""
    from hexagram_port import slide_star, slide_star_max  # each allocates 12,012 boards

    port = slide_star_max if farthest else slide_star
    listing = Listing(port, "search")
    title = Text("六芒星 {}.py", "The hexagram, {}.py").fill(port.__name__.rpartition(".")[2])
    trace = Trace(title, "star", _code(listing), most_steps, watch=watch, base=0)
    star = _StarWatcher(trace, farthest, by_board)
    marks = _POLL, _NEIGHBOURS, _TEST, "print", "return", "rear += 1"
    only = {n for n, code in trace.code.items() if any(mark in code for mark in marks)}
    names = star.names = listing.load(star.observe, only if by_board else None)
    names.update({name: CArray(board) for name, board in boards.items()})
    names["printf"] = lambda template, *values: trace.write(template % values)
    with suppress(StopWatching):
        names["main"]()
    if trace.cut_at is None and not trace.result.ja:
        trace.result = Text("結果: 解はありません。", "Result: there is no solution.")
    return trace


class _StarWatcher:
    def __init__(self, trace: Trace, farthest: bool, by_board: bool) -> None:
        self._trace, self._farthest, self._by_board = trace, farthest, by_board
        self.names: dict[str, Any] = {}
        self._caption, self._board = "", ""
        self._before = 0, 0  # the nodes made and queued when this board's turn began

    def observe(self, line: int, outcome: Any, variables: dict[str, Any]) -> None:
        trace, code = self._trace, self._trace.code[line].strip()
        self._follow(code, outcome, variables)
        note = outcome_note(code, outcome)
        if self._by_board and code.startswith(_NEIGHBOURS) and not outcome:
            self._show("state[front]", variables["front"])
            note = Text(
                "{} 通り動かして、新しい盤面は {} 個", "{} moves tried, {} new board(s)"
            ).fill(len(trace.nodes) - self._before[0], len(trace.queued) - self._before[1])
        elif self._by_board and not code.startswith(("print", "return")):
            return
        front, size = variables["front"], len(trace.queued)
        parent = trace.queued[front] if trace.polls and front < size else -1
        scene = Scene(self._board, front, size, size, parent, len(trace.nodes), self._caption)
        if not trace.add(line, self._values(variables), note, scene):
            raise StopWatching

    def _follow(self, code: str, outcome: Any, variables: dict[str, Any]) -> None:
        trace, front, rear = self._trace, variables["front"], variables["rear"]
        if not trace.nodes and any(self.names["state"][0]):  # the roots are in place
            trace.nodes += [TraceNode(-1, self._cells(root)) for root in range(rear)]
            trace.queued += range(rear)
            trace.landmarks.update(zip(range(rear), _ROOTS, strict=False))
            self._show("state[0]", 0)
        if code.startswith(_POLL):
            trace.polls.append(len(trace.steps))
            self._before = len(trace.nodes), len(trace.queued)
            self._show("state[front]", front)
        elif code.startswith(("memcpy(state[rear]", "state[rear]")):
            self._show("state[rear]", rear)
        elif _TEST in code:
            self._show("state[rear]", rear)
            trace.nodes.append(TraceNode(trace.queued[front], self._board))
            if not self._farthest and variables["m"] >= 0:
                sides = self.names["direction"]
                is_known = sides[variables["m"]] == sides[rear]
            else:
                is_known = self._farthest and not outcome
            if is_known:
                trace.decide("terminal")
        elif code.startswith("print_answer"):
            self._conclude(variables)
        elif code.startswith("rear += 1"):
            trace.queued.append(len(trace.nodes) - 1)
            self._caption = "state[rear - 1]"
        elif code.startswith("front += 1") and self._caption == "state[front]":
            self._caption = "state[front - 1]"

    def _conclude(self, variables: dict[str, Any]) -> None:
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
        trace.decide("goal")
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

    def _values(self, variables: dict[str, Any]) -> dict[str, str]:
        names, values = self.names, {name: str(value) for name, value in variables.items()}
        for end in ("front", "rear"):
            place = variables[end]
            is_there = self._trace.nodes and place < len(names["state"])
            values[f"state[{end}]"] = bytes(names["state"][place]).hex()[1::2] if is_there else ""
        for array in _BESIDE_STATE:
            if array in names:
                values[f"{array}[rear]"] = str(names[array][place]) if is_there else ""
        return values


def trace_knight(start: str, goal: str, most_steps: int, watch: Watch | None = None) -> Trace:
    listing = Listing(solution, "checkio")
    title = same(f'checkio("{start}-{goal}")')
    trace = Trace(title, "chessboard", _code(listing), most_steps, goal, watch=watch, base=0)
    parent, shown, caption = -1, start, "start"

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        nonlocal parent, shown, caption
        code, queue = trace.code[line].strip(), variables.get("queue", [])
        if code.startswith("queue = "):
            trace.nodes.append(TraceNode(-1, start))
        if code.startswith(("queue = ", "queue.append")):
            trace.queued.append(len(trace.nodes) - 1)
        elif "queue.pop" in code:
            trace.polls.append(len(trace.steps))
            parent, caption = trace.queued[-len(queue) - 1], "current"
        elif code.startswith("for") and outcome:
            caption = "landing"
        elif "not in visited" in code:
            trace.nodes.append(TraceNode(parent, shown))
            if not outcome:
                trace.decide("terminal")
        elif "== goal" in code and outcome:
            trace.decide("goal", parent)
        elif code.startswith("return"):
            route, node = [], parent
            while node >= 0:
                route.append(trace.nodes[node].board)
                node = trace.nodes[node].parent
            text = Text("結果: {} 手です（{}）。", "Result: {} move(s), {}.")
            trace.result = text.fill(outcome, " → ".join(reversed(route)))
        shown, rear = square_name(variables[caption]), len(trace.queued)
        visited = len(variables.get("visited", ()))
        scene = Scene(shown, rear - len(queue), rear, visited, parent, len(trace.nodes), caption)
        if not trace.add(line, _knight_values(variables), outcome_note(code, outcome), scene):
            raise StopWatching

    with suppress(StopWatching):
        listing.load(observe)["checkio"](f"{start}-{goal}")
    return trace


def _knight_values(variables: dict[str, Any]) -> dict[str, str]:
    squares = {name: value for name, value in variables.items() if isinstance(value, tuple)}
    if "landing" in squares:
        squares["visited[landing]"] = variables["visited"].get(squares["landing"])
    values = {name: f"{at} {square_name(at)}" if at else "-" for name, at in squares.items()}
    sized = [name for name in ("visited", "queue") if name in variables]
    return values | {f"len({name})": str(len(variables[name])) for name in sized}
