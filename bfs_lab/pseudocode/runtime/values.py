"""Values and their types.

A value is an int, a float, a bool, a str, Bits, None for 未定義, a list for an array, or an instance
of a class. A Python library may also supply its own arrays, which are indexed from 1.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...text.language import Text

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
ANY, INTEGER, REAL = Type(""), Type("整数"), Type("実数")
BOOLEAN, STRING, BITS = Type("論理"), Type("文字列"), Type("8ビット")
TYPE_OF = {int: INTEGER, float: REAL, bool: BOOLEAN, str: STRING}


@dataclass(frozen=True)
class Bits:
    """A value of 8ビット型."""

    number: int

    def __str__(self) -> str:
        return f"{self.number:08b}"


class Instance:
    """An instance of a built-in class, whose contents can be printed."""

    def contents(self) -> list[Value] | dict[str, Value]:
        raise NotImplementedError


def is_array(value: Value) -> bool:
    return type(value) is list or hasattr(value, "__setitem__")


def is_number(value: Value) -> bool:
    return type(value) is int or type(value) is float


def calculate_in_decimal(
    compute: Callable[[Value, Value], Value], left: Value, right: Value
) -> Value:
    """Calculate, and round away binary floating-point error if the result is a short decimal."""
    result = compute(left, right)
    if type(result) is not float or not result % 0.5 or type(left) is type(right) is int:
        return result
    size = own = abs(result)
    if compute is operator.add or compute is operator.sub:  # A sum's error depends on its terms.
        size = abs(left) if abs(left) > own else own
    if not 1e-280 < size < 1e14:
        return result
    finest = 10 ** (14 - math.floor(math.log10(size)))  # for the fifteenth digit
    denominators: tuple[int, ...] = (finest // 100 or 1,)
    if own * 8 < size:
        # The leading digits cancelled. 720720 finds thirds, sevenths and so on: 1000 ÷ 3 － 333.
        denominators += (720720, finest) if size < 1e6 else (finest,)
    for denominator in denominators:
        near = round(result * denominator) / denominator
        if abs(near - result) <= size * 4.5e-16:
            return near
    return result


def without_rounding_error(value: Value) -> Value:
    """Round off a real's floating-point error, so that 1 ÷ 49 × 49 is exactly 1."""
    if type(value) is not float or not abs(value) < 1e14:
        return value
    # In a large number, the fifteenth digit is one of the first decimals.
    return float(f"{value:.14g}" if abs(value) < 1e11 else f"{value:.15g}")
