"""Time grading, finding copies, marking a form and saving results for a large class.

Run it with: python -m tests.benchmarks.term
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random

from bfs_lab import api
from bfs_lab.grader.classroom.copies import find_copies
from bfs_lab.grader.classroom.marking import Callbacks, Marking, read_records
from bfs_lab.grader.classroom.saved_formats import read_saved
from bfs_lab.grader.submissions.evidence import Evidence
from bfs_lab.text.results_file import save_results
from exam_ap_r7.figure7 import BLANKS

from ..bfs_lab.exercises.ap_r7_q3.test_marking import mutants
from ..bfs_lab.grader.classroom.copying import disguised, honest, result
from ..bfs_lab.grader.test_task_folders import SORT
from .measure import ROOT, best_time, finish, measure_command, report

TASK = ROOT / "docs/tasks/selection-sort"


def own_task(folder):
    """Compare grading with running each file, with the same calls, in a new Python process."""
    calls = (TASK / "cases.txt").read_text("utf-8").replace("{", "[").replace("}", "]")
    for name, ending in ("class", ""), ("bare", calls):
        (folder / name).mkdir()
        for number in range(1000):
            (folder / name / f"s{number}.py").write_text(
                disguised(SORT.removesuffix("sort([2, 1])\n"), number) + ending
            )

    def run(file):
        return subprocess.run([sys.executable, file], capture_output=True, check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        bare, _ = best_time(lambda: [*pool.map(run, (folder / "bare").iterdir())], 1)
    seconds, _, output = measure_command(
        "-m", "bfs_lab", "grade", TASK, folder / "class", "--lang", "en"
    )
    assert output.endswith("1000 of 1000 passed\n")
    report(f"1,000 submissions, times their bare {bare:.1f} s", seconds / bare, at_most=1.3)


def copies():
    long = (
        ROOT / "tests/bfs_lab/grader/samples/translations/exam/e01_literal_1based.py"
    ).read_text("utf-8")
    times = {}
    for size in 250, 1000:
        results = [result(str(n), honest(n) + disguised(long, n)) for n in range(size)]
        times[size], _ = best_time(lambda results=results: find_copies(results, []), 1)
    report("copies among 1,000 programs of the exam's length, s", times[1000], at_most=10)
    report("that, times 250's", times[1000] / times[250], at_most=5)


def form(folder):
    """Half the answers are IPA's, and the others are drawn from the tests' mutants."""
    random, others = Random(0), [*mutants()]
    rows = [
        [
            f"s{n}",
            *(
                random.choice([text, random.choice([t for x, t in others if x == label])])
                for label, text in BLANKS.items()
            ),
        ]
        for n in range(400)
    ]
    with (folder / "form.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", *BLANKS], *rows])
    seconds, _, output = measure_command(
        "-m", "bfs_lab", "check", "--responses", folder / "form.csv", "--json"
    )
    assert len(json.loads(output)["students"]) == 400
    report(
        f"a form of 400 rows and {len({x for row in rows for x in row[1:]})} distinct answers, s",
        seconds,
        at_most=5,
    )


def add_copy(saved, attempt, result, student, code):
    """Save a graded attempt again, as this code by the Moodle student with this number."""
    content = saved.keep_file(code.encode())
    evidence = Evidence(f"Student {student}", "moodle", str(student))
    files = [replace(attempt.files[0], content=content)]
    key = saved.add(replace(attempt, evidence=evidence, work=content, files=files))
    listings = [result.listings[0]._replace(text=code)]
    saved.add_grading(key, saved.current.version, replace(result, listings=listings))


def write_term(folder, students, attempts):
    """Save a term in which every attempt is a different file, with a real outcome of its own."""
    (folder / "ann.py").write_text(SORT)
    saved = read_saved("", api.grade(TASK, folder / "ann.py").saved(), TASK.name)
    ((key, attempt),) = saved.attempts.items()
    graded = saved.result_of(saved.gradings[key][0])
    for round_number in range(attempts):
        for n in range(students):
            code = f"{SORT}# attempt {round_number} of student {n}\n"
            add_copy(saved, attempt, graded, n, code)
    (folder / "term.json").write_text(saved.text())
    return folder / "term.json"


def open_and_save(path):
    """Return the CPU time to open a term, decide one score, derive every row, and save it."""
    began = time.process_time()
    sheet = api.File("o.csv", "student,score\nann,50%")
    files = api.Records(results=api.File(path.name, path.read_bytes()), overrides=sheet)
    records = read_records(TASK.name, *files.decoded())
    current = records.saved.current
    callbacks = Callbacks(len, print, print, lambda merge: save_results(str(path), merge))
    marks = Marking(current.as_task(TASK.name), current.version, [], records, callbacks).marks()
    seconds = time.process_time() - began
    assert marks.results[0].marks() == (50, 100)
    assert '"value":"50.0"' in path.read_text()
    return seconds


def saved_results(folder):
    usual = open_and_save(write_term(folder, 1000, 5))
    report("1,000 students with five attempts, opened and saved, CPU s", usual, at_most=2)
    for students, attempts in (1000, 50), (10_000, 5):
        seconds = open_and_save(write_term(folder, students, attempts))
        report(f"{students:,} with {attempts}, times that", seconds / usual, at_most=13)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        own_task(Path(name))
        copies()
        form(Path(name))
        saved_results(Path(name))
    finish()
