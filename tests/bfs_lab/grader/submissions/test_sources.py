"""Choosing among one student's files, and laying them out to run."""

import pytest

from bfs_lab.grader.submissions import scratch
from bfs_lab.grader.submissions.programs import NoProgramError

from ..uploading import CODE, answer, notebook, programs, zipped

USER = "import moves\n" + CODE
EXPORT = '# -*- coding: utf-8 -*-\n"""k.ipynb"""\n\n!pip install x\n"""# Heading"""\n'


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({"a.py": CODE, "b.py": "# mine\ndef checkio( move ):\n\n\tpass"}, ["a.py"]),
        ({"k.py": EXPORT + CODE, "nb/k.ipynb": notebook("!pip install x", CODE)}, ["nb/k.ipynb"]),
        ({"k.py": "def f(:\n" + CODE, "k.ipynb": notebook("def f(:", CODE)}, ["k.ipynb"]),
        ({"a_old.py": answer(1), "k.py": answer(2), "k (1).py": answer(3)}, ["k (1).py", "k.py", "a_old.py"]),
        ({f"{n}.py": answer(n) for n in range(7)}, [f"{n}.py" for n in range(5)]),
        ({"k.py": CODE, "try.py": "from k import *\ncheckio('a1-b3')"}, ["k.py"]),
        ({"a/k.py": USER, "a/moves.py": "x = 1", "b/k.py": USER, "b/moves.py": "x = 2"}, ["a/k.py", "b/k.py"]),
        ({"主.py": "import 部品", "部品.py": "def 跳ぶ(): ...", "別.py": "x = 1"}, ["主.py", "別.py"]),
        ({"騎士.py": "def 跳ぶ(): ...", "pictures.zip": ""}, ["騎士.py"]),
        ({"k.py": CODE, "bad.py": b"\0", "bad.zip": ""}, ["k.py"]),
        ({"1.zip": zipped({"k.py": answer(1)}), "2.zip": zipped({"k.py": CODE})}, ["1.zip/k.py", "2.zip/k.py"]),
        ({"J. Smith": notebook(CODE), "notes.txt": "def checkio(move) is slow"}, ["J. Smith"]),
        ({"k.ipynb.txt": notebook(CODE)}, ["k.ipynb.txt"]),
        ({"k.txt": CODE}, ["k.txt"]),
        ({"n.ipynb": notebook("%%writefile k.py\n" + CODE, "!python k.py")}, ["n.ipynb/k.py"]),
    ],
)  # fmt: skip
def test_candidates(files, shown):
    assert [program.shown for program in programs(files)] == shown


@pytest.mark.parametrize(
    ("files", "review"),
    [
        ({"Knight.java": ""}, "not to be in Python (Knight.java)"),
        ({"w.zip": zipped({"src/k.c": "", "build.py": "x = 1"})}, "not to be in Python (k.c)"),
        ({"k.ipynb": notebook("x <- 1", kernelspec={"language": "R"})}, "not to be in Python"),
        ({"w.zip": "damaged"}, "does not open"),
        ({"w.7z": b"\0"}, "opened by hand"),
        ({"report.pdf": ""}, "opened by hand"),
        ({"k.ipynb": notebook(CODE)[:-9]}, "not a readable notebook"),
    ],
)
def test_work_that_cannot_be_judged_is_for_review(files, review):
    with pytest.raises(NoProgramError) as caught:
        programs(files)
    assert review in caught.value.review.en


@pytest.mark.parametrize("files", [{}, {"data.csv": ""}])
def test_no_work_is_not_for_review(files):
    with pytest.raises(NoProgramError, match=r"No \.py") as caught:
        programs(files)
    assert caught.value.review is None


def test_helpers_above_and_beside_under_their_first_names():
    files = {
        "w/x/app/k-2.py": USER,
        "w/x/app/moves-1.py": "old = 1",
        "w/x/app/moves-2.py": "new = 1",
        "w/x/src/p/__init__.py": "",
        "w/x/queue (1).py": "",
        "w/report.pdf": "",
    }
    (program,) = programs(files)
    assert next(iter(program.files)) == "app/__graded__.py"
    assert program.names == {
        "app/__graded__.py": "app/k-2.py",
        "app/k.py": "app/k-2.py",
        "app/moves.py": "app/moves-2.py",
        "src/p/__init__.py": "src/p/__init__.py",
        "queue.py": "queue (1).py",
    }
    assert program.place("app/moves.py", 1).en == "app/moves-2.py line 1: new = 1"
    assert program.cell_of(1) is None


def test_a_package_that_is_imported_by_name_keeps_its_folder():
    (program,) = programs({"src/p/k.py": "from p.moves import x\n" + CODE, "src/p/moves.py": ""})
    assert [*program.files] == ["p/__graded__.py", "p/k.py", "p/moves.py"]


def test_an_answer_called_random_does_not_hide_that_module():
    assert [*programs({"random.py": "import random\n" + CODE})[0].files] == ["__graded__.py"]


def test_data_has_safe_names_and_a_limit(monkeypatch):
    monkeypatch.setattr(scratch, "MAX_DATA_BYTES", 20)
    names = ["table-1.csv", "A.txt", "a.txt", "a.txt/b", "C:x", "nul.txt", "k.py/x", "d:/e.txt"]
    files = {"big.txt": "x" * 20, "k.py": CODE + "open('table.csv')"} | dict.fromkeys(names, "1")
    files["big.txt"] += "x"
    assert programs(files)[0].data == dict.fromkeys(
        ["table-1.csv", "table.csv", "A.txt", "d_/e.txt"], b"1"
    )


@pytest.mark.parametrize(
    ("declared", "encoding", "word"),
    [
        ("euc-jp", "euc-jp", "騎士"),
        ("latin-1", "latin-1", "é"),
        ("utf-8", "cp932", "表"),
        ("nonsense", "utf-8", "表"),
        ("hex", "utf-8", "表"),
    ],
)
def test_a_declared_encoding(declared, encoding, word):
    source = f"#!/bin/python\r\n# coding: {declared}\r\nword = '{word}'\r\n{CODE}"
    (program,) = programs({"k.py": source.encode(encoding)})
    names = {}
    exec(program.files["__graded__.py"].encode(), names)
    assert (names["word"], names["checkio"].__code__.co_firstlineno) == (word, 4)
