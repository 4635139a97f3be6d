"""Indentation ends a procedure only where the statements cannot belong to it."""

import pytest

from .python.test_translation import both_ways

OUTSIDE = [
    ("○整数型: one()\n  return 1\none() を出力する", "1\n"),
    ('○hello()\n  "hi" を出力する\nhello()', "hi\n"),
    ("○p(整数型: n)\n  if (n ＝ 0) return\n  n を出力する\n  p(n － 1)\np(2)", "2\n1\n"),
    ("○整数型: f(整数型: n)\n  return n × 2\nn ← 4\nf(n) を出力する", "8\n"),
]
INSIDE = [
    ("○p(整数型: n)\n  if (n ＝ 0) return\n  n を出力する\np(n － 1)", "2\n1\n"),
    ('○q()\n  "q" を出力する\n○p(整数型: n)\n  n を出力する\nq()', "2\nq\n"),
]


@pytest.mark.parametrize(("program", "printed"), OUTSIDE)
def test_statements_straight_after_a_procedure_are_top_level(lab, program, printed):
    assert lab("run", "-", stdin=program).out == printed
    both_ways(lab, program)


@pytest.mark.parametrize(("program", "printed"), INSIDE)
def test_a_line_that_lost_its_indentation_stays_in_the_procedure(lab, program, printed):
    assert lab("run", "-", "--call", "p(2)", stdin=program).out == printed
