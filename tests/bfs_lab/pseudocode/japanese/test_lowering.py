"""A derived phrase is parsed into core operations, and still behaves as one phrase."""

import pytest

from bfs_lab.pseudocode import Interpreter
from bfs_lab.pseudocode.japanese import lowering, meanings, patterns
from bfs_lab.pseudocode.syntax import tree

TABLE = "整数型の二次元配列: m ← {{1, 2}, {3, 5}}\n"


def test_a_new_phrase_is_one_entry_in_one_table(lab, monkeypatch, capsys):
    row_average = lowering.then(tree.Index, lowering.core(meanings.average))
    monkeypatch.setitem(patterns.VALUES, "の {} 行目 の 平均", row_average)
    program = TABLE + "mの1行目の平均 を出力する"
    assert lab("run", "-", stdin=program).out == "1.5\n"
    assert "(m[1]の要素の平均)を出力する" in lab("run", "-", "--show", stdin=program).out
    exec(lab("translate", "-", stdin=program).out, {})
    assert capsys.readouterr().out == "1.5\n"


@pytest.mark.parametrize(
    ("phrase", "python"),
    [
        ("mの行番号2の要素の和", "total_of(m[2])"),
        ("mの列番号2の要素の和", "total_of(column(m, 2))"),
        ("mの要素番号1から2までの要素", "portion(m, 1, 2)"),
        ("m[1][1]が1以上3未満", "1 <= m[1][1] < 3"),
        ("mが空", "len(m) - 1 == 0"),
    ],
)
def test_a_phrase_is_shown_as_written_and_translated_as_lowered(lab, phrase, python):
    program = f"{TABLE}x ← {phrase}"
    assert f"x ← {phrase}\n" in lab("run", "-", "--show", stdin=program).out
    assert python in lab("translate", "-", stdin=program).out


def test_a_range_evaluates_its_subject_once():
    program = "q ← Queue()\nq.add(2)\nq.add(9)\n(q.poll() が 1 以上 3 以下) と q を出力する"
    assert Interpreter().run(program).output == ["true Queue{9}"]


def test_a_lowered_comparison_does_not_accept_a_quantifier():
    assert Interpreter().run(TABLE + "x ← mの全ての要素 が 空").error.kind == "syntax"
