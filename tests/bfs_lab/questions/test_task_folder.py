"""A task folder is read into a plain record, without the grader."""

from pathlib import Path

import pytest

from bfs_lab.pseudocode import Settings, Supplied
from bfs_lab.questions.task_folder import new_files, parse_without_cases, read_task_folder
from bfs_lab.text.errors import UserError

from ...processes import python

PROGRAM = "○整数型: f(整数型: n)\n  return ［ a ］\n"


def test_every_file_is_read(tmp_path):
    files = {
        "program.txt": PROGRAM,
        "task.txt": "lists = 1\nrepair_penalty: 50  # half\nｃｌａｓｓ ＝ Ｑ ＝ Queue",
        "answers.txt": "a: n ＋ 1",
        "cases.txt": "[basic] 30\nf(1)\nf(2)",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    folder = read_task_folder(str(tmp_path), pytest.fail)
    assert (folder.question.program.text, folder.question.key) == (PROGRAM, {"a": "n ＋ 1"})
    assert (folder.list_start, folder.weights) == (1, (30, 50))
    assert folder.question.settings.classes == {"Q": "queue"}
    [group] = folder.groups
    assert (group.title, group.weight, len(group.lines)) == ("basic", 30, 2)


def test_the_files_of_a_new_folder_give_back_its_settings_and_key():
    supplied = Supplied(["N = 5"], ["double(x) = 2 × x"], [])
    settings = Settings(0, "real", supplied, {"Q": "stack"}, ["Node(value, next)"])
    files = new_files(PROGRAM, False, settings, {"a": "n"})
    folder = parse_without_cases(Path("week3"), files, pytest.fail)
    assert (folder.question.settings, folder.question.key) == (settings, {"a": "n"})


@pytest.mark.parametrize("line", ["class = 列 = queue", "class = Q = heap", "colour = red", "base"])
def test_a_bad_setting_is_reported_with_its_line(line):
    with pytest.raises(UserError, match=r"task\.txt line 2: Cannot use"):
        parse_without_cases(Path("week3"), {"program.txt": PROGRAM, "task.txt": f"\n{line}"}, print)


def test_reading_a_folder_needs_neither_the_grader_nor_a_library():
    code = """import sys
from bfs_lab.questions.task_folder import read_task_folder
folder = read_task_folder("docs/tasks/binary-search", print)
print(folder.is_python, "bfs_lab.grader" in sys.modules)"""
    assert python("-S", "-c", code).stdout.split() == [b"False", b"False"]
