"""Results that 8f43c09 saved open whole, and still take late work.

The folder `class` has overrides, comments, reasons to review, slips, copied work, a notebook and
late work, which changed under one override. The folders `form` and `task-form` are from
`check --responses`. The others are named for the built-in tasks.
"""

import csv
from pathlib import Path

import pytest

from .stored_files import assert_holds, enter_copy, read_json

BUILT_IN = ["exam", "hexagram", "hexagram-max", "knight"]
RESULTS = ["--results", "results.json"]
RECORDS = [*RESULTS, "--roster", "roster.csv", "--overrides", "overrides.csv"]
COMMANDS = {
    "class": ["grade", "binary-search", *RECORDS],
    "form": ["check", "--responses", "late.csv", *RECORDS],
    "task-form": ["check", "--responses", "late.csv", "--task", "../class/binary-search", *RESULTS],
    **{task: ["grade", task, *RESULTS] for task in BUILT_IN},
}


def saved_texts(data, language):
    """Yield each message in a results file. Once it is saved, a message is the teacher's data."""
    if isinstance(data, dict) and data.keys() == {"ja", "en"}:
        yield data[language]
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from saved_texts(part, language)


def assert_rows_hold(rows, earlier_rows, texts):
    """Assert that the first rows are the earlier ones, with their saved messages."""
    for row, earlier in zip(rows, earlier_rows, strict=False):
        # A row is made anew if the student sent nothing, or is in the form that was just read.
        is_made_anew = earlier["status"] == "not-graded" or earlier.get("answers")
        assert_holds(row, earlier, () if is_made_anew else texts)


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("folder", COMMANDS)
def test_what_was_saved_comes_out_again(lab, tmp_path, monkeypatch, folder, language):
    enter_copy("8f43c09", tmp_path, monkeypatch, folder)
    earlier = read_json(f"report.{language}.json")
    texts = set(saved_texts(read_json("results.json"), language))
    report = lab(*COMMANDS[folder], "--json", "--lang", language).json
    earlier.pop("copies", None)  # They are not saved, but looked for in each run.
    assert_holds(report, earlier)
    rows = "submissions" if "submissions" in earlier else "students"
    assert_rows_hold(report[rows], earlier[rows], texts)


@pytest.mark.slow
@pytest.mark.no_cover
@pytest.mark.parametrize("folder", ["class", *BUILT_IN])
def test_late_work_is_added_and_the_other_rows_stay(lab, tmp_path, monkeypatch, folder):
    """Late work is refused unless the task's cases and weights are known to be the saved ones."""
    enter_copy("8f43c09", tmp_path, monkeypatch, folder)
    earlier = read_json("report.en.json")["submissions"]
    texts = set(saved_texts(read_json("results.json"), "en"))
    Path("zoe.py").write_text("")
    command, task, *options = COMMANDS[folder]
    rubric = ["--rubric", f"../{task}_rubric.txt"] if task in BUILT_IN else []
    assert lab(command, task, "zoe.py", *options, *rubric).status == 1
    rows = {row["student"]: row for row in lab(*COMMANDS[folder], "--json").json["submissions"]}
    assert rows.keys() == {"zoe", *(row["student"] for row in earlier)}
    assert_rows_hold([rows[row["student"]] for row in earlier], earlier, texts)


@pytest.mark.slow
@pytest.mark.no_cover
def test_an_override_still_knows_the_work_that_it_was_given_for(lab, tmp_path, monkeypatch):
    """Without the saved results, only the `.seen.json` can tell whose work has changed."""
    enter_copy("8f43c09", tmp_path, monkeypatch, "class")
    Path("results.json").unlink()
    downloads = ["download.zip", "late.zip"]
    done = lab("grade", "binary-search", *downloads, *RECORDS, "--call-timeout", 0.3, "--json")
    rows = [row for row in done.json["submissions"] if row["override"]]
    assert len(rows) == 5
    assert [row["student"] for row in rows if row["override"]["work_changed"]] == ["Ann O'Neil"]


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_csv_keeps_its_columns_and_its_values(lab, tmp_path, monkeypatch, language):
    enter_copy("8f43c09", tmp_path, monkeypatch, "class")
    path = Path(f"reports.{language}/marks.csv")

    def table():
        """Return the rows. Of the two columns of messages, keep only whether a cell is filled."""
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
        cells = [[bool(text) if n in (11, 13) else text for n, text in enumerate(r)] for r in rows]
        return header if language == "en" else len(header), cells

    earlier = table()
    assert lab(*COMMANDS["class"], "--csv", path, "--lang", language).status == 1
    assert table() == earlier


def test_the_page_shows_the_saved_code_and_comments(lab, tmp_path, monkeypatch):
    enter_copy("8f43c09", tmp_path, monkeypatch, "class")
    lab("grade", "binary-search", *RESULTS, "--html", "marks.html")
    page = Path("marks.html").read_text("utf-8")
    for text in ("mannaka", "課題.ipynb", "よくできました", "&lt;b&gt;注意", "Bob &lt;b&gt;Lee"):
        assert text in page
