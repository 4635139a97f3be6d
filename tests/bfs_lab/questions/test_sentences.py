"""`choose` accounts for every sentence, and names no answer while one is unread."""

import pytest

from bfs_lab import api

PROGRAM = "大域: 整数型: rate ← 2\n○整数型: scale(整数型: x)\n  return {}\n"
ASKING = "{}関数 scale を scale(3) として呼び出すと，戻り値は［　］である。\n{}解答群\nア 6\nイ 9\nウ 110\n"
FILLING = (
    "次のプログラム中の［　］に入れる正しい答えを，解答群の中から選べ。{}scale(3) の戻り値は 6 である。\n"
    "{}解答群\nア x × rate\nイ x － 1\n"
)
RULES = [
    "大域変数 rate に 3 を代入しておく。",
    "rate は 3 に変わっているものとする。",
    "先に大域変数 rate を 3 にしてから実行する。",
    "ここで，関数 scale の引数 x は参照渡しである。",
    "関数 scale は，引数を参照渡しで受け取り，結果を返す。",
    "関数 scale は，2 回目の呼出しから結果を 3 倍して返す。",
    "2 行目と 3 行目を入れ替えたとする。",
    "ここで，解答群の値は2進数で表す。",
    "戻り値は2進数で表す。",
    "演算子 × はべき乗を表す。",
    "ここで，× はべき乗を表す。",
    "整数は 2 ビットである。",
    "あふれた桁は捨てる。",
    "大文字と小文字は区別しない。",
    "ただし，掛け算は足し算に置き換えて考える。",
    "結果には 3 を足す。",
    "関数 scale には不具合がある。",
    "関数 scale は，rate を 3 として積を計算する。",
    "関数 scale は，値が 3 の rate を x に掛けた値を返す。",
    "大域変数 rate は，x より一つ大きい値を表す。",
    "大域変数 rate の初期値は 3 と見なす。",
    "注記 rate は 3 とする\n",
]
DESCRIPTIONS = [
    "関数 scale は，引数で与えられた整数を拡大した値を返す。",
    "関数 scale は，整数を受け取り，その倍数を求める関数である。",
    "これは，価格を換算するプログラムである。",
    "ここで，引数 x は正の整数とする。",
    "なお，x は 1 以上 100 以下の整数である。",
    "商品の値段に掛ける割合を税率という。",
    "ある店では，購入額に応じてポイントを付与している。",
    "ただし，オーバーフローは考慮しなくてよい。",
    "大域変数 rate の初期値は 2 である。",
    "【練習問題】今回は関数の練習です。落ち着いて解いてみましょう！",
    "関数 scale は，引数で与えた個数だけ記号を数えます。",
    "検査数字は，入力誤りを検出するために広く用いられている。",
    "配列の要素番号は 1 から始まることに注意してください。",
    "enqueue(x) は x を末尾に追加し，dequeue() は先頭の要素を取り出して返します。",
    "繰返し処理の理解を問う問題です。",
    "次のプログラムについて，設問に答えよ。",
]


def both_kinds(sentence):
    return [
        ASKING.format(sentence, PROGRAM.format("x × rate")),
        FILLING.format(sentence, PROGRAM.format("［　］")),
    ]


@pytest.mark.parametrize("rule", RULES, ids=range(len(RULES)))
def test_a_rule_that_was_not_read_leaves_the_question_undecided(rule):
    for text in both_kinds(rule):
        report = api.choose(text)
        assert report.answer is None
        assert [sentence.standing for sentence in report.sentences].count("unread") == 1


@pytest.mark.parametrize(
    "rule",
    [
        "関数 scale は，積を 4 で割った余りとして求める。",
        "関数 scale は，2 を超えた分を 5 に丸めて返す。",
        "関数 scale は，端数を捨てた値を返す。",
        "関数 scale は，呼出しの前に符号が反転される整数 x を受け取り，積を返す。",
        "関数 scale は，先頭を 0 番目と数える位置 x の値を返す。",
        "この計算機の 1 語は 16 桁である。",
    ],
)
def test_a_description_of_a_whole_program_cannot_add_to_it(rule):
    assert api.choose(both_kinds(rule)[0]).answer is None


