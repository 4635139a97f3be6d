import subprocess
import sys

import pytest

from bfs_lab import api

QUESTION = """\
次の記述中の［　　］に入れる正しい答えを，解答群の中から選べ。
{}

〔プログラム〕
{}

解答群
{}
"""
THIRDS = "○実数型: f(実数型: x)\n  return x ÷ 3"


def answer(*parts):
    return api.choose(QUESTION.format(*parts)).data("en")["answer"]


@pytest.mark.parametrize("rule", ["小数第 3 位を四捨五入して", "四捨五入して小数第 2 位まで"])
@pytest.mark.parametrize(("last", "expected"), [("0.67", "ウ"), ("0.7", None)])
def test_values_are_rounded_where_the_prose_says(rule, last, expected):
    prose = f"f(2) として呼び出すと，戻り値は［　　］となる。ここで，戻り値は{rule}示す。"
    assert answer(prose, THIRDS, f"ア 0.66 イ 1 ウ {last}") == expected


def test_a_function_that_is_to_round_must_do_so_itself():
    prose = "関数 f は，x を 3 で割って四捨五入した値を返す。例えば，f(2) の戻り値は 1 である。"
    program = "○実数型: f(実数型: x)\n  return ［　　］"
    assert answer(prose, program, "ア x ÷ 3\nイ (x ÷ 3 ＋ 0.5)の整数部分") == "イ"


@pytest.mark.parametrize(("size", "expected"), [("大きい", "イ"), ("小さい", "ア")])
def test_either_end_of_a_priority_queue(size, expected):
    prose = f"""クラス P を用いる。値が{size}ほど優先度が高い。f を呼び出すと，出力は［　　］となる。

コンストラクタ 説明
P() 空の優先度付きキューを生成する。
メソッド 戻り値 説明
enqueue(文字列型: s, 整数型: prio) なし s を優先度 prio で追加する。
dequeue() 文字列型 最も優先度の高い要素を取り出して返す。"""
    program = '○f()\n  P: p ← P()\n  p.enqueue("A", 1)\n  p.enqueue("B", 2)\n  p.dequeue() を出力'
    assert answer(prose, program, "ア “A”\nイ “B”") == expected


@pytest.mark.parametrize(("base", "part"), [(0, "{6, 7}"), (1, "{5, 6}")])
def test_run_and_translation_agree_on_these_phrases(base, part, lab):
    program = """整数型の配列: a ← {5, 6, 7}
MaxPriorityQueue: q ← MaxPriorityQueue()
q.add(1)
q.add(9)
aの要素番号1から2までの要素 を出力する
q.poll() を出力する
if (15 が 3 と 5 の両方で割り切れる)
  1 を出力する
endif
"""
    python = lab("translate", "-", "--base", base, stdin=program).out
    translated = subprocess.check_output([sys.executable, "-X", "utf8", "-c", python], text=True)
    assert translated == lab("run", "-", "--base", base, stdin=program).out == f"{part}\n9\n1\n"
