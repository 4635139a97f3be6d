"""DNCL is not read, and gets one message instead of one for each line."""

import pytest

from bfs_lab.pseudocode import Interpreter

PROGRAMS = [
    "Ten = [5, 3]\nkei = 0\ni を 0 から 1 まで 1 ずつ増やしながら繰り返す:\n  kei = kei + Ten[i]",
    "(01) x = 3\n(02) もし x ＜ 5 ならば：\n(03) ⎿ 表示する(x)",
    "x ← 1\nx ＜ 9 の間，\n｜ x ← x × 2\nを繰り返す",
    'a = 1\n表示する("答え", a)',
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_dncl_gets_one_message(lab, program):
    result = lab("run", "-", stdin=program)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "DNCL" in result.err


def test_a_mistake_in_ipa_notation_is_not_called_dncl():
    error = Interpreter().run("整数型: x\nx = 1\n表示する(x)").error
    assert "written with ←" in error.cause.en
