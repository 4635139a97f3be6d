"""Values and their types.

A value is an int, a float, a bool, a str, Bits, None for 未定義, a list for an array, or an instance
of a library's class. A library may also hand over arrays of its own, numbered from 1.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..text.language import Text, same
from ..text.safe import shorten
from .errors import PseudocodeError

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
_TYPE_OF = {int: INTEGER, float: REAL, bool: BOOLEAN, str: STRING}
_MAX_SHOWN_DEPTH = 50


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


def show(value: Value, most: int = 10**7) -> str:
    """A value as the notation writes it, cut off after `most` characters."""
    pieces, length = [], 0
    for piece in _pieces(value, ()):
        pieces.append(piece)
        if (length := length + len(piece)) > most:
            break
    return shorten("".join(pieces), most)


def _pieces(value: Value, within: tuple[int, ...]) -> Iterator[str]:
    if id(value) in within or len(within) > _MAX_SHOWN_DEPTH:  # a ring of records, or a long chain
        yield "…"
    elif is_array(value) or isinstance(value, Instance):
        parts = value.contents() if isinstance(value, Instance) else value
        yield "{" if parts is value else type(value).__name__ + "{"
        for number, part in enumerate(parts):
            yield ", " * (number > 0) + (f"{part}: " if type(parts) is dict else "")
            yield from _pieces(parts[part] if type(parts) is dict else part, (*within, id(value)))
        yield "}"
    else:
        yield _show_single(value)


def as_data(value: Value) -> object:
    """For JSON. A record is an object, a container is a list, and 未定義 is null."""
    seen: set[int] = set()

    def convert(value: Value, depth: int) -> object:
        if isinstance(value, Instance):
            # Once each: records may form a ring, or share so much that spelling it out never ends.
            if id(value) in seen or depth > _MAX_SHOWN_DEPTH:
                return f"<{type(value).__name__}>"
            seen.add(id(value))
            value = value.contents()
        if type(value) is dict:
            return {name: convert(part, depth + 1) for name, part in value.items()}
        if is_array(value):
            return [convert(part, depth + 1) for part in value]
        is_plain = value is None or (type(value) in _TYPE_OF and value not in (math.inf, -math.inf))
        return settled(value) if is_plain else _show_single(value)

    return convert(value, 0)


def _show_single(value: Value) -> str:
    if value is None:
        return "未定義"
    if type(value) is bool:
        return "true" if value else "false"
    if type(value) is str:
        return f'"{value}"'
    if is_number(value) or type(value) is Bits:
        return str(settled(value)).replace("inf", "∞")
    return f"<{type(value).__name__}>"


def printed(value: Value) -> str:
    """A value as を出力する writes it."""
    if value is None:
        raise wrong_type(Text("出力する値", "a value to print"), value)
    return value if type(value) is str else show(value)


def describe(value: Value) -> Text:
    shown = show(value, 40)
    if type(value) in _TYPE_OF:
        return Text("{}の {}", "the {} {}").fill(_TYPE_OF[type(value)].text(), shown)
    if is_array(value):
        return Text("配列 {}", "the array {}").fill(shown)
    if type(value) is Bits:
        return Text("8ビット型の {}", "the bits {}").fill(shown)
    return same(shown if value is None else type(value).__name__)


def wrong_type(wanted: Text, value: Value) -> PseudocodeError:
    if value is None:
        cause = Text("{} が必要ですが、値が未定義です。", "Expected {}, but the value is 未定義.")
        return PseudocodeError("undefined-value", cause.fill(wanted))
    cause = Text("{} が必要ですが、{} です。", "Expected {}, but got {}.")
    return PseudocodeError("wrong-type", cause.fill(wanted, describe(value)))


def as_number(value: Value) -> int | float:
    if not is_number(value):
        raise wrong_type(Text("数", "a number"), value)
    number: int | float = value
    return number


def as_integer(value: Value) -> int:
    if type(value) is int:
        return value
    if type(value) is not float:
        raise wrong_type(Text("整数", "an integer"), value)
    if settled(value).is_integer():
        return int(settled(value))
    cause = Text(
        "整数が必要ですが、{} です。切り捨てるなら「の商」か「の整数部分」を使います。",
        "Expected an integer, but got {}. To round down, use の商 or の整数部分.",
    )
    raise PseudocodeError("wrong-type", cause.fill(describe(value)))


def as_finite(value: Value) -> int | float:
    if as_number(value) in (math.inf, -math.inf):
        raise wrong_type(Text("有限の数", "a finite number"), value)
    return as_number(settled(value))


def as_boolean(value: Value) -> bool:
    if type(value) is not bool:
        raise wrong_type(Text("true か false", "true or false"), value)
    return value


def as_bits(value: Value) -> Bits:
    """10000000 reads like an integer, and becomes bits only where bits are wanted."""
    if type(value) is int and re.fullmatch("[01]{8}", str(value)):
        return Bits(int(str(value), 2))
    if type(value) is not Bits:
        raise wrong_type(Text("8ビット型の値（00000001 など）", "8 bits, such as 00000001"), value)
    return value


def as_string(value: Value) -> str:
    if type(value) is not str:
        raise wrong_type(Text("文字列", "a string"), value)
    return value


def as_array(value: Value) -> list[Value]:
    if not is_array(value):
        raise wrong_type(Text("配列", "an array"), value)
    return value if type(value) is list else list(value)
