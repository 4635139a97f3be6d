"""Who is who, in the downloads, forms and rosters that once went wrong."""

from contextlib import ExitStack

import pytest

from bfs_lab.grader.classroom.identity import Settlement, identify
from bfs_lab.grader.classroom.responses import read_responses
from bfs_lab.grader.classroom.roster import read_roster
from bfs_lab.grader.classroom.roster_index import RosterIndex
from bfs_lab.grader.submissions.downloads import read_download
from bfs_lab.grader.submissions.evidence import FORM, Evidence, evidence_from
from bfs_lab.text.sheets import read_table

from ..uploading import write_folder

LIST = "student number,name,email\n2401001,Ann Aoki,ann@x.test\n2401002,Ben Baba,ben@x.test\n2401003,Cy Chiba,cy@x.test"
MOODLE = "Identifier,Full name,Status,Group\nParticipant 7,Ann,Draft (not submitted),Team 1: Red\nParticipant 8,Ben,Submitted,Blue"
BLACKBOARD = "Week 3_{}_attempt_2026-04-01-10-00-00_a.py"


def summary(rows):
    """Give each row's attempts, then its people, or a question mark if it is in doubt."""
    return sorted(
        "".join(map(str, row.attempts))
        + ":"
        + ("?" if row.doubts else "+".join(person.name for person in row.people))
        for row in rows
    )


@pytest.fixture
def rows_of(tmp_path):
    """Read the given paths of some files, each of which holds a different answer."""

    def run(names, sheet="", paths=("dl",), more=None):
        files = {name: f"def f(n):\n    return {n}\n" for n, name in enumerate(names)}
        write_folder(tmp_path, files | (more or {}))
        roster = read_roster("r.csv", sheet) if sheet else None
        with ExitStack() as stack:
            named = [str(tmp_path / path) for path in paths]
            download = read_download(named, stack, "def f", None, RosterIndex(roster).lists)
        return identify([student.evidence for student in download.students], roster).rows

    return run


@pytest.mark.parametrize(
    ("names", "sheet", "expected"),
    [
        ([BLACKBOARD.format("ann_lee"), BLACKBOARD.format("ben_lee")], "", "0:|1:"),
        ([BLACKBOARD.format("s_ann"), BLACKBOARD.format("s_ben")], "username,name\ns_ann,A\ns_ben,B\nann,C", "0:A|1:B"),
        (["aoki.py", "box/chiba.py", "box/doi.py"], "name\naoki\nchiba\ndoi", "0:aoki|1:chiba|2:doi"),
        (["aoki.py", "mail/chiba.py", "mail/doi.py"], "", "0:|1:|2:"),
        (["aoki.py", "doi/chiba.py", "doi/doi.py"], "name\naoki\nchiba\ndoi", "0:aoki|1:doi"),
        (["aoki.py", "aoki_old.py"], "name\naoki", "0:?|1:?"),
        (["zoe.py", "bo.py", "late/zoe.py"], "name\nbo\nzoe", "0:bo|12:zoe"),
        (["2401001_101_9001_a.py", "2401002_102_9002_a.py"], "Student,ID,Section\n2401001,101,A\n2401002,102,A", "0:2401001|1:2401002"),
        (["aoki_101_556_a.py", "baba_1010_555_a.py"], "section,id,student,Week (5)\nA,101.0,Aoki\nA,1010.0,Baba", "0:Aoki|1:Baba"),
        (["2401001.py", "2401002.py"], "student,id,section\nAoki,2401001.0,A\nBaba,2401002,A", "0:Aoki|1:Baba"),
        (["Team 1 Red_8_assignsubmission_file/a.py"], MOODLE, "0:Ann"),
        (["Aoki Ann_7_assignsubmission_file/a.py"], "First name,Last name\nAnn,Aoki", "0:Ann Aoki"),
        (["Ann Aoki.py", "Ben Baba.py"], "Name,Surname\nAnn,Aoki\nBen,Baba", "0:Ann Aoki|1:Ben Baba"),
        (["2401002_baba.py", "2401002_chiba.py"], LIST, "0:Ben Baba|1:?"),
        (["2401009_ann_aoki.py", "2401002.py"], LIST, "0:Ben Baba|1:?"),
        (["Q (File responses)/a - Ann Aoki.py", "Q (File responses)/a - Ann Aoki(1).py"], LIST, "01:Ann Aoki"),
        (["Q (File responses)/a - Sato.py", "Q (File responses)/b - Sato.py"], "", "0:?|1:?"),
    ],
)  # fmt: skip
def test_downloads(rows_of, names, sheet, expected):
    assert "|".join(summary(rows_of([f"dl/{name}" for name in names], sheet))) == expected


@pytest.mark.parametrize(
    ("names", "paths", "expected"),
    [
        (["class/aoki.py", "class/bo.py", "late/aoki.py"], ["class", "late"], "02:|1:"),
        (["1組/aoki.py", "1組/bo.py", "2組/aoki.py"], ["1組", "2組"], "0:|1:|2:"),
        (["ann/main.py", "bo/main.py"], ["ann/main.py", "bo/main.py"], "0:|1:"),
        (["ann/main.py", "bo/main.py"], ["ann", "bo"], "0:|1:"),
    ],
)
def test_several_downloads(rows_of, names, paths, expected):
    assert "|".join(summary(rows_of(names, paths=paths))) == expected


