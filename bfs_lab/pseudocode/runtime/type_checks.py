"""Check that a value has the type that an operation needs, or raise an error that explains why."""

import math

from ...text.language import Text
from ..errors import PseudocodeError
from .formatting import describe
from .values import Bits, Value, is_array, is_number, without_rounding_error


def wrong_type(wanted: Text, value: Value) -> PseudocodeError:
    if value is None:
        cause = Text(
            "ここでは「{}」を使いますが、値がまだ入っていません（未定義）。",
            "Expected {}, but the value is 未定義.",
        )
        return PseudocodeError("undefined-value", cause.fill(wanted))
    cause = Text("ここで使えるのは「{}」ですが、実際の値は「{}」です。", "Expected {}, but got {}.")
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
    if without_rounding_error(value).is_integer():
        return int(without_rounding_error(value))
    cause = Text(
        "整数が必要ですが、{} です。切り捨てるなら「の商」か「の整数部分」を使います。",
        "Expected an integer, but got {}. To round down, use の商 or の整数部分.",
    )
    raise PseudocodeError("wrong-type", cause.fill(describe(value)))


def as_finite(value: Value) -> int | float:
    if as_number(value) in (math.inf, -math.inf):
        raise wrong_type(Text("有限の数", "a finite number"), value)
    return as_number(without_rounding_error(value))


def as_boolean(value: Value) -> bool:
    if type(value) is not bool:
        raise wrong_type(Text("true か false", "true or false"), value)
    return value


def looks_like_bits(value: Value) -> bool:
    """Test for an integer such as 10000000, which counts as bits where bits are expected."""
    return type(value) is int and 10**7 <= value < 10**8 and not str(value).strip("01")


def as_bits(value: Value) -> Bits:
    if looks_like_bits(value):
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


def as_resizable(value: Value) -> list[Value]:
    if type(value) is not list:
        raise wrong_type(Text("可変長の配列", "an array that can grow"), value)
    return value
