"""Syntax up to Python 3.14 is accepted, whichever Python runs the grader."""

from ..conftest import style
from .programs import TOTAL, changed, notebook, python_task

NEWER = {
    "quotes": 'def total(numbers):\n    d = {"n": sum(numbers)}\n    return int(f"{d["n"]}")\n',
    "backslash": 'def total(numbers):\n    return int(f"{"\\n".join([])}{sum(numbers)}")\n',
    "alias": "type Numbers = list[int]\ndef total(numbers: Numbers):\n    return sum(numbers)\n",
    "generic": "def total[T: (int, float)](numbers: list[T]) -> T:\n    return sum(numbers)\n",
    "template": 'def total(numbers):\n    return t"{sum(numbers)}".interpolations[0].value\n',
    "except": (
        "def total(numbers):\n    try:\n        return sum(numbers, 0j).imag[b'', ...]\n"
        "    except TypeError, KeyError:\n        return sum(numbers)\n"
    ),
    "groups": "try:\n    pass\nexcept* OSError:\n    pass\nclass Box[T]:\n    pass\n" + TOTAL,
}


def test_in_scripts_and_in_the_helper_cells_of_notebooks(grade, tmp_path):
    files = {f"{name}.py": source for name, source in NEWER.items()}
    for name, source in NEWER.items():
        helper = "%matplotlib inline\n" + source.replace("total", "helper")
        files[f"{name}_cell.ipynb"] = notebook(helper, TOTAL.replace("sum", "helper"))
    files["folder/answer.py"], files["folder/notes.py"] = NEWER["generic"], "def other(): pass\n"
    rows = grade(python_task(tmp_path), files)
    assert len(rows) == 2 * len(NEWER) + 1
    assert {name: row["score"] for name, row in rows.items()} == dict.fromkeys(rows, 100)


def test_in_the_teachers_solution(lab, grade, tmp_path):
    task = python_task(tmp_path, NEWER["quotes"].replace("total", "other") + NEWER["generic"])
    assert grade(task, {"a.py": TOTAL})["a"]["score"] == 100
    starter = lab("starter", task, "--output", tmp_path / "starter.py")
    assert starter.status == 0
    assert "def total(numbers):" in (tmp_path / "starter.py").read_text("utf-8")


def test_alignment_is_the_same_as_with_older_syntax(grade):
    old = style("exam_unused_slot")
    new = changed(
        old, "def solve_n_puzzle(", "def solve_n_puzzle[T](", "class Queue", "class Queue[T]"
    )
    rows = grade("exam", {"old.py": old, "new.py": new + "type Board = list[list[int]]\n"})
    assert rows["new"]["score"] == 100
    assert rows["new"]["checks"] == rows["old"]["checks"]


def test_a_slip_and_a_syntax_error_are_found_after_newer_syntax(grade, searching, tmp_path):
    files = {
        "slip.py": changed(NEWER["alias"], "return sum", "sum"),
        "colon.py": changed(NEWER["alias"], "Numbers):", "Numbers)"),
    }
    rows = grade(python_task(tmp_path), files)
    assert (rows["slip"]["slip"]["line"], rows["colon"]["slip"]["line"]) == (3, 2)
