"""`bfs-lab choose`, on questions of our own and on IPA's."""

import json

import pytest

from bfs_lab import api

TOTAL = """〔プログラム〕
○整数型: total(整数型: first, 整数型: last)
  整数型: i, sum ← 0
  for (i を first から last まで 1 ずつ増やす)
    if (i mod 2 が 0 と等しい) /*** β ***/
      sum ← sum ＋ i /*** α ***/
      sumを出力する // γ
    endif
  endfor
  return sum
"""
POWER = """〔プログラム〕
○整数型: power(整数型: x, 整数型: n)
  整数型: result ← ［ a ］
  while (n ＞ 0)
    result ← result × x
    n ← ［ b ］
  endwhile
  return result
"""
EXAMPLE = "関数 power を power(2, 3) として呼び出すと，戻り値は 8 となる。"
POWERS = "解答群\n\ta\tb\nア\t0\tn － 1\nイ\t1\tn － 1\nウ\t1\tn － 2\nエ\t1\tn\n"
DOUBLE = "○整数型: twice(整数型: n)\n  return ［　　］\n"


@pytest.fixture
def choose(lab):
    def run(*parts, options=()):
        result = lab("choose", "-", "--json", *options, stdin="\n".join(parts))
        assert result.status == 0, result.err
        return result.json

    return run


def verdicts(data):
    return [choice["verdict"] for choice in data["choices"].values()]


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("関数totalをtotal(1, 5)として呼び出すと，戻り値は ［　　］ である。", "6", "15"),
        ("total(1, 5) の戻り値は幾つか。", "6", "15"),
        ("total(1, 5)として呼び出す。このとき，戻り値はどれか。", "6", "15"),
        (
            "total(1, 5)の実行後，変数iとsumの値の組合せはどれか。",
            "i = 5, sum = 6",
            "i = 5, sum = 15",
        ),
        ("total(1, 5) の値として，適切なものはどれか。", "6", "15"),
        ("total(1, 5)を実行したときの戻り値として正しいものを選べ。", "6", "15"),
        ("total(1, 5) は【 】を返す。", "6", "15"),
        ("total(1, 5)として呼び出すと，戻り値は　　　　である。", "6", "15"),
        ("total(1, 100)として呼び出したと\nきの戻り値はどれか。", "2,550", "5,050"),
        ("関数totalに引数として1と5を与えると，□ が返る。", "6", "15"),
        ("引数lastが5，引数firstが3のとき，関数totalの戻り値は［空欄］になる。", "4", "0"),
        ("total(1, 7)を呼び出すと，［　］の順に出力される。", "2，6，12", "2，4，6"),
        ("total(1, 1)を呼び出したときの出力はどれか。", "何も出力されない", "0"),
        ("total(1, 7)を呼び出したとき，2番目に出力される値はどれか。", "6", "2"),
        ("total(1, 7)を呼び出したとき，最後に出力される値はどれか。", "12", "6"),
        ("total(1, 7)を呼び出したとき，出力される回数はどれか。", "3回", "7回"),
        ("total(1, 7)を呼び出すと，γ の行を2回目に実行したときの出力は“［　］”となる。", "6", "2"),
        ("total(1, 7)を呼び出すと，/*** α ***/ の行は［　］回実行される。", "3", "7"),
        ("total(1, 1)を呼び出すと，/*** α ***/ の行は［　］。", "実行されない", "1回実行される"),
        ("total(1, 7)を呼び出したとき，αの行は何回実行されるか。", "3", "7"),
        ("total(1, 7)を呼び出すと，βの行の条件式が真となる回数は［　］回である。", "3", "7"),
        (
            "total(1, 7)を呼び出すと，αの行を2回目に実行した直後の変数iの値は［　］である。",
            "4",
            "2",
        ),
        ("total(1, 7)の実行が終了したとき，変数sumの値は［　］である。", "12", "28"),
        ("total(1, 4)を呼び出すと，変数sumの値は［　］と変化する。", "0→2→6", "0→2→4"),
        ("関数totalをtotal(1, ［　］)として呼び出すと，戻り値は12となる。", "7", "8"),
        ("total(1, n)として呼び出したときの戻り値が12になる引数nの値はどれか。", "7", "8"),
    ],
)
def test_results_and_inputs(choose, sentence, right, wrong):
    data = choose("問1", sentence, TOTAL, "解答群", f"ア {wrong}", f"イ {right}")
    assert (data["answer"], verdicts(data)) == ("イ", ["refuted", "fits"])


