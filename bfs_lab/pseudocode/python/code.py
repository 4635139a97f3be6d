"""A piece of a Python expression, with the precedence that decides when it needs brackets."""

import re
from enum import IntEnum
from typing import NamedTuple

from ..runtime.values import ANY, Type

CHARACTER = Type("文字")


class Precedence(IntEnum):
    """Python's operator precedence, from the lowest to the highest."""

    OR = 0
    AND = 1
    NOT = 2
    COMPARISON = 3
    BITS = 4
    SUM = 5
    PRODUCT = 6
    SIGN = 7
    POWER = 8
    ATOM = 9


class PythonExpression(NamedTuple):
    text: str
    type: Type = ANY  # what the value is known to be
    precedence: Precedence = Precedence.ATOM
    is_new: bool = False  # True if nothing else refers to the value, so storing it needs no copy.

    def bracketed_for(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    def as_atom(self) -> str:
        return self.bracketed_for(Precedence.ATOM)


def call_code(
    function: str, *arguments: PythonExpression | str, gives: Type = ANY
) -> PythonExpression:
    texts = (argument if isinstance(argument, str) else argument.text for argument in arguments)
    return PythonExpression(f"{function}({', '.join(texts)})", gives)


def infix_code(
    left: PythonExpression, sign: str, right: PythonExpression, precedence: Precedence, gives: Type
) -> PythonExpression:
    # Add brackets where Python would chain two comparisons or reorder bit operators.
    tightest_left = {Precedence.COMPARISON: Precedence.BITS, Precedence.BITS: Precedence.SUM}
    first = left.bracketed_for(tightest_left.get(precedence, precedence))
    second = right.bracketed_for(precedence + 1)
    return PythonExpression(f"{first} {sign} {second}", gives, precedence)


def plus_constant(number: PythonExpression, by: int) -> PythonExpression:
    """Add a constant to an integer expression, simplifying `n - 1 + 1` to `n`."""
    if number.text.isdecimal():
        total = int(number.text) + by
        precedence = Precedence.SIGN if total < 0 else Precedence.ATOM
        return PythonExpression(str(total), number.type, precedence)
    text = number.bracketed_for(Precedence.SUM)
    if number.precedence == Precedence.SUM and (last := re.search(r" ([-+]) ([0-9]+)$", text)):
        text, by = text[: last.start()], by + int(last[1] + last[2])
    return PythonExpression(
        f"{text} {'-+'[by > 0]} {abs(by)}" if by else text, number.type, Precedence.SUM
    )


def escaped(text: str) -> str:
    return "".join(
        char if char.isprintable() or char == "　" else ascii(char)[1:-1] for char in text
    )


def quoted(text: str) -> str:
    return '"' + escaped(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'
