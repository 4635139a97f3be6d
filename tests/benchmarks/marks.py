"""Measure marks and slips against labels: python -m tests.benchmarks.marks [MUTANTS [SEED]]

MUTANTS is the number of mutants of each program below (default 20, which takes about 10 minutes).
"""

import os
import random
import sys
import threading
from statistics import mean

from bfs_lab import api
from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.grading import Grader
from bfs_lab.grader.marks.marking import Attempt
from bfs_lab.grader.repair.search import find_repair
from bfs_lab.grader.sandbox.limits import Limits
from bfs_lab.grader.sandbox.runner import Runner
from bfs_lab.grader.submissions.programs import StudentProgram

from ..bfs_lab.grader import translations
from .measure import finish, processor_seconds, report
from .mutants import TARGETS, mutants

PROGRAMS = [
    *((task, TARGETS[task]) for task in translations.TASKS),
    ("exam", [translations.sample("e01")]),
    ("exam", [translations.sample("e03")]),
    ("hexagram", [translations.sample("h01")]),
]


def samples():
    rows = []
    for task in translations.TASKS:
        labels = translations.labels(task)
        rows += zip(labels, labels.values(), api.grade(task, [*labels]).results, strict=True)
    distances = [
        abs(result.marks()[0] - label["mark"]) if result.is_graded else 100
        for _, label, result in rows
    ]
    marks = {
        kind: [result for _, label, result in rows if label["kind"] == kind]
        for kind in ("right", "slip", "not-a-translation")
    }
    named = [
        result.slip and result.slip.line in translations.SLIP_LINES[path.name[:3]]
        for path, label, result in rows
        if label["kind"] == "slip"
    ]
    report(f"mean distance from the {len(rows)} given marks", mean(distances), at_most=8)
    report("within 20, %", 100 * mean(distance <= 20 for distance in distances), at_least=90)
    report(
        "with a reason to review",
        sum(bool(result.review) for _, _, result in rows),
        at_most=len(rows) // 6,
    )
    report(
        "highest of those that translate nothing",
        max(result.marks()[0] for result in marks["not-a-translation"]),
        at_most=70,
    )
    report(
        "lowest right one with no review",
        min(result.marks()[0] for result in marks["right"] if not result.review),
        at_least=85,
    )
    report("highest with a slip", max(result.marks()[0] for result in marks["slip"]), at_most=99.99)
    report(f"right line of {len(named)} slips, %", 100 * mean(map(bool, named)), at_least=80)


def named_mutants(task, program, count, seed):
    """Return, for each failing mutant in a seeded sample, whether the grader names its line."""
    every = list(mutants(*program))
    sample = random.Random(seed).sample(every, min(count, len(every)))
    grader, named = Grader(TASKS[task], Limits(TASKS[task].call_seconds)), []
    for number, result in grader.grade_all([mutant.student for mutant in sample], os.cpu_count()):
        if result.status != "passed":
            names = {listing.key: listing.name for listing in result.listings}
            slip = result.slip and (names[result.slip.file], result.slip.line)
            named.append(slip == sample[number][1:])
            if not named[-1]:
                print(
                    "    not named:",
                    result.student,
                    "->",
                    slip,
                    result.slip and result.slip.after.strip(),
                )
    print(f"{task}, {os.fspath(program[0])[-30:]}: {sum(named)} of {len(named)}", flush=True)
    return named


def longest_search(task, path, *breaks):
    """Measure the processor time for work with two slips, where the search reaches its limit."""
    text = path.read_text("utf-8")
    for old, new in breaks:
        assert old in text
        text = text.replace(old, new)
    program = StudentProgram(path.name, {"__graded__.py": text})
    attempt = Attempt(
        program,
        Runner(TASKS[task], TASKS[task].make_cases(), threading.Event()),
        Limits(TASKS[task].call_seconds),
    )
    assert attempt.status != "passed"

    began = processor_seconds()
    find_repair(attempt)
    return processor_seconds() - began


if __name__ == "__main__":
    count, seed = (int(argument) for argument in [*sys.argv[1:], *["20", "0"][len(sys.argv) - 1 :]])
    samples()
    named = [
        is_named
        for task, program in PROGRAMS
        for is_named in named_mutants(task, program, count, seed)
    ]
    report(f"right line of {len(named)} failing mutants, %", 100 * mean(named), at_least=90)
    hopeless = [
        longest_search(
            "exam",
            translations.sample("e03"),
            ("popleft()", "pop()"),
            ("add(new_state.board)", "add(new_state)"),
        ),
        longest_search(
            "hexagram", translations.sample("h01"), ("m >= 0", "m > 9"), ("rear = 2", "rear = 1")
        ),
    ]
    report("the longest search for a repair, processor seconds", max(hopeless), at_most=20)
    finish()
