"""Each program is run both ways: by the interpreter, and as its translation."""

import contextlib
import io
import json
import subprocess
import sys

import pytest

from bfs_lab.pseudocode.readings import TOPICS

from ..cases import CASES
from ..papers import programs


def printed_by(python):
    limit, output = sys.getrecursionlimit(), io.StringIO()
    try:
        with contextlib.redirect_stdout(output):
            exec(python, {})
    finally:
        sys.setrecursionlimit(limit)
    return output.getvalue()


def both_ways(lab, program, *options):
    """Assert that the translation prints what `run` prints, and return the translation."""
    ran, translated = (lab(name, "-", *options, stdin=program) for name in ("run", "translate"))
    assert (ran.status, translated.status) == (0, 0), ran.err + translated.err
    assert printed_by(translated.out) == ran.out, translated.out
    return translated.out


@pytest.mark.parametrize("case", [c for c in CASES if c.status == 0], ids=lambda case: case.title)
def test_the_corpus_prints_the_same_both_ways(lab, case):
    both_ways(lab, case.program, *case.options)


@pytest.mark.slow
def test_the_papers_print_the_same_both_ways(lab, sources, tmp_path):
    entries = list(programs(sources, tmp_path))
    assert len(entries) > 50
    for entry in entries:
        both_ways(lab, entry["path"].read_text("utf-8"), *entry["options"])


# Programs for which the most obvious Python would silently give a different result.
TRAPS = {
    "the body moves the counter and the end": """
整数型: i, n ← 6
for (i を 1 から n まで 1 ずつ増やす)
  i ← i ＋ 1
  n ← n － 1
  i を出力する
endfor
i を出力する""",
    "a callee grows the array that bounds a loop": """
大域: 整数型の配列: a ← {1}
○grow(整数型の配列: b)
  if (bの要素数 ＜ 4)
    bの末尾に 7 を追加する
  endif
○main()
  for (i を 1 から aの要素数 まで 1 ずつ増やす)
    grow(a)
  endfor
  i を出力する
--call main()""",
    "a global and a parameter are one array": """
大域: 整数型の配列: a ← {1}
○walk(整数型の配列: b)
  for (i を 1 から bの要素数 まで 1 ずつ増やす)
    if (i ＜ 3)
      aの末尾に i を追加する
    endif
  endfor
--call walk(a)""",
    "a loop to ∞, one of reals and one to a fraction": """
for (i を 1 から ∞ まで 1 ずつ増やす)
  if (i ＝ 3)
    繰返し処理を終了する
  endif
endfor
for (x を 0 から 0.3 まで 0.1 ずつ増やす)
  x を出力する
endfor
for (k を 5 から 5 ÷ 2 まで 1 ずつ減らす)
  i と k を出力する
endfor""",
    "leaving two of three loops": """
for (i を 1 から 2 まで 1 ずつ増やす)
  for (j を 1 から 3 まで 1 ずつ増やす) // α
    do
      if (j ＝ 2)
        αの行から始まる繰返し処理を終了する
      endif
    while (false)
    i と j を出力する
  endfor
endfor""",
    "rows, literals and queued arrays are copies": """
整数型の配列: a ← {1, 2}
整数型配列の配列: t ← {a, a}
整数型の二次元配列: g ← {2行2列の0}
Queue: q ← Queue()
q.add(a)
a[1] ← 9
t[1][2] ← 8
g[1, 1] ← 7
t と g と q.poll() と q を出力する""",
    "a swap that moves its own place": """
整数型の配列: a ← {2, 3, 1}
a[1] と a[a[1]] の値を入れ替える
a を出力する""",
    "signs and comparisons keep their grouping": """
(－2)の2乗 と －(2の2乗) と 7 － (2 － 1) と －7 ÷ 2 の商 と 2の(－1)乗 を出力する
((1 ＜ 2) ＝ true) と ((not true) ＝ false) を出力する""",
    "reals and long integers round as on paper": """
100.1 － 100 と (1000.3 － 1000) × 10 の整数部分 と (199999999999999 ÷ 10) の整数部分 を出力する
0.1 ＋ 0.2 ＝ 0.3 と round(2.5) と round(－2.5) と ceil(－7 ÷ 2) と 6 ÷ 3 を出力する""",
    "a string has no unused slot": """
○first(s)
  return s[1]
○main()
  first("xyz") と first({4, 5}) を出力する
--call main()""",
    "an undeclared array grows": """
t[2][3] ← 5
t を出力する""",
    "integers passed for reals": """
整数型の配列: a ← {4, 1}
○実数型: half(実数型の配列: v)
  (v[1] ÷ v[2]) と v を出力する
  return v[2] ÷ 2
--call half(a)""",
    "names that Python or a helper has": """
整数型の配列: len ← {3}
整数型: print ← 1, show ← 2, lambda ← 3, lambda_ ← 4, item ← 3, __debug__ ← 5
len と lenの要素数 と print と show と lambda と lambda_ と __debug__ を出力する
(lenのいずれかの要素が item ＋ 1 と等しい) を出力する""",
    "changed arguments, of several calls": """
○整数型: bump(整数型の配列: v, 整数型: n)
  v[1] ← v[1] ＋ n
  return n
--call bump({1},2) --call bump({1},0)""",
    "a return outside any procedure": """
整数型: x ← 1
while (true)
  x ← x × 3
  if (x ＞ 5)
    return {x}
  endif
endwhile""",
    "∞ in an integer variable": """
整数型: n ← ∞
整数型: half ← n ÷ 2
for (i を 1 から n まで 1 ずつ増やす)
  繰返し処理を終了する
endfor""",
    "an untyped array passed for reals": """
a ← {4, 2}
○show(実数型の配列: v)
  v[1] ÷ v[2] を出力する
--call show(a)""",
    "未定義 returned as a real": """
○実数型: f()
  整数型: n ← 未定義の値
  return n
--call f()が未定義""",
    "quotients by rule": """
実数型: r ← 7
h ← 7 ÷ 2
h と r ÷ 2 を出力する
--division integer""",
}