@pytest.mark.parametrize(
    "sentence",
    [
        "total(1, 5)を呼び出すと，戻り値の2倍は［　］である。",
        "total(1, 5)を呼び出すと，戻り値は［　］ではない。",
        "total(1, 5)を呼び出すと，戻り値は［　］より小さい。",
        "total(1, 5)を呼び出すと，出力される値の合計は［　］である。",
        "total(1, 5)の戻り値として，誤っているものはどれか。",
        "αの行を削除してから，total(1, 5)を呼び出すと，戻り値は［　］である。",
        "αの行を「sum ← i」に変更する。total(1, 5)の戻り値はどれか。",
        "続けて total(1, 5)を呼び出すと，戻り値は［　］である。",
        "total(1, 5)を呼び出すと，δの行は［　］回実行される。",
    ],
)
def test_a_partly_understood_sentence_gives_no_answer(choose, sentence):
    assert choose(sentence, TOTAL, "ア 6　イ 0　ウ 12")["answer"] is None


@pytest.mark.parametrize(
    "group",
    [
        POWERS,
        "　　a　　b\nア　0　　n － 1\nイ　1　　n － 1\nウ　1　　n － 2",
        "解答群\na b\nア 0 n － 1\nイ 1 n － 1\nウ 1 n － 2",
        "解答群\n\tb\ta\nア\tn － 1\t0\nイ\tn － 1\t1\nウ\tn － 2\t1",
        "【選択肢】\nア a: 0 ／ b: n － 1\nイ a: 1 ／ b: n － 1\nウ a: 1 ／ b: n － 2",
        "| | a | b |\n|---|---|---|\n| ア | 0 | n - 1 |\n| イ | 1 | n - 1 |\n| ウ | 1 | n - 2 |",
        "(ア) 0, n - 1　(イ) 1, n - 1　(ウ) 1, n - 2\n\n© 2026 誰か",
        "解答群\nア\n0\nn - 1\nイ\n1\nn - 1\nウ\n1\nn - 2\n正解 ウ\n解説 アは誤り。",
        "- ア．a＝0，b＝n - 1\n- イ．a＝1，b＝n - 1\n- ウ．a＝1，b＝n - 2",
    ],
)
def test_layouts_of_the_choices(choose, group):
    data = choose(EXAMPLE, POWER, group)
    assert (data["answer"], data["survivors"]) == ("イ", ["イ"])


@pytest.mark.parametrize(
    ("parts", "answer"),
    [
        (
            [
                "```",
                DOUBLE,
                "```",
                "twice(4) は 8 を返す。空欄に入る式はどれか。",
                "ア n×n イ n＋n",
            ],
            "イ",
        ),
        (["例えば，引数として4を与えると8が返る。", DOUBLE, "A. n × n", "B. n ＋ n"], "B"),
        (["例: twice(4) = 8。", DOUBLE, "選択肢", "① n × n", "② n ＋ n"], "②"),
        (["例を表に示す。", "n\t戻り値", "2\t4", "4\t8", DOUBLE, "アn × n", "イn ＋ n"], "イ"),
    ],
)
def test_layouts_of_the_prose(choose, parts, answer):
    assert choose(*parts)["answer"] == answer


