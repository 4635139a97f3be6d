"""Compare the values shown at every step with models that share no code with the tracer."""

import sys
from contextlib import suppress

import pytest

from bfs_lab import api
from hexagram_port import slide_star, slide_star_max
from knight_checkio.solution import checkio

pytestmark = pytest.mark.no_cover  # one model is sys.settrace, which coverage uses too


def replayed(steps):
    """Yield the line of each step, and every variable that the reader sees there."""
    values = {}
    for step in steps:
        values = {n: v for n, v in (values | step["changes"]).items() if n not in step["gone"]}
        yield step["line"], values


def exam_model(cells, side, peeks):
    def text(board):
        return "/".join("".join(map(str, board[n : n + side])) for n in range(0, side**2, side))

    def place(row, column):
        return f"{{{row + 1}, {column + 1}}}"

    goal, start = sorted(cells), (cells, *divmod(cells.index(side**2), side))
    yield 11, {"board_size": side, "start_state.board": "未定義", "start_state.space": "未定義"}
    yield 12, {"goal_board": text(goal)}
    yield 13, {"start_state.board": text(cells)}
    yield 14, {"start_state.space": place(*start[1:])}
    yield 15, {"direction": "{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}"}
    yield from [(16, {"explore_queue": "Queue[0]"}), (17, {"explore_queue": "Queue[1]"})]
    yield from [(18, {"check_list": "List[0]"}), (19, {"check_list": "List[1]"})]
    queue, seen = [start], [cells]
    while True:
        yield 20, {}
        if not queue:
            yield from [(44, {}), (45, {})]
            return
        board, row, column = queue[0] if peeks else queue.pop(0)
        polled = {"state.board": text(board), "state.space": place(row, column)}
        yield 21, polled | {"explore_queue": f"Queue[{len(queue)}]"}
        for i, (down, across) in enumerate([(1, 0), (0, -1), (-1, 0), (0, 1)], 1):
            yield 22, {"i": i}
            r, c = row + down, column + across
            for line, holds in enumerate([r >= 0, r < side, c >= 0, c < side], 23):
                yield line, {}
                if not holds:
                    break
            else:
                new, tile = [*board], board[r * side + c]
                yield 27, {"new_state.board": text(new), "new_state.space": place(row, column)}
                yield 28, {"new_state.space": place(r, column)}
                yield 29, {"new_state.space": place(r, c)}
                yield 30, {"change_num": tile}
                for line, at, value in (31, r * side + c, side**2), (32, row * side + column, tile):
                    new[at] = value
                    yield line, {"new_state.board": text(new)}
                yield 33, {}
                if new == goal:
                    yield from [(34, {}), (35, {})]
                    return
                yield 37, {}
                if new not in seen:
                    queue.append((new, r, c))
                    seen.append(new)
                    yield 38, {"explore_queue": f"Queue[{len(queue)}]"}
                    yield 39, {"check_list": f"List[{len(seen)}]"}
        yield 22, {}


@pytest.mark.parametrize("peeks", [False, True])
@pytest.mark.parametrize("start", ["43/21", "21/34", "123/956/478", "867/254/391"])
def test_the_exam(start, peeks):
    report = api.trace("exam", start, answers={"イ": "peek()"} if peeks else {}, steps=2000)
    model = exam_model([*map(int, start.replace("/", ""))], start.index("/"), peeks)
    expected = {}
    for line, values in replayed(report.data("en")["steps"]):
        at, changes = next(model)
        expected |= {name: str(value) for name, value in changes.items()}
        assert (line, values) == (at, expected)
    assert report.data("en")["cut"] == (next(model, None) is not None)


def after_each_line(run, function, snapshot, most):
    """Run the unmodified function under sys.settrace, and take a snapshot after each line."""
    found, running = [], []

    def on_line(frame, event, _):
        if running:
            found.append((running.pop(), snapshot(frame.f_locals)))
        running.append(frame.f_lineno)
        if len(found) == most:
            raise InterruptedError
        return on_line

    earlier = sys.gettrace()
    sys.settrace(lambda frame, *_: on_line if frame.f_code.co_name == function else None)
    with suppress(InterruptedError):
        run()
    sys.settrace(earlier)
    return found


