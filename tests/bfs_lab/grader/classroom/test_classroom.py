import csv
from pathlib import Path

import pytest

from bfs_lab import api

from ....processes import ROOT
from .importers import canvas_grades, moodle_feedback, moodle_grades

RIGHT, HALF = "def f(n):\n    return n\n", "def f(n):\n    return 1\n"
MOODLE = {
    "en": "Identifier,Full name,ID number,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments",
    "ja": "ID,フルネーム,IDナンバー,グループ,評点,最大評点,最終更新日時 (評定),フィードバックコメント",
}


@pytest.fixture
def term(lab, tmp_path, monkeypatch):
    """Write files, and grade the folder `class`, or what `paths` gives, on a tiny task."""
    monkeypatch.chdir(tmp_path)

    def run(files, *options, paths=("class",)):
        for name, text in {"t/solution.py": RIGHT, "t/cases.txt": "f(1)\nf(2)", **files}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return lab("grade", "t", *paths, "--json", *options)

    return run


def moodle(name, number, file="a.py"):
    return f"class/{name}_{number}_assignsubmission_file_/{file}"


def worksheet(lang, *people):
    prefix = {"en": "Participant ", "ja": "参加者"}[lang]
    rows = (
        f'{prefix}{n},{name},00{n}00,{group},{grade},20.00,-,"a, b\\"'
        for n, name, group, grade in people
    )
    return "\n".join([MOODLE[lang], *rows]).replace('\\"', '\\ "')


BOOK = "--roster", "r.csv", "--gradebook", "g.csv"


@pytest.mark.parametrize(
    ("lang", "encoding"), [("en", "utf-8-sig"), ("ja", "utf-8"), ("ja", "cp932")]
)
def test_moodles_worksheet_and_feedback_zip(term, lang, encoding):
    people = [
        (101, "山田 太郎", "", ""),
        (102, "山田 太郎", "", ""),
        (103, "No Show", "", "7"),
        (104, "P_d f", "", ""),
    ]
    files = {
        moodle("山田 太郎", 101): RIGHT,
        moodle("山田 太郎", 102): HALF,
        moodle("P d f", 104, "a.pdf"): "%PDF",
        moodle("No Show", 999): RIGHT,
        "r.csv": worksheet(lang, *people).encode(encoding),
    }
    for _ in range(2):  # the second run replaces the first's files
        result = term(files, *BOOK, "--feedback", "f.zip", "--csv", "m.csv")
    assert moodle_grades(Path("g.csv").read_bytes(), 20) == {101: 20, 102: 10}
    before, after = (
        [*csv.reader(text.splitlines())]
        for text in (worksheet(lang, *people), Path("g.csv").read_text("utf-8-sig"))
    )
    assert [row[:4] + row[5:7] for row in before[:3]] == [row[:4] + row[5:] for row in after]
    assert (result.json["roster"]["missing"], result.json["roster"]["unknown"]) == (
        ["No Show"],
        ["No Show (999)"],
    )
    feedback = moodle_feedback(Path("f.zip").read_bytes())
    assert (sorted(feedback), "50/100" in feedback[102]) == ([101, 102, 104], True)
    assert '"=""0010300"""' in Path("m.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("handed_in", "numbers"), [(moodle("Team A", 2), [2]), (moodle("Team A-Ann", 1), [1, 3])]
)
def test_group_work_is_joined_by_group(term, handed_in, numbers):
    people = [(1, "Ann", "Team A", ""), (2, "Bo", "Team B", ""), (3, "Cy", "Team A", "")]
    term({handed_in: RIGHT, "r.csv": worksheet("en", *people)}, *BOOK, "--feedback", "f.zip")
    assert moodle_grades(Path("g.csv").read_bytes(), 20) == {1: 20, 3: 20}
    assert sorted(moodle_feedback(Path("f.zip").read_bytes())) == numbers


CANVAS = """Student,ID,SIS Login ID,Section,Quiz (11),Week 3 (4321),Current Score
,,,,Manual Posting,,
    Points Possible,,,,5.00,15.00,(read only)
"Ito, Ken",101,,A,4,,80
"Abe, Yui",102,,A,,3.00,20
"Oda, Jun",103,,A,,EX,
"Student, Test",109,,A,,,
"""


@pytest.mark.parametrize("column", ["4321", "week 3", "Week 3 (4321)"])
def test_canvas(term, column):
    files = {
        "class/itoken_101_9001_a.py": HALF,
        "class/odajun_103_9002_a.py": RIGHT,
        "r.csv": CANVAS,
    }
    assert "Quiz (11), Week 3 (4321)" in term(files, *BOOK).err
    assert term(files, *BOOK, "--column", column).json["roster"]["missing"] == ["Abe, Yui"]
    assert canvas_grades(Path("g.csv").read_bytes()) == {4321: {101: "7.5"}}


