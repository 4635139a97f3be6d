"""The verdicts, counterexamples and hints for answers to the R7 exam."""

import random
import re
from itertools import combinations, product

import pytest

from bfs_lab import api
from bfs_lab.exercises.ap_r7_q3.checking.answers import Answer
from bfs_lab.exercises.ap_r7_q3.checking.plugin import official_answer
from bfs_lab.exercises.ap_r7_q3.checking.search_history import WATCHED, difference_on, record_run
from bfs_lab.exercises.ap_r7_q3.figure7 import Figure7
from bfs_lab.exercises.ap_r7_q3.question import exam_question
from bfs_lab.judge.judge import Judge
from exam_ap_r7 import read_board
from exam_ap_r7.figure7 import BLANKS

from ....cross_check.referee import scramble

judge = Judge(exam_question()).answer


def entry(label, text, lang="en"):
    return api.check({label: text}).data(lang)["answers"][label]


@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        ("｛｛８，６，７｝，｛２，９，４｝，｛３，５，１｝｝", "official", ""),
        ("867/294/351", "official", ""),
        ("8,6,7/2,9,4/3,5,1", "official", ""),
        ("{8,6,7,2,9,4,3,5,1}", "wrong", "one flat row"),
        ("{{8,6,7,2,9,4,3,5,1}}", "wrong", "one flat row"),
        ("{8,6,7},{2,9,4},{3,5,1}", "wrong", "brackets"),
        ("{{8,6,7},{2,0,4},{3,5,1}}", "wrong", "empty cell is not written"),
        ("{{8,6,7},{2,□,4},{3,5,1}}", "wrong", "empty cell is not written"),
        ("867/2_4/351", "wrong", "empty cell is not written"),
        ("867/254/931", "wrong", "That board is ①"),
        ("867/254/391", "wrong", "That board is the root"),
        ("{8,9,7,2,6,4,3,5,1}", "wrong", "That board is ⑧"),
        ("823/695/741", "wrong", "rows and columns are swapped"),
    ],
)
def test_question_1(text, verdict, words):
    judged = entry("設問1", text)
    assert judged["verdict"] == verdict
    assert words in judged["reason"] + judged.get("hint", "")


@pytest.mark.parametrize(
    ("label", "text", "verdict"),
    [
        ("ア", "explore_queueが空", "equivalent"),
        ("ウ", "direction[i]の1番目の要素", "equivalent"),
        ("カ", "new_state.boardとgoal_boardが等しい", "equivalent"),
        ("ウ", "direction「i」「1」", "official"),
        ("ク", "add（new_state。board）。", "official"),
    ],
)
def test_japanese_wording_and_ime_punctuation(label, text, verdict):
    assert judge(label, text).verdict == verdict


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("ア", "explore-queue.isEmpty()"),
        ("ア", "explore queue.isempty()"),
        ("ア", "exploreーqueue、isEmpty()"),
        ("ア", "explore_queue.is_empty()"),
        ("イ", "po11()"),
        ("イ", "p0ll()"),
        ("ウ", "directoin[I][l]"),
        ("エ", "board.size"),
        ("エ", "boardSize"),
        ("カ", "checkgoal(new_state,board, goal board)"),
        ("カ", "check_goal(new-state.board, goalboard)"),
        ("キ", "ad(newstate)"),
        ("ク", "add(new_state,board)"),
        ("ク", "add(new_state_board)"),
    ],
)
def test_a_typing_mistake_gets_a_suggestion_and_no_hint(label, text):
    judged = entry(label, text)
    assert (judged["verdict"], judged["suggestion"]) == ("unreadable", BLANKS[label])
    assert "hint" not in judged


@pytest.mark.parametrize(("label", "text"), [("イ", "ぽｌｌ（）"), ("エ", "ぼあｒｄ＿しぜ")])
def test_an_ime_left_on(label, text):
    assert "IME" in entry(label, text)["reason"]


def test_a_message_quotes_only_what_was_typed():
    assert "begins with a method" in entry("イ", "取り出す")["reason"]


@pytest.mark.parametrize(
    ("label", "text", "words"),
    [
        ("エ", "3", "3×3 only"),
        ("エ", "directionの要素数", "4×4 only"),
        ("エ", "len(goal_board)", "の要素数"),
        ("エ", "board_size - 1", "largest row"),
        ("ア", "Queue.isEmpty()", "CLASS: VARIABLE"),
        ("ア", "check_listが空", "only grows"),
        ("ア", "not explore_queue.isEmpty()", "True and false are reversed"),
        ("ア", "explore_queueが空でない", "True and false are reversed"),
        ("イ", "pop()", "Only the methods"),
        ("ウ", "direction[1][i]", "indices are in the wrong order"),
        ("ウ", "direction[i, 2]", "The row and the column"),
        ("ウ", "direction[i-1][0]", "start at 1"),
        ("オ", "direction[i][0]", "start at 1"),
        ("オ", "direction[i]", "two indices"),
        ("カ", "checkSameBoard(new_state.board, check_list)", "line 37's job"),
        ("キ", "add(state)", "before the move"),
        ("オ", "-direction[i][2]", "sign is reversed"),
        ("カ", "checkGoal(new_state.board, start_state.board)", "second argument"),
        ("ク", "add(goal_board)", "never changes"),
        ("設問1", "{{8,6,7},{2,9,4},{3,9,1}}", "5 is missing"),
        ("設問1", "{{8,6,7},{2, ,4},{3,5,1}}", "writes the empty cell"),
        ("ク", "add(new_state)", "the array in it"),
    ],
)
def test_the_hint_is_chosen_by_the_error(label, text, words):
    judged = entry(label, text)
    assert judged["verdict"] == "wrong"
    assert words in judged["hint"]


