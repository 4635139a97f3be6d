"""Quick trials may share an interpreter. Each has its own globals, and a stop ends the sharing."""

import threading

from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.sandbox.limits import Limits
from bfs_lab.grader.sandbox.process import run_requests
from bfs_lab.grader.sandbox.workers import Spare

COUNTER = "n = {}\ndef checkio(cells):\n    global n\n    n += 1\n    return n\n"
LEFT_OVER = "import json\n" + COUNTER.format("getattr(json, 'left', 0)")
ENDLESS = "def checkio(cells):\n    while True:\n        pass\n"


def test_each_trial_runs_its_own_text():
    task, spare = TASKS["knight"], Spare()
    request = next(iter(task.make_cases().values()))[0].request

    def reply_to(text):
        files, cancel = {"work/a.py": text}, threading.Event()
        return run_requests(files, task.harness, [request], Limits(0.05), cancel, spare=spare)[-1]

    assert reply_to(COUNTER.format(1)) == ("value", 2)
    assert reply_to("import json\njson.left = 5\n" + COUNTER.format(3)) == ("value", 4)
    assert reply_to(LEFT_OVER) == ("value", 6)
    assert reply_to(ENDLESS).kind == "timeout"
    assert reply_to(LEFT_OVER) == ("value", 1)
    assert reply_to("import os\nos.chdir = None\n" + COUNTER.format(2)) == ("value", 3)
    assert reply_to(COUNTER.format(3)) == ("value", 4)
