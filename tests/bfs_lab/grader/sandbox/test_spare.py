"""Quick trials may share an interpreter. Each has its own globals, and a stop ends the sharing."""

import threading

from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.sandbox.process import Limits, Spare, run_requests

COUNTER = "n = {}\ndef checkio(cells):\n    global n\n    n += 1\n    return n\n"
ENDLESS = "def checkio(cells):\n    while True:\n        pass\n"


def test_each_trial_runs_its_own_text():
    task, spare = TASKS["knight"], Spare()
    request = next(iter(task.make_cases().values()))[0].request

    def reply_to(text):
        files, cancel = {"work/a.py": text}, threading.Event()
        return run_requests(files, task.harness, [request], Limits(0.05), cancel, spare=spare)[-1]

    assert reply_to(COUNTER.format(1)) == ("value", 2)
    kept = spare.interpreter
    assert reply_to(COUNTER.format(5)) == ("value", 6)
    assert kept and spare.interpreter is kept
    assert (reply_to(ENDLESS).kind, spare.interpreter) == ("timeout", None)
    assert reply_to(COUNTER.format(1)) == ("value", 2)
    assert reply_to("import os\nos.chdir = None\n" + COUNTER.format(2)) == ("value", 3)
    assert reply_to(COUNTER.format(3)) == ("value", 4)