@pytest.mark.parametrize(
    "requirement",
    [
        "各会員には，会員番号と呼ばれる整数が割り当てられている。",
        "ポイントとは，次の買物で使える金額のことをいい，購入額に応じて付く。",
        "定価の上限を千円とする。",
        "配列を作ってはならない。",
        "関数 scale には，引数として，三桁の整数だけが渡されるものとする。",
        "16 進数は，末尾に (16) を付けて表す。",
    ],
)
def test_background_and_requirements_leave_a_question_with_blanks_decided(requirement):
    assert api.choose(both_kinds(requirement)[1]).answer == "ア"


@pytest.mark.parametrize("description", DESCRIPTIONS, ids=range(len(DESCRIPTIONS)))
def test_a_description_changes_nothing(description):
    assert [api.choose(text).answer for text in both_kinds(description)] == ["ア", "ア"]


@pytest.mark.parametrize(
    "words", ["誤っているもの", "適切でないもの", "正しくない答え", "当てはまらない字句"]
)
def test_a_negated_question_is_not_answered(words):
    text = both_kinds("")[1].replace("正しい答え", words)
    assert api.choose(text).answer is None


def test_the_sentence_is_quoted_and_a_flag_waives_it(lab):
    text = both_kinds("今日は雨が降りそうだ。")[0]
    asked = lab("choose", "-", stdin=text)
    assert "Sentence 1: 今日は雨が降りそうだ" in asked.err
    assert "--harmless 1" in asked.err
    assert "ア [fits]" in asked.out
    assert lab("choose", "-", "--harmless", 1, "--json", stdin=text).json["answer"] == "ア"
    assert lab("choose", "-", "--harmless", 9, stdin=text).status == 2


@pytest.mark.parametrize("place", ["解答群\n", "ウ 110\n"])
def test_a_remark_beside_the_choices_counts(place):
    remark = "値は2進数で表す。\n" if place == "解答群\n" else "\n注記 値は2進数で表す。\n"
    assert api.choose(both_kinds("")[0].replace(place, place + remark)).answer is None


def test_run_says_which_sentence_it_left_out(lab):
    assert "代入しておく" in lab("run", "-", stdin=both_kinds(RULES[0])[0]).err


def test_a_choice_that_met_no_condition_is_untested():
    report = api.choose(
        "関数 down は，正の整数 n を受け取り，n から 1 までの和を返す。\n"
        "○整数型: down(整数型: n)\n  if (n ＝ 0)\n    return 0\n  endif\n  return n ＋ ［　　］\n"
        "解答群\nア down(n)\nイ down(n － 1)\nウ nosuch(n)\nエ 1 ÷ 0\n"
    )
    verdicts = [choice.verdict for choice in report.choices.values()]
    assert (report.answer, verdicts) == (
        None,
        ["cannot-run", "untested", "cannot-run", "cannot-run"],
    )


def test_readings_that_leave_different_choices_are_asked_about(lab):
    text = "gap(2, 5) の戻り値はどれか。\n○整数型: gap(整数型: a, 整数型: b)\n  return a と b の差\n解答群\nア 3\nイ －3\n"
    asked = lab("choose", "-", "--json", stdin=text)
    assert asked.json["answer"] is None
    assert "--reading difference=absolute" in lab("choose", "-", stdin=text).err
    assert api.choose(text, readings=["difference=absolute"]).answer == "ア"
    assert api.choose(text.replace("イ －3", "イ 7")).answer == "ア"


@pytest.mark.parametrize(
    "example",
    [
        "たとえば 3 を渡すと 6 が返ってきます。",
        "scale(3) と呼び出した場合は 6 が，scale(4) と呼び出した場合は 8 が，それぞれ得られる。",
        "初期状態から scale(1)，scale(2) の順に呼び出した後，scale(3) を呼び出すと，戻り値は 6 である。",
    ],
)
def test_an_example_in_other_words_decides(example):
    text = both_kinds("")[1].replace("scale(3) の戻り値は 6 である。", example)
    assert api.choose(text).answer == "ア"
