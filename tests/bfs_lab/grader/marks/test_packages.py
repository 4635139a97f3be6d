"""Work that needs more than the sandbox has. Small stand-ins take the place of the packages."""

import pytest

from bfs_lab.grader.sandbox.guest.plain_values import Converter
from bfs_lab.grader.task_folders.outcomes import python_text

from ....processes import python

DOUBLE, CASES = "def double(n):\n    return 2 * n\n", "double(1)\ndouble(4)"
NUMPY = """\
import itertools
rand = itertools.count().__next__
class array:
    def __init__(self, items): self.items = items
    def tolist(self): return self.items
    def __eq__(self, other): raise ValueError("ambiguous")
"""


@pytest.fixture
def with_numpy(tmp_path, monkeypatch):
    (tmp_path / "packages").mkdir()
    (tmp_path / "packages" / "numpy.py").write_text(NUMPY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"))


def test_a_database_file_is_not_graded_but_one_in_memory_is(grade, folder):
    files = {
        "file.py": "import sqlite3\n" + DOUBLE.replace("2", "(sqlite3.connect('a.db') and 2)"),
        "memory.py": "import sqlite3\n"
        + DOUBLE.replace("2", "(sqlite3.connect(':memory:') and 3)"),
        "shelf.py": "import shelve\n" + DOUBLE.replace("2", "shelve.open('a').get('k', 2)"),
    }
    rows = grade(folder(solution=DOUBLE, cases=CASES), files)
    assert [row["score"] for row in rows.values()] == [None, 0, None]
    assert "unable to open database" in rows["file"]["review"][0]


def test_what_only_a_real_computer_has_costs_no_marks(grade, folder):
    uses = [
        "pathlib.Path.home()",
        "getpass.getuser()",
        "os.getlogin()",
        "os.environ['HOME']",
        "signal.alarm(0)",
        "subprocess.run('true')",
        "zoneinfo.ZoneInfo('Asia/Tokyo')",
        "os.getlogn()",
    ]
    files = {
        f"s{number}.py": f"import {use.partition('.')[0]}\n"
        + DOUBLE.replace("return", f"{use}; return")
        for number, use in enumerate(uses)
    }
    rows = grade(folder(solution=DOUBLE, cases=CASES), files)
    assert [row["score"] for row in rows.values()] == [None] * 7 + [0]


def test_a_loop_may_end_through_a_packages_own_state(grade, folder, with_numpy):
    source = "import numpy\ndef double(n):\n    while numpy.rand() < 10**12:\n        pass\n"
    task = folder(solution=DOUBLE, cases="double(1)")
    row = grade(task, {"a.py": source}, "--trusted", "--call-timeout", 1)["a"]
    failure = row["checks"][0]["failure"]
    assert (row["status"], failure["hint"]) == ("timeout", None)


@pytest.mark.slow
def test_the_self_check_accepts_an_array(lab, folder, tmp_path, with_numpy):
    solution = "import numpy\ndef double(n):\n    return numpy.array([n, n])\n"
    task, starter = folder(solution=solution, cases=CASES), tmp_path / "packages" / "mine.py"
    assert lab("starter", task, "--trusted", "--output", starter).status == 0
    body = "return __import__('numpy').array([n, n])"
    starter.write_text(starter.read_text("utf-8").replace("raise NotImplementedError", body))
    assert python(starter).stdout.startswith(b"OK [1, 1]")


def test_a_series_is_described_by_its_labels_and_values():
    def column(*items):
        return type("Index", (), {"tolist": lambda self: [*items]})()

    members = {"__module__": "pandas", "index": column("a", "b"), "values": column(4, 2)}
    plain = Converter(0, True).convert(type("Series", (), members)())
    assert python_text(plain) == "<type='Series', index=['a', 'b'], values=[4, 2]>"


def test_a_file_in_a_moodle_folder_is_regraded_as_that_students_work(lab, folder, tmp_path):
    task, results = folder(solution=DOUBLE, cases=CASES), tmp_path / "results.json"
    (work := tmp_path / "class" / "Ann Lee_102_assignsubmission_file").mkdir(parents=True)
    (work / "main.py").write_text("import mine\n" + DOUBLE.replace("2", "mine.TWO"))
    (work / "mine.py").write_text("import iniconfig\nTWO = 2\n")
    assert lab("grade", task, work.parent, "--results", results).status == 1
    again = lab("grade", task, work / "main.py", "--results", results, "--trusted", "--json")
    assert [(row["student"], row["score"]) for row in again.json["submissions"]] == [
        ("Ann Lee", 100)
    ]
