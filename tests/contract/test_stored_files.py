"""Answer files, rubrics, reports, tables and task folders of earlier commits still open."""

import gzip
import re
import zipfile
from pathlib import Path

import pytest

from ..bfs_lab.grader.classroom.importers import moodle_grades
from .stored_files import STORED, assert_holds, enter_copy, read_json

COMMITS = ["7c20ff1", "8f43c09"]


def test_an_answer_file_is_read_whole(lab):
    done = lab("check", "--file", STORED / "7c20ff1" / "answers.txt", "--json")
    assert_holds(done.json, read_json(STORED / "7c20ff1" / "check.json"))
    assert (done.status, done.err) == (1, "")


@pytest.mark.slow
@pytest.mark.no_cover
@pytest.mark.parametrize(
    ("commit", "task"),
    [("7c20ff1", "exam"), ("7c20ff1", "hexagram"), ("7c20ff1", "knight"), ("8f43c09", "exam")],
)
def test_a_rubric_keeps_its_weights(lab, tmp_path, commit, task):
    """One weight is changed first, as a teacher would, so that the defaults cannot pass."""
    text = (STORED / commit / f"{task}_rubric.txt").read_text("utf-8")
    text = re.sub(r"(?m)^(shortest|far) = \d+", r"\1 = 77", text)
    (tmp_path / "rubric.txt").write_text(text, "utf-8")
    (tmp_path / "ann.py").write_text("")
    done = lab("grade", task, tmp_path / "ann.py", "--rubric", tmp_path / "rubric.txt", "--json")
    (row,) = done.json["submissions"]
    weights = {check["name"]: check["max_score"] for check in row["checks"] if check["max_score"]}
    stored = re.findall(r"(?m)^(?!format|repair-penalty)([\w-]+) = (\d+)", text)
    assert weights == {name: int(weight) for name, weight in stored}


@pytest.mark.slow
@pytest.mark.no_cover
def test_the_json_of_marks_keeps_what_it_had(lab, tmp_path, monkeypatch):
    enter_copy("7c20ff1", tmp_path, monkeypatch)
    earlier = read_json("grade.json")
    for check in earlier["submissions"][1]["checks"]:
        del check["failure"]["hint"]  # That commit guessed at causes. A hint now needs evidence.
    assert_holds(lab("grade", "knight", "class.zip", "--json").json, earlier)


@pytest.mark.slow
@pytest.mark.no_cover
@pytest.mark.parametrize("commit", COMMITS)
def test_an_earlier_report_is_recognised_and_replaced(lab, tmp_path, monkeypatch, commit):
    """A report replaces no file but an earlier report of the same kind."""
    enter_copy(commit, tmp_path, monkeypatch, "reports")
    earlier = {path: path.read_bytes() for path in Path().rglob("*.*")}
    Path("ann.py").write_text("")
    for line, status in [
        (
            "grade knight ann.py --csv marks.csv --junit marks.xml --html marks.html"
            " --gradescope gradescope.json --feedback feedback",
            1,
        ),
        ("trace knight a1-b3 --csv trace.csv --html trace.html", 0),
        ("tree --start 12/43 --svg tree.svg", 0),
    ]:
        assert lab(*line.split()).status == status
    assert [path for path, content in earlier.items() if path.read_bytes() == content] == []


@pytest.mark.slow
@pytest.mark.no_cover
def test_a_solver_table_is_used_as_it_is(lab, cache_folder):
    (packed,) = (STORED / "7c20ff1").glob("*.bfs-table.gz")
    cache_folder.mkdir()
    table = cache_folder / packed.stem
    table.write_bytes(gzip.decompress(packed.read_bytes()))
    written = table.stat()
    listed = {"file": table.name, "bytes": written.st_size, "valid": True}
    assert lab("tables", "--json").json["tables"] == [listed]
    assert lab("solve", "sliding", "0 3 2 1/8 7 6 5/4 11 10 9", "--json").json["moves"] == 53
    # The search built the tables that go with this one, and did not build this one again.
    assert len(lab("tables", "--json").json["tables"]) == 4
    assert table.stat().st_mtime_ns == written.st_mtime_ns


@pytest.mark.slow
@pytest.mark.no_cover
@pytest.mark.parametrize("task", ["every-setting", "python"])
def test_a_task_folder_means_what_it_did(lab, tmp_path, monkeypatch, task):
    enter_copy("8f43c09", tmp_path, monkeypatch, "tasks")
    earlier = read_json(f"{task}.json")
    earlier["unreached"] = earlier["unreached"] or []  # It was not measured for Python.
    assert_holds(lab("task", task, "--json").json, earlier)
    marks = lab("grade", task, f"{task}.zip", "--json").json
    earlier_marks = read_json(f"{task}.marks.json")
    earlier_marks["task_check"]["unreached"] = earlier["unreached"]
    assert_holds(marks, earlier_marks)


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_files_for_a_platform_keep_their_contents(lab, tmp_path, monkeypatch, language):
    enter_copy("8f43c09", tmp_path, monkeypatch, f"class/reports.{language}")

    def contents():
        with zipfile.ZipFile("feedback.zip") as feedback:
            numbers = [name.split("_")[1] for name in feedback.namelist()]
        return moodle_grades(Path("gradebook.csv").read_bytes(), 10), numbers

    earlier = contents()
    Path("gradebook.csv").unlink()  # It has no receipt, so it may hold a teacher's own marks.
    line = (
        "grade ../binary-search --results ../results.json --roster ../roster.csv"
        " --gradebook gradebook.csv --feedback feedback.zip --junit marks.xml --html marks.html"
    )
    assert lab(*line.split(), "--lang", language).status == 1
    assert contents() == earlier
