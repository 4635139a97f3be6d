"""Every input that is tried keeps to what the statement, the examples and the teacher say."""

from itertools import islice, pairwise

import pytest

from bfs_lab.api import UserError
from bfs_lab.api.studied import judge_for

from .questions import folder_of

ARRAY, NUMBERS = "整数型の配列: a", "整数型: n, 整数型: k"
TABLE, TWO = "整数型の二次元配列: t", "整数型の配列: a, 整数型の配列: b"


def tried(tmp_path, statement, parameters, case="", settings=""):
    """Return the arguments of the first inputs that are surely allowed."""
    program = f"関数 f は値を返す。{statement}\n〔プログラム〕\n○整数型: f({parameters})\n  return 【ア】\n"
    search = judge_for(folder_of(tmp_path, program, "ア 0", case, settings)).search
    samples = islice(search.samples(), 150)
    return [sample.input.calls[0].values.values() for sample in samples]


def columns(t):
    return tuple(zip(*t, strict=True))


@pytest.mark.parametrize(
    ("statement", "parameters", "case", "holds"),
    [
        ("配列 a は昇順に整列されている。", ARRAY, "", lambda a: [*a] == sorted(a)),
        ("a は大きい順に並んでいる。", ARRAY, "", lambda a: [*a] == sorted(a)[::-1]),
        ("a に同じ値は含まれない。", ARRAY, "", lambda a: len({*a}) == len(a)),
        ("a の各要素は 0 又は 1 である。", ARRAY, "", lambda a: {*a} <= {0, 1}),
        ("a には，得点（0 点以上 10 点以下）が入る。", ARRAY, "", lambda a: {*a} <= {*range(11)}),
        ("a の要素数は 3 以上 5 以下である。", ARRAY, "", lambda a: 3 <= len(a) <= 5),
        ("候補は 2 人以上あり，a に入る。", ARRAY, "", lambda a: len(a) >= 2),
        ("a は 10 進数の各桁をもつ。", ARRAY, "f({3, 9})", lambda a: max(a) <= 9),
        (
            "長さ m の配列 a には，1 から m までの番号が一つずつ入っている。",
            ARRAY,
            "f({2, 1})",
            lambda a: sorted(a) == [*range(1, len(a) + 1)],
        ),
        (
            "ヒープである配列 a を受け取る。",
            ARRAY,
            "f({9, 4, 7, 1})",
            lambda a: all(a[i] <= a[(i - 1) // 2] for i in range(1, len(a))),
        ),
        ("n（3 以上 7 未満）を超えないようにする。", NUMBERS, "", lambda n, k: 3 <= n < 7),
        ("n は高々 1 桁の整数である。", NUMBERS, "", lambda n, k: n <= 9),
        ("a の先頭の要素は必ず 1 である。", ARRAY, "", lambda a: a[0] == 1),
        (
            "a の要素数が k を超えることはない。",
            f"{ARRAY}, 整数型: k",
            "",
            lambda a, k: len(a) <= k,
        ),
        ("1 ≦ k ＜ n とする。", NUMBERS, "", lambda n, k: 1 <= k < n),
        ("n と k は互いに異なる。", NUMBERS, "", lambda n, k: n != k),
        ("x のどの要素も 0.5 より大きい。", "実数型の配列: x", "", lambda x: min(x) > 0.5),
        ("x は 1.0 未満の実数である。", "実数型: x", "", lambda x: x < 1),
        ("a と b の要素数は等しい。", TWO, "", lambda a, b: len(a) == len(b)),
        ("k は a に必ず含まれる。", f"{ARRAY}, 整数型: k", "", lambda a, k: k in a),
        ("", f"{ARRAY}, 整数型: n", "f({5, 8, 2}, 3)", lambda a, n: n == len(a)),
        ("t は n 行 n 列である。", TABLE, "", lambda t: len(t) == len(t[0])),
        ("2 行 3 列の二次元配列 t を使う。", TABLE, "", lambda t: (len(t), len(t[0])) == (2, 3)),
        (
            "",
            TABLE,
            "f({{0, 2, 999}, {2, 0, 5}, {999, 5, 0}})",
            lambda t: t == columns(t) and t[0][0] == 0,
        ),
        ('s は "L" と "R" だけから成る。', "文字型の配列: s", "", lambda s: {*s} <= {*"LR"}),
    ],
)
def test_a_restriction_is_kept(tmp_path, statement, parameters, case, holds):
    inputs = tried(tmp_path, statement, parameters, case)
    assert len(inputs) > 10
    assert [[*values] for values in inputs if not holds(*values)] == []


@pytest.mark.parametrize(
    ("statement", "case", "occurs"),
    [
        ("", "f({1, 2, 3})", lambda a: any(x == y for x, y in pairwise(a))),
        ("a は空のこともある。", "", lambda a: not a),
        ("各要素が負でない整数であれば正しく動く。", "", lambda a: 0 in a),
        ("a は負の値を含んでもよい。", "", lambda a: min(a) < 0),
        ("a が昇順であれば true を返す。", "", lambda a: [*a] != sorted(a)),
        ("a は昇順である。", "f({2, 1})", lambda a: [*a] != sorted(a)),
    ],
)
def test_what_is_allowed_is_tried(tmp_path, statement, case, occurs):
    assert any(occurs(*values) for values in tried(tmp_path, statement, ARRAY, case))


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("aの要素数 mod 2 ＝ 0", lambda a: len(a) % 2 == 0),
        ("a は順列である", lambda a: sorted(a) == [*range(1, len(a) + 1)]),
        ("a に同じ値はない", lambda a: len({*a}) == len(a)),
    ],
)
def test_a_teachers_condition_is_kept(tmp_path, condition, holds):
    inputs = tried(tmp_path, "", ARRAY, "f({2, 1})", f"allowed = {condition}")
    assert len(inputs) > 10
    assert all(holds(*values) for values in inputs)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("aの要素数 ＞ 2", "The example with a = {2, 1} does not meet it"),
        ("a は昇順である", "The example with a = {2, 1} does not meet it"),
        ("z ＞ 0", "none of the inputs"),
        ("a はきれいである", "Write a condition such as"),
        ("a[1] ＞ z", "Write a condition such as"),
    ],
)
def test_a_condition_that_cannot_be_used_is_refused(tmp_path, condition, message):
    with pytest.raises(UserError) as refusal:
        tried(tmp_path, "", ARRAY, "f({2, 1})", f"allowed = {condition}")
    assert message in refusal.value.text.en
