"""An interpreter acts alike in new memory, in memory that another has used, and beside a full pool."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bfs_lab.grader.sandbox import image
from bfs_lab.grader.sandbox.engines import POOL_PLACES
from bfs_lab.grader.sandbox.process import Limits, Meter, Reply, run_requests

from ....processes import python
from .conftest import HARNESS
from .test_escapes import function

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


@pytest.fixture(autouse=True)
def pool_from_the_start(monkeypatch):
    monkeypatch.setattr(image, "_INTERPRETERS_BEFORE_POOL", 0)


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


def test_more_interpreters_than_the_pool_holds_take_the_same_course():
    count = POOL_PLACES + 3
    files, request = {"a.py": function("return id([]), time.time()")}, [["f", ""]]

    def run(barrier):
        def wait_for_the_others(index, reply):
            return barrier.wait(60) >= 0

        meter, requests = Meter(), [["calls", request, False, 0]] * 2
        arguments = files, HARNESS, requests, Limits(5), threading.Event(), meter
        return run_requests(*arguments, go_on=wait_for_the_others, entry=["f"]), meter

    alone = run(threading.Barrier(1))
    with ThreadPoolExecutor(count) as threads:
        together = [*threads.map(run, [threading.Barrier(count)] * count)]
    assert ([reply.kind for reply in alone[0]], together) == (["value"] * 3, [alone] * count)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the pool.")
def test_grading_works_with_too_few_addresses_for_a_pool(doubling):
    limited = (
        "import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, (20 << 30, 20 << 30)); "
        "runpy.run_module('bfs_lab', run_name='__main__')"
    )
    done = python("-c", limited, "grade", doubling, doubling / "solution.py", "--lang=en")
    assert (done.returncode, b"100/100" in done.stdout) == (0, True), done.stderr