@pytest.mark.parametrize(
    ("program", "port"), [("hexagram", slide_star), ("hexagram-max", slide_star_max)]
)
def test_the_hexagram(program, port):
    arrays = {"space_position", "space_postion", "prev_state", "direction", "move"} & {*vars(port)}

    def snapshot(variables):
        values = {name: str(value) for name, value in variables.items()}
        if "s" in variables:  # before that, the arrays may hold an earlier run's boards
            values["state[front]"] = "".join(map(str, port.state[variables["front"]]))
            values["state[rear]"] = "".join(map(str, port.state[variables["rear"]]))
            values |= {f"{a}[rear]": str(vars(port)[a][variables["rear"]]) for a in arrays}
        return values

    for place in range(400):
        for array, size in [
            (port.state[place], range(13)),
            *((vars(port)[a], [place]) for a in arrays),
        ]:
            for index in size:
                array[index] = 0
    model = after_each_line(port.main, "search", snapshot, 1500)
    shown = replayed(api.trace(program, steps=1500).data("en")["steps"])
    for (line, values), (at, expected) in zip(shown, model, strict=True):
        assert line == at
        assert values == expected if "s" in values else values.items() >= expected.items()


@pytest.mark.parametrize("move", ["b1-d5", "h1-g2", "c3-c3"])
def test_the_knight(move):
    def snapshot(variables):
        squares = {name: at for name, at in variables.items() if isinstance(at, tuple)}
        if "landing" in variables:
            squares["visited[landing]"] = variables["visited"].get(variables["landing"])
        return {
            name: f"{at} {'abcdefgh'[at[0]]}{at[1] + 1}" if at else "-"
            for name, at in squares.items()
        } | {f"len({n})": str(len(variables[n])) for n in ("visited", "queue") if n in variables}

    model = after_each_line(lambda: checkio(move), "checkio", snapshot, None)
    shown = [*replayed(api.trace("knight", move, steps=9000).data("en")["steps"])]
    assert shown == [(line, values) for line, values in model if values]


RECURSIVE = """\
○整数型: f(整数型: n)
  整数型: a ← n, b ← 2
  if (n ＝ 0)
    return 1
  endif
  b ← f(n － 1)
  b を出力する
  return [ア]
"""


def recursion_model(n, outer=()):
    stack, values = [*outer, f"f({n})"], {"n": n, "a": n, "b": 2}
    if outer:
        yield 1, {"n": n}, stack, []
    yield from [(2, values, stack, []), (3, values, stack, [])]
    if n == 0:
        yield 4, values, stack, []
        return 1
    yield 6, values, stack, []
    values = values | {"b": (yield from recursion_model(n - 1, stack))}
    yield from [(6, values, stack, []), (7, values, stack, [str(values["b"])])]
    yield 8, values, stack, []
    return n * values["b"]


def test_any_program():
    data = api.run(RECURSIVE, call="f(4)", fills={"ア": "a × b"}, trace=True).data("en")
    steps = data["trace"]["steps"]
    assert [
        (line, {name: int(value) for name, value in values.items()}, step["stack"], step["output"])
        for step, (line, values) in zip(steps, replayed(steps), strict=True)
    ] == [*recursion_model(4)]
    assert steps[-1]["result"] == "return: 24"


def test_an_error_is_on_its_own_line_and_changes_nothing():
    report = api.run(RECURSIVE, call="f(1)", fills={"ア": "f(0) ÷ 0"}, trace=True)
    last = report.trace.steps[-1]
    assert (last.line, set(last.changes) - set(last.restored)) == (8, set())


def test_a_false_goal_is_not_a_goal():
    trace = api.trace("exam", "123/956/478", answers={"カ": "true"}).trace
    assert [node.status for node in trace.nodes] == ["open", "false-goal"]
    assert trace.steps[trace.diverges_at - 1].line == 33


@pytest.mark.parametrize(
    "answer",
    ["ク=add(state.board)", "ク=add(goal_board)", "キ=add(state)", "キ=add(BoardState(new_state))"],
)
def test_the_first_difference_is_on_the_line_that_check_reports(answer):
    label, text = answer.split("=")
    found = api.check({label: text}).data()["answers"][label]["counterexample"]
    trace = api.trace("exam", found["board"], answers={label: text}).trace
    assert trace.steps[trace.diverges_at - 1].line == found["line"]
    assert trace.comparison.en.count("gains") == 2


def test_a_call_shows_a_parameter_that_equals_the_callers_variable():
    program = "○g(整数型: i)\n  i を出力する\n○f(整数型: i)\n  g(i)"
    steps = api.run(program, call="f(1)", trace=True).data()["trace"]["steps"]
    assert steps[1]["changes"] == {"i": "1"}
