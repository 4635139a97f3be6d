"""The prose of a question is read in many wordings, and never half read."""

import pytest

from bfs_lab import api
from bfs_lab.pseudocode import Settings
from bfs_lab.questions.choice_question import read_question
from bfs_lab.questions.layout import split_question

from .wordings import DECIDED, FACT, TWICE, UNDECIDED, question

DOUBLE = "○整数型: dbl(整数型: n)\n  return n × 2"
ASSIGN = "整数型: t ← 3\nt ← t × 2"
COUNT_DOWN = "○整数型: r(整数型: n)\n  if (n ＝ 0)\n    return 0\n  endif\n  return r(n － 1)"


@pytest.mark.parametrize("text", DECIDED, ids=range(len(DECIDED)))
def test_a_wording_is_decided(text):
    report = api.choose(text)
    assert report.answer == list(report.choices)[1]


@pytest.mark.parametrize("text", UNDECIDED, ids=range(len(UNDECIDED)))
def test_two_readings_or_unread_words_give_no_answer(text):
    assert api.choose(text).answer is None


@pytest.mark.parametrize(
    "text",
    [
        question("dbl(3)の返却値を求めよ。", DOUBLE, "6", "8"),
        question("次の処理を実行した後の変数 t の値はどれか。", ASSIGN, "6", "8"),
        question("プログラムを実行したとき，変数 t に格納される値を答えよ。", ASSIGN, "6", "8"),
        question(
            "r(5) を呼び出したとき，関数 r が呼び出される回数は何回か。", COUNT_DOWN, "6", "8"
        ),
        question(
            "関数 twice は引数を 2 倍する。例えば n が 3 のときは 6 を返す。例: 5 → 10",
            TWICE,
            "n × 2",
            "n ＋ 2",
        ),
        "○整数型: g(整数型: n)\n  return 〔 ア 〕 ＋ 〔 イ 〕\ng(3) の戻り値は 7 である。\n"
        "解答群\nア ア：n × 2　イ：1\nイ ア：n　イ：n\n",
    ],
    ids=range(6),
)
def test_questions_that_were_once_undecided(lab, text):
    assert lab("choose", "-", "--json", stdin=text).json["answer"] == "ア"


def test_a_count_with_two_readings_shows_both():
    report = api.choose(question("fact(4) の再帰呼出しの回数はどれか。", FACT, "3", "4"))
    assert "any of 3, 4" in report.choices["ア"].evidence[0].text.say("en")


def test_run_takes_its_data_from_the_prose(lab):
    text = (
        't="abc" の長さはどれか。\n整数型: n ← 0\nn ← tの文字数\nn を出力する\n解答群\nア 3\nイ 5\n'
    )
    assert lab("run", "-", stdin=text).out.strip() == "3"


def test_only_the_words_that_were_read_count_as_used():
    text = question("値を負にして読むが，fact(3) の戻り値はどれか。", FACT, "6", "110")
    prose = read_question(split_question(text), "", Settings()).prose
    assert [prose.unmarked(part) for part in prose.unused_parts(0)] == ["値を負にして読むが"]


def test_the_value_that_a_call_returns():
    assert api.choose(question("dbl(3) が返す値はどれか。", DOUBLE, "6", "8")).answer == "ア"
