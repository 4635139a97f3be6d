"""The judge on questions with blanks: BFS_LAB_SOURCES=… python -m tests.benchmarks.blanks

Each verdict starts from the folder's files. Every fifth is also timed as a new `check` command.
"""

import os
import tempfile
from pathlib import Path
from statistics import median

from bfs_lab import api

from ..bfs_lab.judge.papers import folder_as_edited, folder_as_pasted, tried_answers
from .measure import best_time, finish, measure_command, report


def judged(folder, tried):
    """Return the seconds and the verdict for one answer."""
    answers = {tried["label"]: tried["answer"]}
    seconds, checked = best_time(lambda: api.check(answers, task=folder), repeats=1)
    return seconds, checked.data("en")["answers"][tried["label"]]["verdict"]


def command_seconds(folder, tried):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    answer = f"{tried['label']}={tried['answer']}"
    command = ["-m", "bfs_lab", "check", "--task", folder, answer, "--json"]
    return measure_command(*command, env=env)[0]


def measure(title, papers, make_folder):
    times, commands, verdicts = [], [], {True: [], False: []}
    with tempfile.TemporaryDirectory() as scratch:
        for paper in papers:
            folder = make_folder(paper, Path(scratch, paper.name))
            for tried in tried_answers(paper):
                seconds, verdict = judged(folder, tried)
                times.append(seconds)
                commands += [command_seconds(folder, tried)] if len(times) % 5 == 0 else []
                verdicts[tried["right"]].append(verdict)
                if verdict not in (("official", "equivalent") if tried["right"] else ("wrong",)):
                    print(paper.name, tried["label"], tried["answer"], verdict)
    wrong, right = verdicts[False], verdicts[True]
    print(f"{title}: {len(wrong)} wrong answers and {len(right)} right ones")
    report("  wrong answers caught, %", 100 * wrong.count("wrong") / len(wrong), at_least=98)
    report("  right answers called wrong", right.count("wrong"), at_most=0)
    report("  median, in seconds", median(times), at_most=1)
    report("  slowest, in seconds", max(times), at_most=3)
    print(f"  whole command: median {median(commands):.2f} s, slowest {max(commands):.2f} s")


if __name__ == "__main__":
    shared = Path(os.environ["BFS_LAB_SOURCES"]).parent
    samples, papers = (
        sorted((shared / part / "blanks").iterdir()) for part in ("samples", "papers")
    )
    measure("as pasted", [*samples, *papers], folder_as_pasted)
    measure("edited, with no statement", papers, folder_as_edited)
    finish()
