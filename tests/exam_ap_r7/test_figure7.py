import inspect
import random
import re

from exam_ap_r7 import solveNPuzzle
from exam_ap_r7.figure7 import BLANKS

LINES = inspect.getsource(solveNPuzzle).splitlines()


def test_every_line_carries_its_number_in_order():
    assert [int(re.search(r"# (\d+)", line)[1]) for line in LINES] == list(range(1, 46))


def test_no_index_is_shifted():
    assert not any("- 1" in line for line in LINES)


def test_each_marked_line_holds_its_answer_once():
    marks = [(label, line) for line in LINES for label in re.findall("【(.)】", line)]
    assert "".join(label for label, _ in marks) == "アイウウエオオエウオカキク"
    assert all(line.count(BLANKS[label]) == 1 for label, line in marks)


def test_marks_stand_where_the_paper_has_its_blanks(sources):
    paper = (sources / "figure7.txt").read_text("utf-8")
    for number in range(11, 44):
        text = re.search(rf"^{number}: (.*)", paper, re.MULTILINE)[1]
        assert re.findall("[アイウエオカキク]", text) == re.findall("【(.)】", LINES[number - 1])


def test_it_runs_as_imported(capsys):
    random.seed(3)
    assert solveNPuzzle(2) is None
    assert re.search("移動回数: [1-6]|移動方法がありません", capsys.readouterr().out)