@pytest.mark.parametrize("position", [0, 1])
@pytest.mark.parametrize("title", TRAPS)
def test_a_trap_prints_the_same_both_ways(lab, title, position):
    program, dashes, options = TRAPS[title].partition("\n--")
    picks = [f"--reading={key}={[*topic.readings][position]}" for key, topic in TOPICS.items()]
    both_ways(lab, program, *(dashes + options).split(), *picks)


def test_lines_keep_their_names_numbers_comments_and_base(lab):
    program = """11: ○整数型: 合計(整数型の配列: a)
12:   整数型: i, s ← 0
13:   /* 先頭から足す */
14:   for (i を 1 から aの要素数 まで 1 ずつ増やす)
15:     s ← s ＋ [ ア ] ÷ 2 // 切り捨て
16:   endfor
17:   return s"""
    python = both_ways(lab, program, "--fill", "ア=a[i]", "--call", "合計({3, 5})")
    assert [" ".join(line.split()) for line in python.splitlines() if line][2:] == [
        "def 合計(a: list[int]) -> int: # 11",
        "i: int; s: int = 0 # 12",
        "# 先頭から足す",
        "for i in range(1, len(a)): # 14",
        "s = s + a[i] // 2 # 15 【ア】 切り捨て",
        "# endfor # 16",
        "return s # 17",
        'print("return:", 合計([None, 3, 5]))',
    ]


def test_a_defined_phrase_keeps_its_line_and_a_file_shows_only_its_name(lab, tmp_path):
    (tmp_path / "given.txt").write_text("n=2\nXを叫ぶ=Xを出力する", "utf-8")
    python = both_ways(lab, "m ← n ＋ 1\nmを叫ぶ", "--with", str(tmp_path / "given.txt"))
    assert [line.split("# ")[1] for line in python.splitlines()[-3:]] == ["given.txt", "1", "2"]


def test_strings_and_comments_stay_text(lab):
    program = (
        "// coding: rot13\n/* one\nprint('comment') */\n"
        "'\\\"); print(1) #' を出力する // a\x0cb\u2028print(2)\n"
        '"{0} \\n \\" を出力する'
    )
    assert printed_by(both_ways(lab, program)) == '\\"); print(1) #\n{0} \\n \\\n'


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("while (false)\n" * 30 + "x ← 1\n" + "endwhile\n" * 30, "line 31: This cannot be"),
        (
            "○f(実数型の配列: v)\n  v[1] ← 2\n○g()\n  整数型の配列: a ← {1}\n  f(a)\n",
            "line 5: This cannot be translated",
        ),
        ("x ← y\n", "line 1: There is no variable y"),
    ],
    ids=["30 loops", "a shared array", "an unknown name"],
)
def test_what_cannot_be_translated_is_refused_at_its_line(lab, program, message):
    result = lab("translate", "-", stdin=program)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_program_that_fails_is_translated_with_a_warning(lab):
    result = lab("translate", "-", "--json", stdin="整数型の配列: a ← {1}\na[0] を出力する")
    data = json.loads(result.out)
    assert "print(a[0])" in data["text"]
    assert "line 2: Index 0 is out of range" in data["warnings"][0]


def test_procedures_alone_can_be_called_from_python(lab):
    result = lab("translate", "-", stdin="○整数型: twice(整数型: n)\n  return n × 2")
    assert printed_by(result.out + "print(twice(4))") == "8\n"


def test_the_file_runs_alone_and_replaces_nothing(lab, tmp_path):
    program, python = tmp_path / "p.txt", tmp_path / "p.py"
    program.write_text("○実数型: 半分()\n  return 0.3 ÷ 2", "utf-8")
    assert lab("translate", str(program), "--output", str(python), "--lang", "ja").status == 0
    command = [sys.executable, "-I", "-X", "utf8", python]
    assert subprocess.check_output(command, encoding="utf-8") == "戻り値: 0.15\n"
    assert lab("translate", str(program), "--output", str(program), "--force").status == 2
    python.write_text("edited")
    assert "--force" in lab("translate", str(program), "--output", str(python)).err
    assert python.read_text() == "edited"


@pytest.mark.parametrize(
    ("options", "printed"), [([], "0.3 2.0"), (["--floats"], "0.30000000000000004 2.0")]
)
def test_reals_may_be_left_to_float(lab, capsys, options, printed):
    program = "実数型: x ← 0.1\n(x ＋ 0.2) と 4 の平方根 を出力する"
    python = lab("translate", "-", *options, stdin=program).out
    exec(python, {})
    assert capsys.readouterr().out.strip() == printed
    assert ("class Real" in python) != bool(options)
