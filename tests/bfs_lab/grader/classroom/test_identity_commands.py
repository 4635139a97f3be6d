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


RIGHT, WRONG = "def twice(n): return n + n", "def twice(n): return 2"


@pytest.fixture
def term(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_folder(tmp_path, {"t/solution.py": RIGHT, "t/cases.txt": "twice(1)\ntwice(3)"})

    def run(files, *arguments):
        write_folder(tmp_path, files)
        return lab("grade", "t", *arguments, "--results", "s.json", "--json").json

    return run


def test_a_namesake_on_another_class_s_roster_has_a_row_of_their_own(term):
    files = {"a.csv": "name,id\nKen Sato,2401001", "b.csv": "name,id\nKen Sato,2402001"}
    term({**files, "one/Ken Sato.py": WRONG}, "one", "--roster", "a.csv")
    term({"two/Ken Sato.py": RIGHT}, "two", "--roster", "b.csv")
    for sheet, mark in (("a.csv", "50"), ("b.csv", "100")):
        term({}, "--roster", sheet, "--gradebook", f"up_{sheet}")
        assert Path(f"up_{sheet}").read_text("utf-8-sig").strip().endswith(f",{mark}")


@pytest.mark.parametrize("file", ["kadai.py", "01.py"])
def test_two_folders_whose_files_name_nobody_stay_apart(term, file):
    term({f"alice/{file}": RIGHT}, "alice")
    rows = term({f"bob/{file}": WRONG}, "bob")["submissions"]
    assert [row["score"] for row in rows] == [100, 50]


def test_a_folder_s_name_finds_its_student_on_the_roster(term):
    files = {"r.csv": "name\nalice\nbob", "alice/kadai.py": RIGHT}
    assert term(files, "alice/kadai.py", "--roster", "r.csv")["roster"]["missing"] == ["bob"]


def test_a_number_typed_twice_is_asked_about_if_a_namesake_is_missing(lab, tmp_path):
    roster = "student number,name\n2401001,Ken Sato\n2401002,Ken Sato"
    form = "Student number,Name,イ\n2401001,Ken Sato,poll()\n2401001,Ken Sato,peek()"
    write_folder(tmp_path, {"r.csv": roster, "f.csv": form})
    done = lab("check", "--responses", tmp_path / "f.csv", "--roster", tmp_path / "r.csv", "--json")
    assert [bool(row["review"]) for row in done.json["students"]] == [True, True]
    assert done.json["roster"]["matched"] == []


def test_settled_work_no_longer_bears_the_mistyped_number(term):
    roster = "student number,name\n2401003,Ann Aoki\n2401004,Ben Baba"
    files = {"r.csv": roster, "class/2401003_Ben Baba.py": RIGHT}
    (asked,) = term(files, "class", "--roster", "r.csv")["submissions"]
    key = re.search(r"\bw[0-9a-f]{9}\b", asked["review"][0])[0]
    answer = {"o.csv": f"work,student\n{key},2401004"}
    (row,) = term(answer, "--roster", "r.csv", "--overrides", "o.csv")["submissions"]
    assert (row["student"], row["student_id"]) == ("Ben Baba", "2401004")


@pytest.mark.parametrize("answer", ["apart", "the other work", "an edited row"])
def test_a_comment_does_not_pass_to_other_work_under_a_bare_name(
    lab, tmp_path, monkeypatch, answer
):
    monkeypatch.chdir(tmp_path)
    files = {
        "t/solution.py": "def f(n):\n    return n\n",
        "t/cases.txt": "f(1)\nf(2)\n",
        "one/Ken Sato.py": "def f(n):\n    return 1\n",
        "two/Ken Sato.py": "def f(n):\n    return n\n",
        "o.csv": "student,comment\nKen Sato,See me in private\n",
    }
    write_folder(tmp_path, files)

    def grade(*download, feedback):
        records = "--results", "s.json", "--overrides", "o.csv", "--feedback", feedback, "--json"
        rows = lab("grade", "t", *download, *records).json["submissions"]
        return rows, [path.read_text("utf-8-sig") for path in Path(feedback).glob("*.txt")]

    assert "in private" in grade("one", feedback="first")[1][0]
    (row,), (feedback,) = grade("two", feedback="second")
    assert "in private" not in feedback and "100" not in feedback
    key = re.search(r"put (\w+) in the column `work`", row["review"][0])[1]
    sheets = {
        "apart": f"work,student\n{key},apart\n",
        "the other work": f"work,student\n{key},Ken Sato\n",
        "an edited row": "student,comment\nKen Sato,See me in private again\n",
    }
    Path("o.csv").write_text(sheets[answer])
    _, feedbacks = grade(feedback="third")
    seen = sorted(("100/100" in text, "in private" in text) for text in feedbacks)
    assert seen == ([(False, True), (True, False)] if answer == "apart" else [(True, True)])


def test_a_second_attempt_under_a_bare_name_counts_and_is_questioned(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    right = "def f(n):\n    return n\n"
    files = {"t/solution.py": right, "t/cases.txt": "f(1)\nf(2)\n", "two/Ken Sato.py": right}
    write_folder(tmp_path, {**files, "one/Ken Sato.py": "def f(n):\n    return 1\n"})
    lab("grade", "t", "one", "--results", "s.json")
    (row,) = lab("grade", "t", "two", "--results", "s.json", "--json").json["submissions"]
    assert row["score"] == 100
    assert "namesake" in row["review"][0]


@pytest.fixture
def two_kens(lab, tmp_path, monkeypatch):
    """Return a function that grades into one file, for two classes that each have a Ken Sato."""
    monkeypatch.chdir(tmp_path)
    right = "def f(n):\n    return n\n"
    files = {"t/solution.py": right, "t/cases.txt": "f(1)\nf(2)\n", "A/Ken Sato.py": right}
    files["B/Ken Sato.py"] = "def f(n):\n    return 1\n"
    files |= {f"{name}.csv": f"Name,Student ID\nKen Sato,{number}\n" for name, number in KENS}
    write_folder(tmp_path, {**files, "o.csv": "student,score\nKen Sato,95\n"})
    return lambda words: lab("grade", "t", *words.split(), "--results", "s.json", "--json")


KENS = [("A", 2401001), ("B", 2402001)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "runs",
    [
        ["A --overrides o.csv", "B --roster B.csv"],
        ["A --overrides o.csv --roster A.csv", "B"],
        ["A --overrides o.csv", "B"],
        ["B", "A"],
    ],
)
def test_a_roster_in_only_some_runs_gives_no_mark_to_a_namesake(two_kens, runs):
    for words in runs:
        two_kens(words)
    two_kens("--roster B.csv --gradebook up.csv")
    (_, (*_, mark)) = csv.reader(Path("up.csv").read_text("utf-8-sig").splitlines())
    assert mark in ("", "50")


@pytest.mark.slow
def test_a_mark_for_an_absent_student_raises_no_question_in_another_class(two_kens):
    Path("A/Ken Sato.py").rename("A/main.py")
    Path("A/other.py").write_text("def f(n):\n    return 2\n")
    two_kens("--roster A.csv --overrides o.csv A")
    rows = two_kens("B --roster B.csv").json["submissions"]
    assert not any("Whose work" in text for row in rows for text in row["review"])