@pytest.mark.parametrize(
    "header", ["学籍番号,氏名\n", "プログラミング I,\nStudent Number,Name\n", ""]
)
def test_a_plain_list_never_guesses(term, header):
    roster = (
        header + "0012345,青木 花\n24E101,Li Wei\n0012347,林　一\n0012348,林 一\n0012349,森 海\n"
    )
    names = ["kadai3_0012345", "ｌｉ_ｗｅｉ", "林一", "森"]
    files = {f"class/{name}.py": RIGHT + "#" * n for n, name in enumerate(names)} | {
        "r.csv": roster
    }
    found = term(files, *BOOK).json["roster"]
    assert [entry["name"] for entry in found["matched"]] == ["青木 花", "Li Wei"]
    assert (found["missing"], found["unknown"], len(found["ambiguous"])) == (["森 海"], ["森"], 1)
    rows = [*csv.reader(Path("g.csv").read_text("utf-8-sig").splitlines())][-5:]
    assert [(row[0], row[2]) for row in rows[:3]] == [
        ('="0012345"', "100"),
        ('="24E101"', "100"),
        ('="0012347"', ""),
    ]


@pytest.mark.parametrize(
    ("files", "options", "words"),
    [
        ({}, ["--gradebook", "g.csv"], "--roster"),
        ({"r.csv": "name\nA"}, ["--roster", "r.csv", "--gradebook", "r.csv"], "it is an input"),
        ({"r.csv": "name\nA", "g.csv": "mine"}, BOOK, "it exists"),
        ({"r.csv": "name\n"}, BOOK, "lists no student"),
        (
            {"r.csv": MOODLE["en"].replace("Maximum Grade", "Scale") + "\nParticipant 1"},
            BOOK,
            "scale",
        ),
        (
            {"s.json": '{"kind": "bfs-lab results", "format": 2}'},
            ["--results", "s.json"],
            "format 1",
        ),
        ({"o.csv": "student,score\na,101"}, ["--overrides", "o.csv"], "o.csv line 2"),
        ({"o.csv": "student,score\na,1\nA,2"}, ["--overrides", "o.csv"], "o.csv line 3"),
        ({"o.csv": "a,90"}, ["--overrides", "o.csv"], "student,score,comment,file"),
        ({}, ["--feedback", "f.zip"], "participant numbers"),
    ],
)
def test_bad_records(term, files, options, words):
    result = term({"class/a.py": RIGHT, **files}, *options)
    assert (result.status, words in result.err) == (2, True)
    assert all(Path(name).read_text("utf-8") == text for name, text in files.items())


def scores(result):
    return {(row["student"], row["student_id"]): row["score"] for row in result.json["submissions"]}


SAVE = "--results", "s.json"


def test_saved_results_give_the_same_reports_without_running(term, monkeypatch):
    reports = "--html", "m.html", "--csv", "m.csv", "--junit", "m.xml"
    first = term(
        {"class/a.py": RIGHT, "class/b.py": HALF, "class/c.py": "def f(:"}, *SAVE, *reports
    )
    written = [Path(name).read_text("utf-8") for name in reports[1::2]]
    monkeypatch.delattr("subprocess.Popen")
    again = term({}, *SAVE, *reports, paths=())
    assert again.json["submissions"] == first.json["submissions"]
    assert [Path(name).read_text("utf-8") for name in reports[3::2]] == written[1:]
    assert written[0].partition('<div class="figures">')[2] in Path("m.html").read_text("utf-8")


def test_format_1_of_saved_results_opens():
    saved = ROOT / "tests/bfs_lab/grader/samples/results-1.json"
    records = api.Records(results=api.File("saved", saved.read_bytes()))
    report = api.grade("binary-search", records=records)
    assert [(entry.student, entry.marks()[0]) for entry in report.results] == [
        ("a", 100),
        ("b", 90),
    ]
    again = api.Records(results=api.File("saved", report.saved()))
    assert api.grade("binary-search", records=again).results == report.results


@pytest.mark.parametrize(
    ("good", "damaged"),
    [
        ('"student":"a"', '"student":null'),
        ('"weight":42.0', '"weight":"42"'),
        ('"partial":true', '"partial":"no"'),
        ('"category":"fidelity"', '"category":"other"'),
        ('"first_columns":[]', '"first_columns":"abc"'),
        ('"credit":', '"renamed":'),
        ('"cells":[]', '"cells":[[1]]'),
        ('"message":null', '"message":[]'),
        ('"results":[', '"results":'),
    ],
)
def test_damaged_results_are_refused(good, damaged):
    text = (ROOT / "tests/bfs_lab/grader/samples/results-1.json").read_text("utf-8")
    records = api.Records(results=api.File("s.json", text.replace(good, damaged)))
    with pytest.raises(api.UserError, match=r"s\.json is not a file of results"):
        api.grade("binary-search", records=records)


