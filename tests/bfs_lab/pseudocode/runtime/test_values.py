"""Numbers, bits and types give the same results as a calculation by hand."""

import random
from fractions import Fraction

import pytest

from bfs_lab import api

HALVES = "○f({}a)\n{}\n○g()\n整数型の配列: v ← {{1, 2}}\nf(v)\nreturn v"
RECORDS = ["--record", "P(整数型: n, 整数型の配列: v)"]
TWO_RECORDS = [*RECORDS, "--record", "Q(実数型: n, 実数型の配列: v)"]


@pytest.fixture
def run(lab):
    return lambda program, *options: lab("run", "-", *options, stdin=program)


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("100.1 － 100", "0.1"),
        ("100.1 － 100 ＝ 0.1", "true"),
        ("123456789012.345 － 123456789012", "0.345"),
        ("1.00000000000001 － 1", "1e-14"),
        ("100.0 ÷ 7 － 14", "0.28571428571429"),
        ("1.1 × 100 － 110", "0.0"),
        ("1.1の2乗 － 1.21", "0.0"),
        ("sqrt(2) × sqrt(2) － 2", "0.0"),
        ("(1000.3 － 1000) × 10 の整数部分", "3"),
        ("(1000 ÷ 3 － 333) × 3 の整数部分", "1"),
        ("(199999999999999 ÷ 10) の整数部分", "19999999999999"),
        ("199999999999999 ÷ 10.0", "19999999999999.9"),
        ("(199999999999999 ÷ 100000) の整数部分", "1999999999"),
        ("(－199999999999999999999 ÷ 10) の整数部分", "-19999999999999999999"),
        ("ceil(100000000000000000001 ÷ 10)", "10000000000000000001"),
        (
            "{floor(－7 ÷ 2), round(5 ÷ 2), round(－5 ÷ 2), round(2.4), ceil(0.1)}",
            "{-4, 3, -3, 2, 1}",
        ),
        ("{max(1, 5, 2), min({4, 2, 3}), max(1.5, 1)}", "{5, 2, 1.5}"),
        ("{5 ÷ 2 個の 0}", "{0, 0}"),
        ("{3 ÷ 2 行 5 ÷ 2 列の 0}", "{{0, 0}}"),
        ("11111111 ＋ 00000010", "00000001"),
        ("{00000001 － 00000010, 00010000 × 17, 00000111 mod 4}", "{11111111, 00010000, 00000011}"),
        ("{00000001 ＜ 10000000, 00000011 ＝ 3, not 00001111}", "{true, true, 11110000}"),
        ("{6 and 3, 6 or 3, 6 ∧ 3, 6 ∨ 3, 6 ⊕ 3, 1 << 10, 9 >> 1}", "{2, 7, 2, 7, 5, 1024, 4}"),
        (
            "{10000001 >> 1, 11000000 ∧ 10000001, 00000110 and 00000011}",
            "{01000000, 10000000, 00000010}",
        ),
    ],
)
def test_a_value(run, expression, printed):
    assert run(f"({expression}) を出力する") == (0, printed + "\n", "")


def test_decimal_sums_are_exact():
    generator = random.Random(11)
    for _ in range(200):
        whole, near = generator.randrange(10**9), generator.randrange(1, 1000)
        text = f"{whole}.{near:03} － {whole}"
        assert api.run(f"return {text}").value == float(Fraction(near, 1000)), text
    tenths = "x ← 0\nfor (i を 1 から 5000 まで 1 ずつ増やす)\nx ← x ＋ 0.1\nendfor\nreturn x"
    assert api.run(tenths).value == 500


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        ("整数型: x ← －(7 ÷ 2)\nx を出力する", "-3"),
        ("整数型の配列: v ← {7 ÷ 2}\nv を出力する", "{3}"),
        ("List: l ← List()\nl.add(9)\nl.get(3 ÷ 2) を出力する", "9"),
        ('s ← "abc"\nsの(5 ÷ 2)文字目 を出力する', "b"),
        ("p ← P(1)\np.n ← 7 ÷ 2\np.n を出力する", "3"),
        ("8ビット型: b ← 11111111 ＋ 10000001\nb を出力する", "10000000"),
        ('s ← "abc"\ns[2] を出力する', "b"),
        ('for (c に "ab" の要素を順に代入する)\nc を出力する\nendfor', "a\nb"),
        ("t[2] ← 5\nm[2][1] ← 7\n{t[2], tの要素数, m[2][1]} を出力する", "{5, 2, 7}"),
        ("t ← {}\nt[1] ← 5\nt を出力する", "{5}"),
        ("put(1)\nput(2)\nt を出力する\n○put(整数型: n)\nt[n] ← n", "{1, 2}"),
        ("q ← Queue()\nq.add(1)\nqの要素数 を出力する", "1"),
        ("a ← true\nb ← false\n{a and b, b or a, b and 1 ÷ 0} を出力する", "{false, true, false}"),
    ],
)
def test_a_program(run, program, printed):
    assert run(program, *RECORDS) == (0, printed + "\n", "")


def test_untyped_procedures_pass_null_references(run):
    program = """\
function insert(t, k)
  if (t が NULL と等しい)
    return new Node(k)
  endif
  rest ← t.next
  t.next ← insert(rest, k)
  return t
endfunction
function after(t, n)
  if (n が 0 と等しい)
    return t
  endif
  return after(t.next, n － 1)
endfunction
function same(p, q)
  return p ＝ q
endfunction
"""
    two = "insert(insert(NULL, 1), 2)"
    call = f"{{after({two}, 1).key, same(after({two}, 2), NULL), same({two}, NULL)}}"
    result = run(program, "--record", "Node(key, next)", "--call", call)
    assert result == (0, "return: {2, true, false}\n", "")


