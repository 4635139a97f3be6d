"""The exam's plug-in and the plain interpreter accept the same answers of the corpus."""

import json
from dataclasses import replace
from itertools import permutations

import pytest

import exam_ap_r7 as exam
from bfs_lab.exercises.ap_r7_q3.library import exam_library
from bfs_lab.exercises.ap_r7_q3.question import exam_question
from bfs_lab.judge.judge import Judge
from bfs_lab.pseudocode import Source
from bfs_lab.pseudocode.library import Function
from bfs_lab.questions.answer_sheets.sheet import read_arguments
from exam_ap_r7.array import board_of, rows_of

from ...processes import ROOT

BOARDS = [[cells[:2], cells[2:]] for cells in permutations(range(1, 5))][1:]
BOARDS += [
    [*map(list, exam.read_board(text))]
    for text in ("123/456/798", "123/495/786", "123/956/478", "193/425/786", "152/943/786")
]
BOARDS += [[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 16, 11], [13, 14, 15, 12]]]
PLAY = """
90: ○文字列型: play(整数型: n)
91:   solveNPuzzle(begin(n))
92:   return course()
"""


def plain_question():
    """Figure 7 with no plug-in. `course` returns each board that was looked up or printed."""
    start, course = [], []

    def begin(number):
        start[:], course[:] = [BOARDS[number - 1]], []
        return len(start[0])

    def print_result(state):
        while state:
            course.append(str(rows_of(state.board)))
            state = getattr(state, "prev", None)

    library = exam_library(lambda size: board_of(start.pop()), print_result, 5)
    look_up = library.functions["checkSameBoard"]

    def noting(board, boards):
        course.append(str(rows_of(board)))
        return look_up.call(board, boards)

    library.functions |= {
        "begin": Function.of(begin),
        "course": Function.of(lambda: " ".join(course)),
        "checkSameBoard": replace(look_up, call=noting),
    }
    cases = [f"play({number})" for number in range(1, len(BOARDS) + 1)]
    question = exam_question().picking({"array-assignment": "copied", "and-or": "stops"})
    program = Source(question.program.text + PLAY)
    allowed = [f"n ≧ 1 and n ≦ {len(BOARDS)}"]
    return replace(
        question, program=program, plugin=None, library=library, cases=cases, allowed=allowed
    )


@pytest.mark.slow
def test_both_paths_accept_the_same_answers():
    lines = (ROOT / "tests/corpus/data/exam_answers.jsonl").read_text("utf-8").splitlines()
    sheets = (read_arguments(json.loads(line)["answers"]) for line in lines)
    literal, plain = Judge(exam_question()), Judge(plain_question())
    answers = {
        pair for sheet in sheets for pair in sheet.items() if pair[0] in plain.question.blanks
    }
    verdicts = {
        pair: [judge.answer(*pair) for judge in (literal, plain)] for pair in sorted(answers)
    }
    assert len(answers) > 70
    assert {
        pair: (a.verdict, b.verdict)
        for pair, (a, b) in verdicts.items()
        if a.is_right != b.is_right
    } == {("エ", "len(goal_board)"): ("wrong", "equivalent")}  # The exam offers no built-ins.