def test_gradescope_gives_student_numbers_and_pairs(rows_of):
    def submission(number, *ids):
        authors = "".join(f"  - :name: 学生\n    :sid: '240100{n}'\n" for n in ids)
        return f"submission_{number}:\n  :submitters:\n{authors}"

    names = ["dl/submission_1/a.py", "dl/submission_2/a.py"]
    for first, expected in [
        ((1,), ["0:Ann Aoki", "1:Ben Baba+Cy Chiba"]),
        ((1, 2), ["0:?", "1:?"]),
    ]:
        more = {"dl/submission_metadata.yml": submission(1, *first) + submission(2, 2, 3)}
        assert summary(rows_of(names, LIST, more=more)) == expected


def test_a_draft_on_the_worksheet_holds_the_mark_back(rows_of):
    names = [f"dl/{name}_assignsubmission_file/a.py" for name in ("Ann_7", "Ben_8")]
    assert [len(row.holds) for row in rows_of(names, MOODLE)] == [1, 0]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("2401002_kadai3", "2401003_kadai3", "0:|1:"),
        ("aoki_20260415", "chiba_20260415", "0:|1:"),
        ("2401002_kadai3", "2401002_baba_fixed", "01:"),
        ("s2401002", "t2401002", "0:|1:"),
        ("2401002_baba", "2401002_chiba", "0:?|1:?"),
    ],
)
def test_a_late_file_beside_one_saved_in_format_1(first, second, expected):
    evidence = [evidence_from(first, "", "plain", f"class/{first}.py"), Evidence(second)]
    assert "|".join(summary(identify(evidence, None).rows)) == expected


def read_form(text, sheet=""):
    roster, warnings = read_roster("r.csv", sheet) if sheet else None, []
    responses = read_responses(read_table("f.csv", text), {"イ": "イ"}, roster, warnings.append)
    return responses, identify([one.evidence for one in responses], roster).rows, warnings


@pytest.mark.parametrize(
    ("form", "sheet", "expected"),
    [
        ("Email,Student number,イ\nann@x.test,2401002,a", LIST, "0:?"),
        ("LAST NAME,イ,first name\nAoki,a,Ann", LIST, "0:Ann Aoki"),
        ("学籍番号,イ\n2401001.0,a\n２４０１００１,b", LIST, "01:Ann Aoki"),
        ("組,出席番号,氏名,イ\n1,1,青木,a\n2,1,馬場,b", "組,出席番号,氏名\n1組,1,青木 杏\n2組,1,馬場 勉", "0:青木 杏|1:馬場 勉"),
        ("組,出席番号,イ\nA,1,a\nB,1,b\nA組,01,c", "", "02:|1:"),
        ("氏名,クラス,イ\n佐藤 健,A,a\n佐藤 健,B,b\n佐藤健,,c", "", "0:|1:|2:?"),
        ("Email,name,イ\npc@x.test,Aoki,a\npc@x.test,Baba,b", "", "0:?|1:?"),
        ("学籍番号,氏名,イ\n24001,青木,a\n24001,青木 花,b", "", "01:"),
        ("name,イ\nSato,a\nSato,b", "name,id\nSato,1001\nSato,1002", "0:?|1:?"),
    ],
)  # fmt: skip
def test_forms(form, sheet, expected):
    assert "|".join(summary(read_form(form, sheet)[1])) == expected


@pytest.mark.parametrize(
    "times",
    [("05/03/2026", "02/04/2026"), ("03/05/2026", "04/02/2026"), ("30 Apr 2026", "May 2, 2026")],
)
def test_the_later_row_counts_and_the_teacher_is_told(times):
    responses, _, warnings = read_form('Timestamp,name,イ\n"{}",A,old\n"{}",A,new'.format(*times))
    assert [(one.answers["イ"], one.review) for one in responses] == [("old", []), ("new", [])]
    assert [warning.en[-10:] for warning in warnings] == ["1 row (2)."]


def test_dates_that_an_unsorted_sheet_leaves_unclear_are_flagged():
    responses, _, _ = read_form("Timestamp,name,イ\n5/3/2026,A,a\n2/4/2026,A,b\n1/1/2026,B,c")
    assert [len(response.review) for response in responses] == [0, 0, 1]


RIVALS = [Evidence(name, FORM, number="2401002") for name in ("Baba", "Chiba")]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([None, "apart"], "0:|1:"),
        ([None, "2401003"], "0:|1:"),
        ([None, RIVALS[0].key], "01:"),
        ([RIVALS[1].key, RIVALS[0].key], "01:"),
        (["2401002", None], "0:|1:?"),
        (["2401002", "別人"], "0:|1:"),
    ],
)
def test_settlements(answers, expected):
    pairs = zip(RIVALS, answers, strict=True)
    settlements = [Settlement(one.key.upper(), answer) for one, answer in pairs if answer]
    assert "|".join(summary(identify(RIVALS, None, settlements).rows)) == expected


def test_a_settlement_that_names_nobody_leaves_a_question():
    rows = identify(RIVALS, read_roster("r.csv", LIST), [Settlement(RIVALS[1].key, "Zed")]).rows
    assert summary(rows) == ["0:Ben Baba", "1:?"]
    assert "There is no student Zed" in rows[1].doubts[0].en


def test_a_name_and_an_id_of_different_students_find_neither():
    identities = identify([Evidence("2401001"), Evidence("2401002")], read_roster("r.csv", LIST))
    assert identities.find("Aoki, Ann", "2401001").row == identities.rows[0]
    assert identities.find("Ann Aoki", "2401002").is_ambiguous
    assert identities.find("Zed").problem.en == "There is no student Zed."