@pytest.mark.parametrize("store", ["a[1] ← 0.5", 'a[1] ← "x"', "aの末尾に0.5を追加する"])
def test_an_integer_array_keeps_its_type_through_an_untyped_parameter(run, store):
    result = run(HALVES.format("", store), "--call", "g()", "--json")
    assert (result.status, result.json["error_kind"]) == (1, "wrong-type")


def test_a_string_follows_the_base(run):
    assert run('s ← "abc"\nreturn s[2]', "--base", 0).out == 'return: "c"\n'


@pytest.mark.parametrize(
    ("program", "kind"),
    [
        ("整数型の配列: t ← {}\nt[1] ← 5", "index-out-of-range"),
        ("t ← {1}\nt[2] ← 5", "index-out-of-range"),
        ("t[0] ← 5", "index-out-of-range"),
        ("t[2000000] ← 5", "limit"),
        ("整数型の配列: data ← {1}\ndataa[1] ← 5", "misspelt-name"),
        ("x ← 1 << 99999999999", "limit"),
        ("if (6 and 3)\nendif", "wrong-type"),
        ("a ← true\nx ← a and 3", "wrong-type"),
        ("y ← x\nx ← 1", "undefined-value"),
        ("p ← P()\nq ← P(1)\nx ← p.n ＝ q.n", "undefined-value"),
        ("push(1)", "undefined-name"),
    ],
)
def test_a_fault(run, program, kind):
    assert run(program, "--json", *RECORDS).json["error_kind"] == kind


@pytest.mark.parametrize(
    "store", ["a[1] ← 0.5", "aの末尾に0.5を追加する", "h(a)\n○h(実数型の配列: b)\nb[2] ← 0.5"]
)
def test_an_integer_array_takes_no_fraction_through_a_real_parameter(run, store):
    result = run(HALVES.format("実数型の配列: ", store), "--call", "g()", "--json")
    assert (result.status, result.json["error_kind"]) == (1, "wrong-type")


def test_an_integer_array_stays_one_through_a_real_parameter(run):
    assert (
        run(HALVES.format("実数型の配列: ", "a[1] ← 4"), "--call", "g()").out == "return: {4, 2}\n"
    )


def test_a_row_keeps_its_type_too(run):
    program = "整数型の二次元配列: m ← {{1}}\nf(m)\nm[1] ← {2}\nf(m)\n○f(実数型の二次元配列: a)\na[1, 1] ← 1 ÷ a[1, 1]"
    assert "the real 0.5" in run(program).err


@pytest.mark.parametrize("records", [RECORDS, TWO_RECORDS])
@pytest.mark.parametrize(
    "store", ["p.v[1] ← 0.5", "p.n ← 0.5", "p.v ← {0.5}", "p.vの末尾に0.5を追加する"]
)
def test_a_member_keeps_its_type(run, records, store):
    assert run(f"p ← P(1, {{1}})\n{store}", "--json", *records).json["error_kind"] == "wrong-type"


@pytest.mark.parametrize(
    ("program", "as_real", "as_integer"),
    [
        ("n ← 5\nh ← n / 2\nreturn h", 2.5, 2),
        ("n ← 5\nif (n ÷ 2 ＝ 2)\nreturn 1\nendif\nreturn 0", 0, 1),
        ("for (i を 1 から 9 まで 1 ずつ増やす)\nh ← i ÷ 2\nendfor\nreturn h", 4.5, 4),
    ],
)
def test_an_ambiguous_division_is_asked_about(run, program, as_real, as_integer):
    ambiguous = run(program, "--json")
    assert (ambiguous.status, ambiguous.json["return"]) == (2, None)
    assert "line 2" in ambiguous.err
    assert "--division integer" in ambiguous.err
    for rule, value in ("real", as_real), ("integer", as_integer):
        decided = run(program, "--json", "--division", rule)
        assert (decided.json["return"], decided.err) == (value, "")


@pytest.mark.parametrize(
    "program",
    [
        "h ← 4 ÷ 2",
        "h ← 5.0 ÷ 2",
        "実数型: h ← 1 ＋ 5 ÷ 2",
        "h ← 0.5 ＋ 5.0 ÷ 2",
        "整数型: h ← 5 ÷ 2",
        "h ← sqrt(5 ÷ 2)",
        "h ← 7 ÷ 2 ＝ 2",
        "i ← 1\nwhile (i ≦ 7 ÷ 2)\ni ← i ＋ 1\nendwhile",
        "for (i を 1 から 7 ÷ 2 まで 1 ずつ増やす)\nendfor",
    ],
)
def test_no_warning_where_the_reading_does_not_matter(run, program):
    result = run(program)
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize(("rule", "values"), [("integer", [0, 3.0, 4]), ("real", [29, 3.5, 4])])
def test_a_stated_rule_holds_whatever_type_is_wanted(run, rule, values):
    program = "整数型: a ← 29 ÷ 100 × 100\n実数型: b ← 7 ÷ 2\nreturn {a, b, ceil(7 ÷ 2)}"
    assert run(program, "--json", "--division", rule).json["return"] == values


@pytest.mark.parametrize("hedge", ["0 or 1", "1 and 1", "1 ∨ 0", "2 >> 1"])
def test_the_exam_takes_no_bit_operation_on_integers(hedge):
    answer = f"direction[i][{hedge}]"
    assert api.check({"ウ": answer}).data("en")["answers"]["ウ"]["verdict"] == "wrong"