def test_a_late_submission_updates_its_own_row_alone(term):
    term({moodle("Ann Lee", 1): HALF, moodle("Bo", 2): HALF, moodle("Bo", 3): HALF}, *SAVE)
    late = {
        "late/ann_lee.py": RIGHT,
        "late/Di.py": RIGHT,
        "again/Bo_3_assignsubmission_file_/a.py": RIGHT,
    }
    term(late, *SAVE, paths=["late"])
    assert scores(term({}, *SAVE, paths=["again"])) == {
        ("Ann Lee", "1"): 100,
        ("Bo", "2"): 50,
        ("Bo", "3"): 100,
        ("Di", None): 100,
    }
    unclear = term({"bo.py": RIGHT}, *SAVE, paths=["bo.py"])
    assert (scores(unclear)["Bo", "2"], len(unclear.json["submissions"][-1]["review"])) == (50, 1)
    assert "have changed" in term({"t/cases.txt": "f(3)"}, *SAVE, paths=["late"]).err


def test_overrides_survive_show_everywhere_and_are_flagged(term):
    files = {
        moodle("Ann", 1): HALF,
        moodle("Bo", 2, "final.py"): HALF,
        moodle("Bo", 2, "friends.py"): RIGHT,
        "r.csv": worksheet("en", (1, "Ann", "", ""), (2, "Bo", "", ""), (3, "Cy", "", "")),
        "o.csv": "学生,得点,コメント,ファイル\nann,８０点,<b>惜しい</b>,\n2,,,final.py\n00300,60,on paper,\nZed,1,,",
    }
    reports = "--csv", "m.csv", "--html", "m.html", "--junit", "m.xml", "--feedback", "fb", *BOOK
    result = term(files, "--overrides", "o.csv", *SAVE, *reports)
    expected = {("Ann", "1"): 80, ("Bo", "2"): 50, ("Cy", "3"): 60}
    assert (scores(result), "o.csv line 5" in result.err) == (expected, True)
    assert all(
        "惜しい" in Path(name).read_text("utf-8")
        for name in ("m.csv", "m.html", "m.xml", "fb/Ann_1.txt")
    )
    assert "<b>惜" not in Path("m.html").read_text("utf-8")
    assert moodle_grades(Path("g.csv").read_bytes(), 20) == {1: 16, 2: 10, 3: 12}
    for options in SAVE, ("--overrides", "o.csv", "--roster", "r.csv"):
        regraded = term({moodle("Ann", 1): RIGHT}, *options)
        assert scores(regraded) == expected
        assert [row["override"]["work_changed"] for row in regraded.json["submissions"]] == [
            True,
            False,
            False,
        ]
        assert "has changed" in regraded.json["submissions"][0]["review"][0]
    assert (
        term({"o.csv": "student,score\nAnn,95"}, "--overrides", "o.csv").json["submissions"][0][
            "review"
        ]
        == []
    )


def test_a_student_in_two_downloads_has_one_row_and_older_work_is_flagged(term):
    files = {moodle("Aoki", 101): HALF, moodle("Baba", 102): HALF}
    files[moodle("Aoki", 101).replace("class", "late")] = RIGHT
    for _ in range(2):
        data = term(files, "--results", "r.json", paths=("class", "late")).json
        assert {x["student"]: x["score"] for x in data["submissions"]} == {"Aoki": 100, "Baba": 50}
    assert "also in class" in data["download"]["notes"][0]
    again = term({}, "--results", "r.json")
    assert (scores(again)["Aoki", "101"], "Aoki (101) (attempt 1)" in again.err) == (100, True)


def test_student_numbers_that_excel_changed_still_match(term):
    files = {
        "class/0012345_a.py": RIGHT,
        "class/24E101_a.py": HALF,
        "r.csv": "name,student number\nAoki,12345\nBaba,2.40E+102\nChiba,12346",
        "o.csv": "student,score\n12345,90",
    }
    data = term(files, "--roster", "r.csv").json
    assert {x["name"]: x["student"] for x in data["roster"]["matched"]} == {
        "Aoki": "0012345_a",
        "Baba": "24E101_a",
    }
    assert [x["score"] for x in term({}, "--overrides", "o.csv").json["submissions"]] == [90, 50]


@pytest.mark.parametrize("form", ["Week 3\n\n{}", "sep=,\n{}", "```csv\n{}\n```\n"])
def test_a_title_or_a_code_fence_around_a_sheet_is_ignored(term, form):
    sheets = {"o.csv": "student,score\nAoki,90", "r.csv": "name,student number\nAoki,12345"}
    files = {"class/Aoki.py": HALF} | {name: form.format(text) for name, text in sheets.items()}
    data = term(files, "--overrides", "o.csv", "--roster", "r.csv").json
    assert (data["submissions"][0]["score"], data["roster"]["missing"]) == (90, [])


def test_a_fence_inside_a_cell_reaches_the_gradebook(term):
    remark = "see\n```python\nx = 1\n```\nabove"
    term({"class/Aoki.py": RIGHT, "r.csv": f'name,remark\nAoki,"{remark}"'}, *BOOK)
    with Path("g.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [*csv.reader(file)][1][:2] == ["Aoki", remark]
