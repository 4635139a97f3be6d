import csv
import io
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from ....processes import ROOT

GOOGLE = [
    [
        "タイムスタンプ",
        "ユーザー名",
        "合計点",
        "氏名",
        "学籍番号（半角）",
        "設問1 ノード②の盤面",
        "設問2 空欄イ に入れる字句 ",
        "設問2 空欄イ [スコア]",
        "設問2 ア～ク [エ]",
        "コメント",
    ],
    [
        "2026/11/26 1:05:00 午後 GMT+9",
        "a@example.test",
        "",
        "青木",
        "0012345",
        "867/294/351",
        "poll()",
        "-- / 1",
        "board_size",
        "x",
    ],
    [
        "2026/11/26 11:00:00 午前 GMT+9",
        "a@example.test",
        "",
        "青木",
        "0012345",
        "",
        "peek()",
        "",
        "3",
        "",
    ],
    [
        "2026/11/26 12:34:16 午後 GMT+9",
        "b@example.test",
        "",
        "馬場",
        "0012346",
        "",
        "ｐｅｅｋ（ ）",
        "",
        "3",
        "a,\nb",
    ],
    [
        "2026/11/26 12:40:00 午後 GMT+9",
        "c@example.test",
        "",
        "千葉",
        "0012347",
        "わかりません",
        "peek()",
        "",
        "=po11(",
        "",
    ],
]


def as_csv(rows, encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode(encoding)


def zipped(content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("form.csv", content)
    return data.getvalue()


@pytest.fixture
def mark(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, *options):
        Path("form").write_bytes(content)
        return lab("check", "--responses", "form", *options)

    return run


def verdicts(report):
    return {
        s["student"]: (s["score"], [a["verdict"] for a in s["answers"].values()])
        for s in report["students"]
    }


@pytest.mark.parametrize(
    "content",
    [as_csv(GOOGLE), as_csv(GOOGLE, "cp932"), zipped(as_csv(GOOGLE))],
    ids=["utf-8", "cp932", "zip"],
)
def test_google_forms(mark, content):
    report = mark(content, "--json").json
    assert verdicts(report) == {
        "青木": (3, ["official"] * 3),
        "馬場": (0, ["unanswered", "wrong", "wrong"]),
        "千葉": (0, ["unanswered", "wrong", "unreadable"]),
    }
    commonest = report["commonest"][0]
    assert (commonest["label"], commonest["count"], commonest["counterexample"]["input"]) == (
        "イ",
        2,
        "41/32",
    )


def test_the_same_reports_and_gradebook(mark):
    Path("r.csv").write_text(
        "学籍番号,氏名\n0012345,青木 花\n0012346,馬場 海\n0012349,堂本 空\n", "utf-8"
    )
    files = (
        "--csv",
        "m.csv",
        "--html",
        "m.html",
        "--junit",
        "m.xml",
        "--feedback",
        "f",
        "--results",
        "s.json",
    )
    result = mark(as_csv(GOOGLE), "--roster", "r.csv", "--gradebook", "g.csv", *files)
    assert (
        result.status,
        "Commonest wrong answers" in result.out,
        "Missing: 堂本" in result.err,
    ) == (1, True, True)
    assert [line.split(",")[-1] for line in Path("g.csv").read_text("utf-8").splitlines()] == [
        "score",
        "3",
        "0",
        "",
    ]
    assert "never ends" in Path("m.html").read_text("utf-8")
    assert "poll()" not in Path("f/馬場_0012346.txt").read_text("utf-8")


def test_microsoft_forms(mark):
    book = openpyxl.Workbook()
    book.active.append(
        [
            "ID",
            "Start time",
            "Completion time",
            "Email",
            "Name",
            "Name2",
            "(b)",
            "Points - (b)",
            "Blank d",
        ]
    )
    book.active.append(
        [1, None, datetime(2026, 11, 2, 9), "anonymous", None, "Ann", "poll()_x000D_", 0, 3]
    )
    book.active.append(
        [2, None, datetime(2026, 10, 30, 9), "anonymous", None, "ann", "peek()", 0, 3]
    )
    book.active.append(
        [3, None, datetime(2026, 10, 30, 9), "anonymous", None, "Bo", None, 0, "board_size"]
    )
    book.save(content := io.BytesIO())
    assert verdicts(mark(content.getvalue(), "--json").json) == {
        "Ann": (1, ["official", "wrong"]),
        "Bo": (1, ["unanswered", "official"]),
    }


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("11/2/2026 9:00:00", "10/30/2026 23:00:00"),
        ("2/11/2026 9:00:00", "30/10/2026 23:00:00"),
        ("2026/11/20 10:00:00", "2026/11/20 9:12:45"),
        ("11/2/26 1:00:00 PM", "11/2/26 12:30:00 AM"),
        ("46328.5", "46328.25"),
    ],
)
def test_the_latest_row_counts_wherever_it_is(mark, later, earlier):
    rows = [["Timestamp", "name", "イ"], [later, "a", "poll()"], [earlier, "a", "peek()"]]
    assert mark(as_csv(rows)).status == 0


def test_the_blanks_of_a_task_folder(mark):
    rows = [
        ["name", "ア", "イ"],
        ["a", "high ≧ low", "middle+1"],
        ["b", "low ＜ high", "middle"],
        ["c", "low <", ""],
    ]
    report = mark(as_csv(rows), "--task", ROOT / "docs/tasks/binary-search", "--json").json
    assert verdicts(report) == {
        "a": (2, ["equivalent", "official"]),
        "b": (0, ["wrong", "wrong"]),
        "c": (0, ["unreadable", "unanswered"]),
    }
    assert report["commonest"][0]["counterexample"] == {
        "input": "search({1}, 1)",
        "official": "it returns 1",
        "candidate": "it returns -1",
    }


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"name,age\na,1", "no column of answers"),
        ("name,ア,空欄ア\na,1,2".encode(), "several columns"),
        (b"name,b\n", "no row"),
        (b"", "empty"),
        (b"PK\x03\x04", "neither"),
        (b'name,b\na,"x', "not CSV"),
    ],
)
def test_a_bad_sheet(mark, content, words):
    result = mark(content)
    assert (result.status, words in result.err) == (2, True)


def test_a_mistyped_number_takes_nobody_elses_mark(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("f.csv").write_text(
        "氏名,学籍番号,イ,エ\n江藤,24103,peek(),board_size\n藤田,24103,poll(),board_size\n", "utf-8"
    )
    Path("r.csv").write_text("氏名,学籍番号\n江藤,24103\n藤田,24104\n", "utf-8")
    rows = lab("check", "--responses", "f.csv", "--json").json["students"]
    assert ["Whose work is this?" in row["review"][0] for row in rows] == [True, True]
    data = lab(
        "check", "--responses", "f.csv", "--roster", "r.csv", "--gradebook", "g.csv", "--json"
    ).json
    assert [entry["name"] for entry in data["roster"]["ambiguous"]] == ["藤田 (24103)"]
    marks = [row[-1] for row in csv.reader(Path("g.csv").read_text("utf-8-sig").splitlines())]
    assert marks[1:] == ["1", ""]
