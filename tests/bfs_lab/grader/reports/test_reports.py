import csv
import json
import re
from xml.etree import ElementTree

import pytest

from ..conftest import STYLES, style
from ..uploading import write_folder, zipped

HOSTILE = "def checkio(move):\n    raise ValueError('<script>\\x1b[2J\\x00')\n"


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_every_report_keeps_users_text_as_text(lab, tmp_path, lang):
    files = {
        "=1+1.py": HOSTILE,
        "CON.py": "def (",
        "山田.py": style("knight_table"),
        "a.pdf": "",
        "A.pdf": "",
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    options = [
        argument
        for name in ("csv", "html", "junit", "feedback")
        for argument in (f"--{name}", tmp_path / name)
    ]
    result = lab("grade", "knight", tmp_path / "class.zip", "--lang", lang, *options)
    assert result.status == 1
    assert "\x1b" not in result.out
    assert result.out.splitlines()[5].split()[::2] == ["山田", "100/100", "-"]

    assert (tmp_path / "csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader((tmp_path / "csv").read_text("utf-8-sig").splitlines()))
    assert (rows[1][0], rows[5][:6]) == ("'=1+1", ["山田", "", "山田.py", "passed", "100", "100"])

    page = (tmp_path / "html").read_text("utf-8")
    assert ("<script>" in page, "&lt;script&gt;" in page) == (False, True)

    suites = ElementTree.parse(tmp_path / "junit").getroot()
    assert [(s.get("failures"), s.get("errors")) for s in suites] == [
        ("3", "0"),
        *[("0", "3")] * 3,
        ("0", "0"),
    ]

    names = {path.name for path in (tmp_path / "feedback").iterdir()}
    shapes = {re.sub("[0-9a-f]{8}", "#", name) for name in names}
    assert shapes == {"_1_1-#.txt", "CON-#.txt", "山田.txt", "A.#.txt", "a.#.txt"}
    assert "raise ValueError" in next(tmp_path.glob("feedback/_1_1-*.txt")).read_text("utf-8")


def test_gradescope(lab, tmp_path):
    result = lab(
        "grade", "knight", STYLES / "knight_t*.py", "--gradescope", tmp_path / "results.json"
    )
    report = json.loads((tmp_path / "results.json").read_text())
    assert "passed: 100/100" in result.out
    assert report["score"] == sum(test["score"] for test in report["tests"]) == 100


@pytest.mark.parametrize(
    "options",
    [
        ["--gradescope", "r.json"],
        ["--csv", "no/such/folder.csv"],
        ["--feedback", __file__],
        ["--timeout", "0"],
    ],
)
def test_bad_options_are_refused_before_any_work(lab, options):
    result = lab("grade", "knight", STYLES, *options)
    assert (result.status, result.out) == (2, "")


def test_columns_and_namesakes_have_names_of_their_own(lab, tmp_path):
    files = {f"Ann_{n}_assignsubmission_file/a.py": "" for n in (1, 2)}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    lab("grade", "exam", tmp_path / "class.zip", "--csv", tmp_path / "c", "--junit", tmp_path / "j")
    headings, *rows = csv.reader((tmp_path / "c").read_text("utf-8-sig").splitlines())
    assert len({*headings}) == len(headings) == len(rows[0])
    assert headings[21:23] == ["no-solution-message", "message"]  # where format 1 has them
    assert [suite.get("name") for suite in ElementTree.parse(tmp_path / "j").getroot()] == [
        "Ann (1)",
        "Ann (2)",
    ]


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_the_page_draws_boards_and_escapes_answers(lab, tmp_path, lang):
    (tmp_path / "f.csv").write_text("name,イ,エ\n<u>Ann\x1b,peek(),<s>\n", "utf-8")
    lab("check", "--responses", tmp_path / "f.csv", "--html", tmp_path / "m.html", "--lang", lang)
    page = (tmp_path / "m.html").read_text("utf-8")
    assert 'title="41/32"><span><i></i><i>1</i></span><span><i>3</i><i>2</i></span></span>' in page
    assert "&lt;u&gt;Ann\\x1b" in page and "&lt;s&gt;" in page
    assert not any(text in page for text in ("<u>", "<s>", "\x1b", "Text("))


@pytest.mark.parametrize(
    ("metadata", "name"),
    [
        (
            ":submitters:\n  - :name: 'O''Neil'\n  - :name: No\n  :output: !binary |-\n    /w==",
            "O'Neil, No",
        ),
        (':submitters:\n  - :name: "\\u5C71\\u7530"', "山田"),
        (":submitters: [", "submission_1"),
        (":submitters: 3", "submission_1"),
    ],
)
def test_gradescopes_metadata_is_read_as_yaml(grade, metadata, name):
    files = {
        "submission_metadata.yml": f"submission_1:\n  {metadata}\n",
        "submission_1/k.py": style("knight_table"),
    }
    assert [*grade("knight", files)] == [name]


def test_the_class_page_says_what_went_wrong_in_a_teachers_terms(lab, tmp_path, browser):
    program = '○greet(整数型: n)\n  "hello" を出力する\n  n を出力する'
    task = write_folder(
        tmp_path / "task", {"program.txt": program, "cases.txt": "greet(1)\ngreet(2)"}
    )
    wrong = "def greet(n):\n    print('hello')\n    print(n + 40)\n"
    work = write_folder(tmp_path / "class", {"ann.py": wrong, "ben.py": wrong})
    lab("grade", task, work, "--html", tmp_path / "marks.html")
    page = browser.new_page()
    page.goto((tmp_path / "marks.html").as_uri())
    expected, actual = (f'line 2 of the output is "{number}"' for number in (1, 41))
    cause = page.inner_text("table.class tr:has-text('ann') td:last-child")
    assert expected in cause and actual in cause
    assert page.locator("#mistakes td").all_inner_texts()[2:] == ["greet(1)", expected, actual]
    assert "\\n" not in page.inner_text("body")


def test_a_withheld_zero_does_not_lower_the_mean(lab, tmp_path):
    files = {"right.py": style("knight_table"), "wrong.py": HOSTILE, "unread.pdf": ""}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    lab("grade", "knight", tmp_path / "class.zip", "--html", tmp_path / "marks.html")
    assert "<b>50</b>mean" in (tmp_path / "marks.html").read_text("utf-8")
