"""Made-up classes go through the real commands, run after run, with one file of saved results."""

import csv
import random
import re
from pathlib import Path

import pytest

from ..uploading import write_folder
from . import made_up_classes as made_up

RECORDS = "--results", "s.json", "--roster", "r.csv", "--overrides", "o.csv", "--json"
CASES = 40


def hand_in(lab, works, layout, day):
    """Grade one run. Each program passes as many cases as its serial, so its mark identifies it."""
    content = made_up.download_of(works, layout, day)
    Path("submissions.zip").write_bytes(content)
    return lab("grade", "t", "submissions.zip", *RECORDS)


@pytest.mark.parametrize(
    "layout",
    [
        name if name == "number_name" else pytest.param(name, marks=pytest.mark.slow)
        for name in made_up.FILES + made_up.PLATFORMS
        if name not in ("gradescope", "teams")
    ],
)
def test_each_student_ends_with_their_own_latest_mark_and_comment(
    lab, tmp_path, monkeypatch, layout
):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(layout)
    pupils = made_up.make_class(rng, has_namesakes=True)[:4]
    runs = made_up.make_runs(rng, pupils, layout, has_typos=False)
    if layout == "number_name":
        runs.append([made_up.Work(30, (pupils[2],), pupils[3].number)])
    write_folder(
        tmp_path,
        {
            "t/solution.py": "def f(n):\n    return n\n",
            "t/cases.txt": "\n".join(f"f({n})" for n in range(1, CASES + 1)),
            "r.csv": made_up.roster_of(rng, pupils, layout).encode(),
            "o.csv": "student,comment\n" + "\n".join(f"{p.number},For {p.number}" for p in pupils),
        },
    )
    by_serial = {work.serial: work.authors[0] for works in runs for work in works}

    def serial_of(row):
        return sum(check["passed"] for check in row["checks"])

    for day, works in enumerate(runs):
        rows = hand_in(lab, works, layout, day).json["submissions"]
        for row in rows:
            if row["override"] and serial_of(row):
                assert row["override"]["comment"] == f"For {by_serial[serial_of(row)].number}"
    answers = [["work", "student"]]
    for row in rows:
        for key in re.findall(r"put (\w+) in the column `work`", " ".join(row["review"])):
            answers.append([key, by_serial[serial_of(row)].number])
    with Path("o.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(answers)
    lab("grade", "t", *RECORDS)
    rows = lab("grade", "t", "--results", "s.json", "--roster", "r.csv", "--json").json[
        "submissions"
    ]
    latest = {pupil: serial for serial, pupil in by_serial.items()}
    expected = {f"For {pupil.number}": latest.get(pupil, 0) for pupil in pupils}
    assert {row["override"]["comment"]: serial_of(row) for row in rows} == expected


@pytest.mark.parametrize("file", ["main.py", "doubling.py", "twice.py"])
def test_a_file_named_for_the_task_is_told_apart_by_its_folder(lab, tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    files = {
        "doubling/solution.py": "def twice(n): return 2 * n",
        "doubling/cases.txt": "twice(1)\ntwice(3)",
        f"alice/{file}": "def twice(n): return n + n",
        f"bob/{file}": "def twice(n): return 2",
    }
    write_folder(tmp_path, files)
    for student in ("alice", "bob"):
        done = lab("grade", "doubling", f"{student}/{file}", "--results", "s.json", "--json")
    assert [row["status"] for row in done.json["submissions"]] == ["passed", "failed"]
