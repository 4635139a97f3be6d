"""Values and their types.

A value is an int, a float, a bool, a str, Bits, None for 未定義, a list for an array, or an instance
of a library's class. A library may also hand over arrays of its own, numbered from 1.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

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
        return not self.rank and self.name.isascii() and self.name != ""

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
TYPE_OF = {int: INTEGER, float: REAL, bool: BOOLEAN, str: STRING}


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


def settled(value: Value) -> Value:
    """A real without the last digits' binary noise, so that 100 × 1.1 is 110 as on paper."""
    return float(f"{value:.14g}") if type(value) is float and abs(value) < 1e14 else value
