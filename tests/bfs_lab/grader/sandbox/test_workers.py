"""A worker carries nothing from one submission to the next, and its end is never a student's 0."""

import json
import os
import threading
from types import SimpleNamespace

import pytest

from bfs_lab.grader.sandbox import build, child, workers
from bfs_lab.grader.sandbox.cache import sandbox_folder
from bfs_lab.grader.sandbox.limits import Meter, Reply
from bfs_lab.grader.sandbox.stops import CancelledError, CannotStartError
from bfs_lab.grader.sandbox.worker import Worker

from ....processes import python
from .test_escapes import function

ENDLESS_LIMITS = {"call_seconds": 10**5, "total_seconds": 10**5}
OBSERVER = function(
    "import builtins, json",
    "unused = [bytes(size).count(0) for size in (10**5, 10**8)]",
    "return hasattr(builtins, 'left'), json.dumps([]), sorted(os.listdir()), unused, id([]), time.time()",
)
LITTERING = (
    "import builtins, json",
    "builtins.left, json.dumps = [b'x' * 10**5 for _ in range(1500)], None",
    "open('answers.txt', 'w').write('42')",
)


@pytest.mark.parametrize(
    ("ending", "kind"),
    [("return 1", "value"), ("while True: pass", "timeout"), ("os._exit(3)", "crash")],
)
def test_nothing_is_left_for_the_next_submission(reply_to, ending, kind):
    first = reply_to(OBSERVER, meter=(first_meter := Meter()))
    assert first.data["calls"][0][0][:4] == [False, "[]", ["a.py"], [10**5, 10**8]]
    assert reply_to(function(*LITTERING, ending), call_seconds=0.2).kind == kind
    assert (reply_to(OBSERVER, meter=(meter := Meter())), meter) == (first, first_meter)


def test_used_memory_does_not_raise_the_next_submissions_limit(reply_to):
    source = function("return len(b'x' * (100 << 20))")
    assert reply_to(source).kind == "value"
    assert reply_to(source, memory_mb=100) == Reply("memory")


@pytest.fixture
def next_worker():
    workers.prepare(False, lambda activity: None)
    return workers._idle[-1]


def test_cancelling_ends_the_worker(reply_to, next_worker):
    threading.Timer(0.2, (cancel := threading.Event()).set).start()
    with pytest.raises(CancelledError):
        reply_to(function("while True: pass"), cancel=cancel, **ENDLESS_LIMITS)
    assert next_worker.process.poll() is not None


def test_a_worker_that_is_killed_gives_no_verdict(reply_to, value_of, next_worker):
    threading.Timer(0.2, next_worker.process.kill).start()
    with pytest.raises(CannotStartError, match="broke down"):
        reply_to(function("while True: pass"), **ENDLESS_LIMITS)
    assert value_of(function("return 1")) == 1


def test_an_idle_worker_that_has_ended_is_replaced(value_of, next_worker):
    next_worker.process.kill()
    next_worker.process.wait()
    assert value_of(function("return 1")) == 1


@pytest.mark.parametrize(
    ("change", "work"),
    [
        ("wasm.FUEL_PER_SECOND = 10**15", "while True: pass"),
        ("wasm._MONOTONIC_CLOCK['now'] = lambda _: time.sleep(600)", "time.monotonic()"),
    ],
    ids=["working", "waiting"],
)
def test_real_time_stands_behind_the_fuel(reply_to, monkeypatch, change, work):
    impatient = (
        "import time; from bfs_lab.grader.sandbox import wasm, worker; "
        f"wasm._REAL_TIME_EXTRA, worker._TICK_SECONDS = 0.3, 0.1; {change}; serve()"
    )
    monkeypatch.setattr(child, "_START", child._START.replace("serve()", impatient))
    monkeypatch.setattr(workers, "_idle", [])
    with pytest.raises(CannotStartError, match="far more real time"):
        reply_to(function(work), call_seconds=0.01)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Only Unix can fork.")
def test_a_forked_program_grades_with_workers_of_its_own(doubling):
    program = (
        "import os, sys; from bfs_lab import api\n"
        "def status(): return api.grade(sys.argv[1], sys.argv[1] + '/solution.py').results[0].status\n"
        "status(); is_parent = os.fork()\n"
        "print(*{status() for _ in range(3)}, flush=True); is_parent and os.wait()"
    )
    assert python("-c", program, doubling).stdout.split() == [b"passed"] * 2


def test_a_worker_in_this_process_answers_as_a_separate_one_does(reply_to, monkeypatch):
    works = [
        "return time.time(), os.urandom(4).hex(), time.sleep(2), time.monotonic()",
        "return time.get_clock_info('time').resolution",
        "__import__('select').select([], [], [], 10**6)",
        "os.urandom(10**6)",
        "while True: pass",
        "print('x' * 10**7)",
        "os.abort()",
    ]

    def outcomes():
        return [
            (
                reply_to(
                    function(work),
                    meter=(meter := Meter()),
                    call_seconds=3 if "sleep" in work else 0.05,
                ),
                meter,
            )
            for work in works
        ]

    separate, worker, answers = outcomes(), Worker(), []
    path = sandbox_folder() / f"{build.build_name()}.bin"
    assert worker.answer({"machine_code": str(path)}) == {"is_loaded": True}
    here = SimpleNamespace(
        process=SimpleNamespace(poll=lambda: None),
        send=lambda line: answers.append(worker.answer(json.loads(line))),
        receive=lambda cancel: json.dumps(answers.pop()) + "\n",
    )
    monkeypatch.setattr(workers, "_idle", [here])
    assert outcomes() == separate
    assert {reply.kind for reply, _ in separate} == {"value", "timeout", "crash", "output-limit"}