def test_a_choice_that_never_ends_is_refuted_by_its_length(choose):
    data = choose(EXAMPLE.replace("(2, 3)", "(1, 3)").replace("8", "1"), POWER, POWERS)
    assert "1,000 times" in data["choices"]["エ"]["evidence"][0]["text"]
    assert (data["answer"], data["survivors"]) == (None, ["イ", "ウ"])


def test_an_unreadable_choice_is_not_refuted(choose):
    data = choose("twice(4) は 8 を返す。", DOUBLE, "ア n＋n", "イ nをよしなに倍にした値", "ウ n")
    assert (data["answer"], verdicts(data)) == (None, ["fits", "cannot-run", "refuted"])


def test_undecided_shows_an_input_that_tells_the_remaining_choices_apart(choose):
    data = choose("twice(2) は 4 を返す。", DOUBLE, "ア n＋n", "イ n×n", "ウ n")
    n = int(data["parting"]["call"].removeprefix("twice(")[:-1])
    assert data["parting"]["results"] == {"ア": str(n + n), "イ": str(n * n)}
    assert data["answer"] is None


@pytest.mark.parametrize(
    "test", ["power(2, 3) ＝ 8", "power(2, 3) が 7 より大きい", "power(2, 3) = 2 × 4"]
)
def test_a_test_decides(choose, test):
    assert choose(POWER, POWERS)["answer"] is None
    assert choose(POWER, POWERS, options=["--test", test])["answer"] == "イ"


def test_an_example_of_a_bug_is_not_used_as_a_condition(choose):
    data = choose("不具合があり，twice(3) は 9 を返す。これを直したい。", DOUBLE, "ア n＋n イ n×n")
    assert data["answer"] is None
    assert "不具合" in data["notes"][0]


def test_a_program_without_arguments_is_refuted_by_a_fault_but_not_by_its_length(choose):
    data = choose(
        "配列の要素番号は1から始まる。\n整数型の配列: data ← {1, 2}\n整数型: i",
        "for (i を 1 から ［　］ まで 1 ずつ増やす)\n  data[1] ← data[1] ＋ i\nendfor",
        "ア 0　イ 1000000　ウ data[3]",
    )
    assert (data["answer"], verdicts(data)) == (None, ["untested", "cannot-run", "refuted"])


def test_a_test_may_hold_the_blank(choose):
    parts = "total(1, 5) の戻り値の2倍はどれか。", TOTAL, "ア 6 イ 12"
    assert choose(*parts, options=["--test", "total(1, 5) × 2 = [ ]"])["answer"] == "イ"


def test_the_key_explains_each_other_choice(choose):
    data = choose(
        "nは正の整数とする。", DOUBLE, "ア n×n", "イ n＋n", "ウ 2×n", options=["--key", "い"]
    )
    (evidence,) = data["choices"]["ア"]["evidence"]
    n = int(evidence["call"].removeprefix("twice(")[:-1])
    assert (evidence["actual"], evidence["expected"]) == (str(n * n), str(n + n))
    assert (data["answer"], verdicts(data)) == (None, ["refuted", "fits", "fits"])


def test_a_key_that_fails_the_example_is_not_used_as_the_reference(choose):
    data = choose(EXAMPLE, POWER, POWERS, options=["--key", "ア"])
    assert data["answer"] == "イ"
    assert "The key, ア, was not found" in data["notes"][0]


def test_two_functions_must_agree_on_what_the_prose_allows(choose):
    data = choose(
        "関数 slow と関数 fast は，同じ引数に対して同じ値を返す。引数 m は引数 n よりも大きい。",
        "○整数型: slow(整数型: n, 整数型: m)\n  整数型: i, count ← 0",
        "  for (i を n から m まで 1 ずつ増やす)\n    count ← count ＋ 1\n  endfor\n  return count",
        "○整数型: fast(整数型: n, 整数型: m)\n  return ［　］",
        "ア m － n　イ m － n ＋ 1　ウ m",
    )
    assert data["answer"] == "イ"


