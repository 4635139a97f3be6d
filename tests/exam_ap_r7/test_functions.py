import random

import pytest

import exam_ap_r7 as exam
from exam_ap_r7 import Array
from exam_ap_r7.array import board_of, rows_of


def test_create_goal():
    assert exam.createGoal(3) == Array(Array(1, 2, 3), Array(4, 5, 6), Array(7, 8, 9))


def test_create_start_makes_every_board_but_the_goal_and_prints_it(capsys):
    random.seed(1)
    boards = {rows_of(exam.createStart(2)) for _ in range(400)}
    assert len(boards) == 23
    assert ((1, 2), (3, 4)) not in boards
    assert capsys.readouterr().out.count("開始時点の盤面") == 400


def test_create_start_refuses_a_size_with_no_start():
    with pytest.raises(ValueError, match="2 以上"):
        exam.createStart(1)


def test_get_space():
    assert exam.getSpace(board_of([[8, 6, 7], [2, 5, 4], [3, 9, 1]])) == Array(3, 2)
    with pytest.raises(ValueError, match="空白マス"):
        exam.getSpace(board_of([[1, 2], [3, 0]]))


def test_check_goal_and_check_same_board_compare_values():
    other, boards = board_of([[1, 2], [4, 3]]), exam.List()
    boards.add(exam.createGoal(2))
    assert exam.checkGoal(exam.createGoal(2), exam.createGoal(2))
    assert not exam.checkGoal(other, exam.createGoal(2))
    assert exam.checkSameBoard(exam.createGoal(2), boards)
    assert not exam.checkSameBoard(other, boards)


def test_print_result(command):
    assert command("exam_ap_r7", "--start", "12/43").out == (
        "開始時点の盤面\n 1 2\n _ 3\n\n1回目: 駒 3 を移動\n 1 2\n 3 _\n\n"
        "動かした駒: 3\n移動回数: 1\n"
    )
