"""Values and their types.

A value is an int, a float, a bool, a str, Bits, None for 未定義, a list for an array, or an instance
of a library's class. A library may also hand over arrays of its own, numbered from 1.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, NamedTuple

from ..text.language import Text

Value = Any


class Type(NamedTuple):
    name: str  # 整数, 実数, 文字, 文字列, 論理, 8ビット, a class's name, or "" for any
    rank: int = 0  # 1 for an array, 2 for an array of arrays

    @property
    def element(self) -> Type:
        return Type(self.name, self.rank - 1) if self.rank else ANY

    @property
    def is_class(self) -> bool:
        return not self.rank and self.name not in BASIC_TYPES and self.name != ""

    def text(self) -> Text:
        ja = self.name + "型" if self.name in BASIC_TYPES else self.name or "値"
        en = BASIC_TYPES.get(self.name, self.name or "value")
        return Text(ja + "の配列" * self.rank, "array of " * self.rank + en)


BASIC_TYPES = {
    "整数": "integer",
    "実数": "real",
    "文字列": "string",
    "文字": "character",
    "論理": "boolean",
    "8ビット": "8-bit value",
}
ANY, INTEGER, REAL, BOOLEAN, STRING = (
    Type(""),
    Type("整数"),
    Type("実数"),
    Type("論理"),
    Type("文字列"),
)
BITS = Type("8ビット")
TYPE_OF = {int: INTEGER, float: REAL, bool: BOOLEAN, str: STRING}

# What a phrase or a method wants of an operand. That settles how a ÷ inside the operand reads.
Whole = Annotated[Value, INTEGER]
Real = Annotated[Value, REAL]
Changed = Annotated[Value, "an array that is changed in place"]
Element = Annotated[Value, "a value for the array that is changed"]


@dataclass(frozen=True)
class Bits:
    """A value of 8ビット型."""

    number: int

    def __str__(self) -> str:
        return f"{self.number:08b}"


class Instance:
    """An instance of a built-in class, which can show what it holds."""

    def contents(self) -> list[Value] | dict[str, Value]:
        raise NotImplementedError


def is_array(value: Value) -> bool:
    return type(value) is list or hasattr(value, "__setitem__")


def is_number(value: Value) -> bool:
    return type(value) is int or type(value) is float


def on_paper(compute: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    """＋, －, × or ÷ of two numbers, with each real taken as the decimal that it is written as."""
    result = compute(left, right)
    if type(result) is not float or type(left) is type(right) is int or not 0 < abs(result) < 1e300:
        return result
    texts = repr(left), repr(right)
    if len(texts[0]) < 17 > len(texts[1]):
        return float(compute(Decimal(texts[0]), Decimal(texts[1])))
    if abs(result) * 8 < abs(left) < 1e9 and abs(result) * 8 < abs(right) < 1e9:
        # The leading digits cancel, and would lay bare the error in 1000 ÷ 3 or in √2 × √2.
        from fractions import Fraction

        near = [Fraction(each).limit_denominator(1000) for each in (left, right)]
        for n, number in enumerate((left, right)):
            if abs(float(near[n]) - number) > 2 * math.ulp(number):
                near[n] = Fraction(texts[n])
        return float(compute(*near))
    return result


def settled(value: Value) -> Value:
    """A real without the last digits' binary noise, so that 1 ÷ 49 × 49 is 1 as on paper."""
    if type(value) is not float or not abs(value) < 1e14:
        return value
    # In a large number, the fifteenth digit is one of the first decimals.
    return float(f"{value:.14g}" if abs(value) < 1e11 else f"{value:.15g}")