def test_the_blanks_own_value_the_operands_and_the_effect(lab):
    shown = entry("ア", "check_list.isEmpty()")["counterexample"]
    values = [shown[side][0]["value"] for side in ("official_values", "candidate_values")]
    assert values == ["true", "false"]
    assert [fact["value"] for fact in shown["operands"]] == ["empty", "12 elements"]
    printed = lab("check", "ア=check_list.isEmpty()").out
    assert "【ア】 is true → the loop ends" in printed
    assert "      1  3\n      2  4\n" in printed
    assert not re.search(r"\d/\d", printed)


def test_a_wrong_type_names_both_types():
    reason = entry("ク", "add(new_state.space)", "ja")["reason"]
    assert "「整数型配列の配列」ですが、new_state.space は「整数型の配列」" in reason


def goal_test(cells):
    return " and ".join(f"new_state.board{cell}=goal_board{cell}" for cell in cells)


@pytest.mark.parametrize(
    "cells",
    [
        *combinations(["[1]", "[2]", "[board_size-1]", "[board_size]"], 2),
        ["[1]", "[2]", "[board_size]"],
        ["[1]", "[board_size-1]", "[board_size]"],
        ["[1]", "[board_size]", "[2][1]"],
    ],
)
def test_a_goal_test_that_skips_cells(cells):
    assert judge("カ", goal_test(cells)).difference.kind == "false-solution"


FAMILIES = [
    ["state", "new_state", "start_state", "BoardState(new_state)", "new_state.prev"],
    ["explore_queue", "check_list"],
    ["goal_board", "start_state.board", "new_state.board", "createGoal(3)"],
    ["board", "space", "prev.board"],
    ["poll", "peek", "isEmpty"],
    ["i", "1", "2", "0", "5-i"],
    ["board_size", "3", "4", "board_size+1", "board_size mod 5", "goal_board[1][board_size]"],
]


def mutants():
    for (label, text), family in product(BLANKS.items(), FAMILIES):
        for found, other in product(re.finditer(r"\w+", text), family):
            if found[0] in family and other != found[0]:
                yield label, text[: found.start()] + other + text[found.end() :]


def test_the_test_boards_detect_every_wrong_mutant():
    """What is called equivalent must also agree on boards that the judge never tries."""
    generator, official = random.Random(12), Figure7({}, WATCHED)
    starts = [
        read_board(" ".join(map(str, scramble(n, n, 4, generator)))) for n in (3, 3, 4, 4, 5, 5)
    ]
    runs, verdicts = [record_run(official, start) for start in starts], {}
    for label, text in mutants():
        verdicts[label, text] = judgement = judge(label, text)
        if judgement.is_right:
            program = Figure7({label: Answer(label, text)}, WATCHED)
            assert not any(difference_on(program, run) for run in runs), text
        elif difference := judgement.difference:
            assert difference.official != difference.candidate, text
    assert len(verdicts) > 40
    # A copy has the same board, and the goal's first row ends in N.
    assert {text for (_, text), judged in verdicts.items() if judged.is_right} == {
        "goal_board[1][board_size]",
        "checkGoal(BoardState(new_state).board, goal_board)",
        "add(BoardState(new_state).board)",
    }


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_the_commentary_says_what_running_shows(lang):
    for label, section in [*exam_question().notes.items()][1:]:
        text = section.text.say(lang)
        assert section.title.say(lang).startswith(label)
        assert f"`{official_answer(label)}`" in text.partition("\n")[0]
        usual = re.findall("(?m)^- `(.*?)`", text)
        assert {judge(label, wrong).verdict for wrong in usual} == {"wrong"}


def test_explain(lab):
    assert lab("explain", "D", "--lang", "ja").out.startswith("エ: 盤の端")
    assert "Common wrong" in lab("explain").out
    for flag, line in (
        ("--figure", "while (【ア】 が false と等しい)"),
        ("--python", "while 【ア】 == False:"),
    ):
        shown = lab("explain", flag).out
        assert line in shown and "checkSameBoard(整数型" in shown
    assert [*lab("explain", "q1", "--json").json["commentary"]] == ["設問1"]
    assert lab("explain", "ケ").status == 2