def test_the_base_the_division_and_a_global_come_from_the_prose(choose):
    parts = (
        "配列の要素番号は0から始まる。整数どうしの除算は小数点以下を切り捨てる。",
        "大域の配列 data には {7, 9} が格納されている。手続 show を呼び出したときの出力はどれか。",
        "大域: 整数型の配列: data\n○show()\n  data[1] ÷ 2 を出力する",
        "ア 3　イ 3.5　ウ 4　エ 4.5",
    )
    data = choose(*parts)
    assert (data["answer"], len(data["assumed"])) == ("ウ", 3)
    data = choose(*parts, options=["--base", "1", "--division", "real"])
    assert (data["answer"], str(data["assumed"]).count("overrides the prose")) == ("イ", 2)
    assert choose(*parts, options=["--set", "data={0, 6}"])["answer"] == "ア"


def test_classes_come_from_their_tables(choose):
    data = choose(
        "クラス Cell とクラス Pile の説明を示す。プログラムを実行すると，［　］と出力される。",
        "メンバ変数\t型\t説明\nlink\tCell\t次の要素\nitem\t整数型\t値\n",
        "コンストラクタ\t説明\nCell(整数型: v)\t引数 v でメンバ変数 item を初期化する。\n",
        "コンストラクタ 説明\nPile() 空のスタックを生成する。",
        "メソッド 戻り値 説明\npush(Cell: c) なし c を積む。\npop() Cell 最後に積んだ要素を返す。",
        "〔プログラム〕\nPile: p ← Pile()\np.push(Cell(1))\np.push(Cell(2))\np.pop().item を出力する",
        "ア 1　イ 2",
    )
    assert data["answer"] == "イ"
    assert data["assumed"] == ["class Cell(item, link)", "class Pile is a stack"]


def test_an_input_that_never_ends(choose):
    data = choose(
        "down(［　］)として呼び出すと，無限ループになる。",
        "○down(整数型: n)\n  while (n ≠ 0)\n    n ← n － 2\n  endwhile",
        "ア 2　イ 3　ウ 4",
    )
    assert data["answer"] == "イ"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (POWER, [], "no choices"),
        ("どれか。\nア 1\nイ 2", [], "no program"),
        (POWER + POWERS, ["--key", "ク"], "no choice 'ク' (choose from ア, イ, ウ, エ)"),
        (POWER + POWERS, ["--test", "powr(2, 3) = 8"], "Did you mean power?"),
        (POWER + "aに関する解答群\nア 0 イ 1\nbに関する解答群\nア n イ 0", [], "more than one"),
    ],
)
def test_bad_input(lab, text, options, message):
    result = lab("choose", "-", *options, stdin=text)
    assert result.status == 2
    assert message in result.err


def test_in_japanese(lab):
    result = lab("choose", "-", "--lang", "ja", stdin=EXAMPLE + "\n" + POWER + POWERS)
    assert "power(2, 3): 戻り値は 0 で、8 ではありません。" in result.out
    assert result.out.endswith("答え: イ\n")


def test_watch_can_stop_it():
    def stop(progress):
        raise TimeoutError(progress.text.en)

    with pytest.raises(TimeoutError, match="running the choices"):
        api.choose(EXAMPLE + "\n" + POWER + POWERS, watch=stop)


@pytest.mark.slow
def test_ipa_s_questions_get_their_keys_and_never_another_answer(sources, lab):
    papers = sources.parent / "papers"
    for entry in json.loads((papers / "questions.json").read_text("utf-8")):
        path, key = papers / "questions" / f"{entry['question']}.txt", entry["key"]
        alone = lab("choose", path, "--json").json
        assert alone["answer"] in ([key] if entry["decided_by"] == "its text" else [key, None]), (
            path
        )
        assert key in alone["survivors"], path
        if tests := [word for test in entry["tests"] for word in ("--test", test)]:
            assert lab("choose", path, "--json", *tests).json["answer"] == key, path
