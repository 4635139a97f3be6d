"""Run the sandbox's harnesses in this process, so that a debugger and coverage can see them."""

import builtins
import json
import sys
from importlib import import_module

import pytest

from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.sandbox.guest.cases import Session

from ..conftest import CACHED, style

OWN_CLASS = """
class Grid:
    def __init__(self, size):
        self.cells = {(r, c): (r - 1) * size + c for r in range(1, size + 1) for c in range(1, size + 1)}
    def GET(self, *place): return self.cells[place[0] if len(place) == 1 else place]
    def SET(self, *rest): self.cells[rest[0] if len(rest) == 2 else rest[:2]] = rest[-1]
createGoal = Grid
def checkGoal(b, g): return b.cells == g.cells
"""


@pytest.fixture
def answer(tmp_path, monkeypatch):
    def run(harness, source, requests):
        (tmp_path / "s.py").write_text(source, "utf-8")
        job = {"file": "s.py", "output": 10**6}
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            patch.setattr(builtins, "input", input)
            patch.setattr(sys, "dont_write_bytecode", True)
            patch.setitem(sys.modules, "__main__", sys.modules["__main__"])
            patch.setattr(sys, "argv", [])
            patch.setattr(sys, "path", [*sys.path])
            for name in ("stdin", "stdout", "stderr"):
                patch.setattr(sys, name, None)
                patch.setattr(sys, f"__{name}__", None)
            module = import_module(TASKS[harness].harness)
            session = Session(job, module, lambda message: None)
            texts = [session.answer(json.dumps(request)) for request in [None, *requests]]
        replies = [tuple(json.loads(text)) for text in texts[1:]]
        for request, (kind, value) in zip(requests, replies, strict=True):
            assert kind != "value" or module.reply_shape(*request)(value)
        return replies

    return run


@pytest.mark.parametrize("name", ["exam_zero_based", "exam_unused_slot"])
def test_exam_harness(answer, name):
    cases = CACHED["exam"].make_cases()
    for check in (check for check in CACHED["exam"].checks if check.group):
        case = cases[check.group][0]
        ((kind, value),) = answer("exam", style(name), [case.request])
        is_absent = name == "exam_zero_based" and check.name == "create-start"
        assert (kind, check.judge(case, value) is None) == ("value", not is_absent)


@pytest.mark.parametrize(
    "source",
    [
        OWN_CLASS.replace("GET", "__getitem__").replace("SET", "__setitem__"),
        OWN_CLASS.replace("GET", "get").replace("SET", "set"),
        "GOAL = ((1, 2), (3, 0))\ndef createGoal(n): return GOAL\ndef checkGoal(b, g): return b == g",
    ],
)
def test_other_forms_of_board(answer, source):
    requests = [["check_goal", board, [1, 2, 3, 4]] for board in ([1, 2, 3, 4], [1, 2, 4, 3])]
    assert answer("exam", source, requests) == [("value", True), ("value", False)]


def test_hexagram_harness(answer):
    boards = {
        "init_state": [*map(int, "1111110222222")],
        "final_state": [*map(int, "1111210122222")],
    }
    requests = [["run", boards], ["hash_values", ["1111112222220"]]]
    script = style("hexagram_script").replace(
        "    ways, queue", "    hash_value(start)\n    ways, queue"
    )
    with_main = script.replace("\nsearch()", "\ndef init(): pass\ndef main(): search(); exit()")
    with_argv = with_main.replace("main()", "main(argv)")
    with_tables = "from math import comb as choose\n" + script.replace(
        "\nsearch()", "\ndel comb\ndef init_tables():\n    global comb\n    comb = choose"
    )
    for source in (script, with_main, with_argv, with_tables):
        (_, printed), (_, values) = answer("hexagram", source, requests)
        assert ("総数" in printed, values) == (True, [12011])
    assert answer("hexagram", "def main(): pass", requests[:1]) == [
        ("missing", "init_state, final_state")
    ]


def test_knight_harness(answer):
    source = "def checkio(move):\n    return eval(move)\n"
    moves = ["2", "'2'", "[]", "1 / 0", "exec('raise MemoryError')"]
    assert answer("knight", source, [["moves", move] for move in moves])[:3] == [
        ("value", 2),
        ("value", "'2'"),
        ("value", "<list>"),
    ]
    error, memory = answer("knight", source, [["moves", move] for move in moves[3:]])
    assert (error[1]["type"], error[1]["line"], memory[0]) == ("ZeroDivisionError", 2, "memory")
