"""Questions in the manners of study sites: titles, other blanks, and matter given in the prose."""

import pytest

from bfs_lab import api
from bfs_lab.questions.stated_inputs import stated_rules

DOUBLE = "○整数型: f(整数型: n)\n  return n × 2\n"
OPEN = "○整数型: f(整数型: n)\n  return {}\n解答群\nア n ＋ 1\nイ n × 2"
FIRST = "○整数型: f(整数型の配列: a)\n  return a[2] × 2\n"
STACK = "整数型: x\npush(6)\npush(4)\nx ← pop()\nx ← pop()\n"
CHOICES = "解答群\nア 4\nイ 6"


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{title}\nf(3) の戻り値はどれか。\n{DOUBLE}{CHOICES}"
            for title in (
                "第7問（再帰）",
                "基本情報 科目B 対策問題 No.26\n難易度：★★☆",
                "## 問題3：2分探索",
                "■例題 繰り返しの基本",
                "配列で作る表",
            )
        ),
        *(
            f"次のプログラム中の{box}に入れる正しい答えを選べ。f(3) の戻り値は 6 である。\n{OPEN.format(blank)}"
            for box, blank in [
                ("　　　", "[　]"),
                (" ??? ", "???"),
                ("（ ① ）", "（ ① ）"),
                (" [ (1) ] ", "[ (1) ]"),
            ]
        ),
        f"次の記述中の ( a ) に入れる正しい答えを選べ。f(3) の戻り値は ( a ) である。\n{DOUBLE}{CHOICES}",
        f'次の記述中の　　　に入れる正しい答えを選べ。実行すると，"　　　"と出力される。\n整数型: x ← 6\nxを出力する\n{CHOICES}',
        f"配列 data に {{2, 3}} が格納されている。f(data) の戻り値はどれか。（要素番号は1から始まります）\n{FIRST}{CHOICES}",
        f"計算を行う関数 f を f(3) として呼び出すと，戻り値はどれか。\n{DOUBLE}{CHOICES}",
        f"push(v)：スタックに値 v を積む。空のスタックに対して次の擬似言語プログラムを実行したとき，変数 x の値はどれか。\n{STACK}{CHOICES}",
        f"戻り値が 6 になる呼出しはどれか。\n{DOUBLE}解答群\nア f(6)\nイ f(3)",
        f'関数 num は数字の文字列を整数に変換して返す。f(3) の戻り値はどれか。\n○整数型: f(整数型: n)\n  return n × num("2")\n{CHOICES}',
        "クラス Cell はメンバ変数 next（Cell型），val（整数型）をもち，コンストラクタ Cell(整数型: k) は val を k で，"
        f"next を未定義の値で初期化する。f(6) の戻り値はどれか。\n○整数型: f(整数型: n)\n  Cell: c ← 新しい Cell(n)\n  return c.val\n{CHOICES}",
        "f(3) の戻り値はどれか。\n○整数型: f(整数型: n)\n  整数型: s ← 0\n  for (整数型: i を 1 から n まで 1 ずつ増やす)\n"
        f"    s ← s ＋ i\n  endfor\n  return s\n{CHOICES}",
    ],
)
def test_it_is_decided(text):
    assert api.choose(text).answer == "イ"


@pytest.mark.parametrize(
    "opening",
    [
        "問1 引数は2倍して渡す\n",
        "問1 8ビット\n",
        "十の位で四捨五入\n",
        "引数は参照渡し\n",
        '"A" は 1 である。',
        "pop()：スタックの底の値を取り出す。",
    ],
)
def test_a_rule_that_looks_like_one_of_those_is_still_unread(opening):
    assert api.choose(f"{opening}f(3) の戻り値はどれか。\n{DOUBLE}{CHOICES}").answer is None


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("2 以上の c について，a[c] は 1 以上 c 未満である", "unread"),
        ("x の最上位ビットは 0 である", "unread"),
        ("x は y で割り切れる", "unread"),
        ("満杯のときに push を呼び出すことはない", "unread"),
        ("a は行数と列数が等しい", "square"),
        ("a に英小文字以外の文字が含まれることはない", "letters"),
        ("x と y は異なり，いずれも整数である", "distinct"),
    ],
)
def test_a_restriction_is_read_or_is_known_to_be_unread(sentence, kind):
    assert kind in [rule.kind for rule in stated_rules(sentence, ["x", "y"], ["a"])]


def test_a_named_array_is_not_copied_for_each_of_two_calls():
    prose = (
        "配列 data に {2, 3} が格納されている。f(data)，f(data) の順に呼び出すと，戻り値はどれか。"
    )
    program = "○整数型: f(整数型の配列: a)\n  a[2] ← a[2] × 2\n  return a[2]"
    assert api.choose(f"{prose}\n{program}\n{CHOICES}").answer is None


def test_a_worksheets_notice_below_the_program_is_not_code():
    text = (
        f"次の関数をPythonに書き直しなさい。\n〔プログラム〕\n{DOUBLE}\n提出期限：1月10日\n氏名：\n"
    )
    assert api.run(text, "f(3)").value == 6


@pytest.mark.parametrize(
    ("sentence", "least", "most"),
    [
        ("x は負でなく，y より大きくなることもない", (0, ""), (0, "y")),
        ("x は 1 バイトで表せる値（0 ～ 255）である", (0, ""), (255, "")),
        ("x には，0 から a の要素数より 1 小さい値までの整数だけが渡される", (0, ""), (-1, "a")),
        ("x は 12 を超えない非負の整数である", (0, ""), (12, "")),
    ],
)
def test_a_range_in_other_words(sentence, least, most):
    rules = stated_rules(sentence, ["x", "y"], ["a"])
    assert sorted((rule.kind, rule.amount[:2]) for rule in rules) == [
        ("least", least),
        ("most", most),
    ]
