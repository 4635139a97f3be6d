"""A sentence that changes the answer is either read, or leaves the question undecided."""

import pytest

from bfs_lab import api

PAIR = """f({5, 6, 7}) として呼び出すと，戻り値は［　］となる。
〔プログラム〕
○整数型: f(整数型の配列: a)
  return (a[1] ＋ a[2]) ÷ 2 × 2  // α
解答群
ア 10　イ 12　ウ 14
"""


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("配列の要素番号は1から始まる。", "ア"),
        ("配列の先頭の要素番号は0とする。", "イ"),
        ("配列の先頭の要素は a[0] である。", "イ"),
        ("配列は0オリジンとする。", "イ"),
        ("配列のインデックスは0始まりとする。", "イ"),
        ("配列の要素は0番目から数える。", "イ"),
        ("配列はC言語と同じように数える。", None),
        ("配列の要素番号は1から始まる。除算の結果の小数点以下は切り上げる。", None),
    ],
)
def test_the_base_and_the_rounding(sentence, answer):
    assert api.choose(sentence + PAIR, division="integer").answer == answer


def test_examples_that_share_one_verb():
    question = """例えば，f(2) は 4 を，f(3) は 9 を返す。
○整数型: f(整数型: n)
  return ［　］
解答群
ア n × 2　イ n × n　ウ n × 3"""
    assert api.choose(question).answer == "イ"


def test_a_comment_is_translated_once():
    assert api.translate(PAIR, division="integer").text.en.count("α") == 1


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("整数どうしの除算は小数点以下を切り捨てる。", "ア"),
        ("演算子 ÷ は商を求める。", "ア"),
        ("割り算では，小数点以下を切り捨てる。", "ア"),
        ("除算の結果は整数とする。", "ア"),
        ("除算は実数として計算する。", "イ"),
        ("除算の結果は切り捨てない。", "イ"),
    ],
)
def test_the_rule_for_division(sentence, answer):
    question = f"""f(7) の戻り値はどれか。{sentence}
〔プログラム〕
○実数型: f(整数型: n)
  return n ÷ 2 × 2
解答群
ア 6　イ 7　ウ 8
"""
    assert api.choose(question).answer == answer
