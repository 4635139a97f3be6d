"""A submission can send any reply. That may cost it marks, but never breaks the grader."""

import json
import threading
from importlib import import_module
from random import Random

import pytest

from bfs_lab.exercises.ap_r7_q3.grading.printing import fault_in_printing
from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.marks.model import Case
from bfs_lab.grader.sandbox import process
from bfs_lab.grader.sandbox.guest import task_folder_harness
from bfs_lab.grader.task_folders.outcomes import Comparison, Expected

from ..conftest import CACHED, style

FORGER = """
import sys
frame = sys._getframe()
while "_encode" not in frame.f_globals:
    frame = frame.f_back
names = frame.f_globals
names["_encode"] = lambda _: {1}  # the reply to loading has already looked up the real one
def {0}(move): pass
"""
ERROR = {"type": "E", "message": "", "file": "a.py", "line": 1}
ODD_VALUES = [None, True, -1, 10**400, float("nan"), "", "(", "\ud800", [], [[]], {}, {"dict": [1]}]


def variations(value, random):
    """Yield copies of `value` with one part replaced or left out."""
    yield from ODD_VALUES
    if value and isinstance(value, list):
        yield from (value[1:], [*value, value[0]])
        for index in {0, random.randrange(len(value))}:
            for changed in variations(value[index], random):
                yield [*value[:index], changed, *value[index + 1 :]]
    elif isinstance(value, dict):
        for key in value:
            yield {other: value[other] for other in value if other != key}
            yield from ({**value, key: changed} for changed in variations(value[key], random))


@pytest.mark.slow
def test_a_forged_reply_costs_only_the_forger(grade):
    replies = [
        *("", "[", "[1, 2, 3]", '[["value"], 1]', '["passed", 100]', '["timeout", "x"]'),
        *('["value", [[]]]', '["missing", 5]', '["exception", {}]'),
        *(json.dumps(["exception", ERROR | change]) for change in ({"line": "1"}, {"type": 1})),
    ]
    texts = [*map(repr, replies), "'[' * 10**5", "'9' * 10**5", "5"]
    files = {f"s{n}.py": FORGER.format("checkio", text) for n, text in enumerate(texts)}
    files["huge.py"] = FORGER.format("checkio", "' ' * 4 * 10**7")
    rows = grade("knight", files)
    assert rows.pop("huge")["status"] == "output-limit"
    assert {(row["status"], row["score"]) for row in rows.values()} == {("error", 0)}
    assert all("ended early" in row["checks"][0]["failure"]["actual"] for row in rows.values())


@pytest.mark.parametrize("place", [{"line": 10**8}, {"line": 0}, {"file": "../other.py"}])
def test_a_forged_place_is_harmless(grade, monkeypatch, place):
    monkeypatch.setattr("bfs_lab.grader.repair.search.BUDGET", 0.05)
    source = FORGER.format("checkio", repr(json.dumps(["exception", ERROR | place])))
    row = grade("knight", {"a.py": source}, "--timeout", 0.05)["a"]
    assert (row["score"], row["checks"][0]["failure"]["actual"]) == (0, "E")


@pytest.mark.parametrize(
    ("name", "sample"), [("exam", "exam_unused_slot"), ("knight", "knight_table")]
)
def test_every_value_of_the_right_shape_can_be_judged(name, sample):
    task, random = TASKS[name], Random(0)
    harness, cases = import_module(task.harness), CACHED[name].make_cases()
    for check in (check for check in task.checks if check.group):
        case, files = cases[check.group][0], {"a.py": style(sample)}
        _, (kind, value) = process.run_requests(
            files, task.harness, [case.request], process.Limits(5), threading.Event()
        )
        assert (kind, check.judge(case, value)) == ("value", None)
        for forged in filter(harness.reply_shape(*case.request), variations(value, random)):
            check.judge(case, forged)


def test_a_start_board_without_a_blank_does_not_break_the_check_of_printing():
    fault = fault_in_printing("876 543 21", [[1] * 9, [8, 7, 6, 5, 4, 3, 2, 1, 9]])
    assert "the start board" in fault.en


def test_a_reply_that_leaves_a_result_out_does_not_pass():
    calls = [[{"dict": [[1, {"set": [2]}]]}, [3.5]]]
    expected = Expected(calls, "", [["f", "items"]], False)
    case = Case(["calls", [["f", "[1]"]], False, 0], "f([1])", expected)
    right = {"calls": calls, "printed": "", "first": 0}
    judge = Comparison(frozenset("f"), frozenset("f"), False, True).judge
    has_shape = task_folder_harness.reply_shape(*case.request)
    accepted = [*filter(has_shape, variations(right, Random(0)))]
    passing = [value["calls"][0][:2] for value in accepted if not judge(case, value)]
    assert has_shape(right)
    assert len(passing) < len(accepted)
    assert all(results == calls[0] for results in passing)
