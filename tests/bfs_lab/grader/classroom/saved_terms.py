"""Run a class's records through `Marking` with made-up gradings, so that no program has to run."""

from typing import NamedTuple

from bfs_lab.grader.classroom.answer_marks import answer_task
from bfs_lab.grader.classroom.marking import Callbacks, Marking, read_records
from bfs_lab.grader.classroom.saved_work import attempt_of
from bfs_lab.grader.marks.model import CheckResult, Result
from bfs_lab.grader.submissions.entries import Entry, Student
from bfs_lab.grader.submissions.evidence import Evidence


class Work(NamedTuple):
    name: str
    code: str
    score: int
    status: str = "failed"
    credit: int = 0


def ignore(*arguments):
    pass


def start(text, works=(), *, sheet=None, roster=None, version="1", marks=20, **options):
    """Open the saved `text`, and add these works and this sheet, which is a (name, text) pair."""
    task = answer_task("t", [str(number) for number in range(marks)])
    records = read_records(
        "t", roster and ("r.csv", roster), text and ("s.json", text), sheet, None, None
    )
    students = [
        Student(
            work.name,
            entries=[Entry(("a.py",), "a.py", work.code.encode)],
            evidence=Evidence(work.name),
        )
        for work in works
    ]
    attempts = [attempt_of(student, records.saved) for student in students]
    callbacks = Callbacks(ignore, ignore, options.pop("warn", ignore), options.pop("keep", ignore))
    marking = Marking(task, version, attempts, records, callbacks, **options)
    results = [
        Result(
            "",
            "",
            "a.py",
            work.status,
            [
                CheckResult(check, "failed", 0, 1, int(n < work.score))
                for n, check in enumerate(task.checks)
            ],
            credit=work.credit,
        )
        for work in works
    ]
    return marking, dict(zip(marking.incoming, results, strict=True))


def run(text, works=(), *, limits="usual", **options):
    marking, results = start(text, works, **options)
    for attempt, result in results.items():
        marking.add(attempt, result, limits=limits)
    return marking.marks()


def scores(marks):
    return {result.student: result.marks()[0] for result in marks.results}
