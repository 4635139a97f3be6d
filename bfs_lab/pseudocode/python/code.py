"""A piece of a Python expression, which knows when it needs brackets."""

import re
from enum import IntEnum
from typing import NamedTuple

from ...text.language import Text
from ..errors import PseudocodeError
from ..paste.source import Token
from ..runtime.values import ANY, Type

CHARACTER = Type("文字")


class Binding(IntEnum):
    """Python's precedence, from the loosest."""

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


class Code(NamedTuple):
    text: str
    type: Type = ANY  # what the value is known to be
    binding: Binding = Binding.ATOM
    is_new: bool = False  # nothing else holds it, so storing it needs no copy

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def called(function: str, *arguments: Code | str, gives: Type = ANY) -> Code:
    texts = (each if isinstance(each, str) else each.text for each in arguments)
    return Code(f"{function}({', '.join(texts)})", gives)


def infix(left: Code, sign: str, right: Code, binding: Binding, gives: Type) -> Code:
    # Python would chain two comparisons, and ranks the operators on bits among themselves.
    tightest_left = {Binding.COMPARISON: Binding.BITS, Binding.BITS: Binding.SUM}
    first = left.within(tightest_left.get(binding, binding))
    return Code(f"{first} {sign} {right.within(binding + 1)}", gives, binding)


def shifted(number: Code, by: int) -> Code:
    """An integer plus a constant, with `n - 1 + 1` worked out."""
    if number.text.isdecimal():
        total = int(number.text) + by
        return Code(str(total), number.type, Binding.SIGN if total < 0 else Binding.ATOM)
    text = number.within(Binding.SUM)
    if number.binding == Binding.SUM and (last := re.search(r" ([-+]) ([0-9]+)$", text)):
        text, by = text[: last.start()], by + int(last[1] + last[2])
    return Code(f"{text} {'-+'[by > 0]} {abs(by)}" if by else text, number.type, Binding.SUM)


def escaped(text: str) -> str:
    return "".join(
        each if each.isprintable() or each == "　" else ascii(each)[1:-1] for each in text
    )


def quoted(text: str) -> str:
    return '"' + escaped(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def refusal(why: Text, at: Token | None) -> PseudocodeError:
    cause = Text("Python に翻訳できません。{}", "This cannot be translated into Python. {}")
    return PseudocodeError("syntax", cause.fill(why), at)
