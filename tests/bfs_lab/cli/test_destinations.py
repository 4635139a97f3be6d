"""No command replaces anything but its own earlier report."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bfs_lab.cli.output.destinations import partial_names

from ...processes import ROOT
from ..grader.conftest import style

STORED = ROOT / "tests/contract/stored/7c20ff1"


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        **{f"class/{name}.py": style("knight_table") for name in "ab"},
        "class/c.txt": "my essay",
        "p.txt": "1 を出力",
        "a": "b: poll()",
        "rubric.txt": "near = 1",
        "roster.csv": "student,id\n",
        "notes/a.txt": "my own notes on a",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")
    os.link("p.txt", "link.txt")


def folder_contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("grade knight --csv class/a.py class/b.py", "leave out the report's file name"),
        ("grade knight class --csv class/a.py", "program's name"),
        ("grade knight class --html class/c.txt", "not an earlier report"),
        ("grade knight class --csv roster.csv --feedback new", "not an earlier report"),
        ("grade knight class --feedback class", "holds submissions"),
        ("grade knight class/a.py --feedback class/", "holds submissions"),
        ("grade knight class --feedback notes", "not an earlier report"),
        ("grade knight class --feedback p.txt/sub", "not a folder"),
        ("grade knight class --rubric rubric.txt --junit rubric.txt", "an input"),
        ("grade knight class --csv r --html ./r", "same name"),
        ("grade knight class --csv r --feedback r", "same name"),
        ("grade knight class --csv r/a.txt --feedback r", "same name"),
        ("run p.txt --csv p.txt", "an input"),
        ("run p.txt --html link.txt", "an input"),
        ("run p.txt --csv r --html R", "same name"),
        ("run --csv p.txt a", "not an earlier report"),
        ("run p.txt --csv notes", "a folder"),
        ("trace exam --file a --csv a", "an input"),
        ("trace knight --html no/t.html", "does not exist"),
        ("tree --svg p.txt", "not an earlier report"),
        ("starter knight --output class/a.py", "--force"),
        ("starter knight --rubric --output rubric.txt", "--force"),
        ("starter knight --output class --force", "a folder"),
    ],
)
def test_refused_before_any_work(lab, line, cause):
    before = folder_contents()
    result = lab(*line.split())
    assert (result.status, result.out, folder_contents()) == (2, "", before)
    assert cause in result.err


@pytest.mark.parametrize(
    "line",
    [
        "grade knight class/a.py --csv out/c --html h --junit j --gradescope g --feedback out",
        "run p.txt --csv c --html h",
        "trace knight --csv c --html h",
        "tree --svg s",
        "starter knight --output k.py --force",
        f"trace knight --csv {os.devnull} --html {os.devnull}",
    ],
)
@pytest.mark.slow
def test_an_earlier_report_may_be_rewritten_in_either_language(lab, line):
    assert [lab(*line.split(), "--lang", lang).status for lang in ("ja", "en", "ja")] == [0] * 3


def test_an_unedited_starter_may_be_written_again(lab):
    assert [lab("starter", "knight", "--output", "k.py").status for _ in range(2)] == [0, 0]


def test_the_released_reports_may_be_rewritten(lab):
    shutil.copytree(STORED / "reports", "old")
    shutil.copy("old/feedback/ann.txt", "old/a.txt")
    line = "grade knight class/a.py --csv old/marks.csv --junit old/marks.xml --gradescope old/gradescope.json --feedback old"
    assert lab(*line.split()).status == 0
    assert "class/a.py" in Path("old/a.txt").read_text("utf-8").replace(os.sep, "/")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["grade knight class/a.py", "run p.txt", "trace knight"])
def test_other_reports_are_written_when_one_fails(lab, line):
    result = lab(*line.split(), "--csv", "/dev/full", "--html", "page", "--json")
    assert result.status == 2
    assert "No space left" in result.json["error"]
    assert len(result.json) > 3
    assert Path("page").read_text("utf-8").startswith("<!DOCTYPE html>")


@pytest.mark.parametrize("name", ["~$memo.txt", "~nobody-at-all.txt"])
def test_a_name_may_begin_with_a_tilde(lab, name):
    for line in ("run", "check --file", "grade knight"):
        result = lab(*line.split(), name)
        assert (result.status, name in result.err) == (2, True)
    Path(name).write_text("2 を出力", "utf-8")
    assert lab("run", name, "--csv", name + ".csv").out.startswith("2\n")
    assert Path(name + ".csv").exists()


@pytest.mark.skipif(not os.path.exists("/dev/stdin"), reason="needs /dev/stdin")
def test_a_file_on_stdin_is_an_input_too(tmp_path):
    program = tmp_path / "p.txt"
    program.write_text("1 を出力する", "utf-8")
    command = [sys.executable, "-m", "bfs_lab", "translate", "-", "--force", "--output", program]
    with program.open("rb") as stdin:
        done = subprocess.run(command, stdin=stdin, capture_output=True, cwd=ROOT)
    assert (done.returncode, program.read_text("utf-8")) == (2, "1 を出力する")


def test_the_partial_reports_of_one_run_share_a_number(tmp_path):
    (tmp_path / "m.partial.csv").touch()
    paths = partial_names([str(tmp_path / name) for name in ("m.csv", "m.html")])
    assert [path.name for path in paths.values()] == ["m.partial-2.csv", "m.partial-2.html"]
