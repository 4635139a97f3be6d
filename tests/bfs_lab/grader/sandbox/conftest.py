import threading

import pytest

from bfs_lab.grader.sandbox.limits import Limits
from bfs_lab.grader.sandbox.process import run_requests

HARNESS = "bfs_lab.grader.sandbox.guest.task_folder_harness"


@pytest.fixture
def reply_to():
    """Run `source` as a submission, and return the reply to a call of its function f."""

    def run(source, data=None, meter=None, cancel=None, **limits):
        request = ["calls", [["f", ""]], False, 0]
        limits = Limits(**{"call_seconds": 5, **limits})
        cancel = cancel or threading.Event()
        files = {"a.py": source}
        return run_requests(files, HARNESS, [request], limits, cancel, meter, data, entry=["f"])[-1]

    return run


@pytest.fixture
def value_of(reply_to):
    def run(source, data=None, **limits):
        reply = reply_to(source, data, **limits)
        assert reply.kind == "value", reply
        return reply.data["calls"][0][0]

    return run


@pytest.fixture
def doubling(tmp_path):
    """A small task folder, whose function doubles a number."""
    folder = tmp_path / "task"
    folder.mkdir()
    (folder / "solution.py").write_text("def double(n):\n    return 2 * n\n")
    (folder / "cases.txt").write_text("".join(f"double({n})\n" for n in range(1, 9)))
    return folder
