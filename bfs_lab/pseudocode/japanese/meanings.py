"""The core operations. Every Japanese phrase is parsed into these and the ordinary operators.

Each takes the machine and then its operands' values. A position (「n 番目」) in a string or an array
counts from 1, whichever index the arrays start at.
"""

import math
import operator
import re
from collections.abc import Callable
from functools import cmp_to_key, reduce

from ...text.language import Text
from ..errors import PseudocodeError
from ..runtime.formatting import show
from ..runtime.machine import Machine, number_too_large
from ..runtime.operands import ChangedArray, IntegerOperand, NewElement, RealOperand
from ..runtime.operators import OPERATORS, calculate, remainder
from ..runtime.type_checks import (
    as_array,
    as_boolean,
    as_finite,
    as_integer,
    as_number,
    as_resizable,
    as_string,
    wrong_type,
)
from ..runtime.values import Bits, Instance, Value, is_array
from ..syntax.lexer import MAX_DIGITS

Meaning = Callable[..., Value]

FORMS: dict[Meaning, str] = {}
"""How the printer writes each operation. One that lowering.py gives a wording needs no form."""


def _shown_as(form: str) -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        FORMS[meaning] = form
        return meaning

    return register


def _as_sequence(value: Value) -> Value:
    if type(value) is str:
        return value
    if isinstance(value, Instance) and type(contents := value.contents()) is list:
        return contents
    if hasattr(value, "__iter__") and not is_array(value):  # a Python library's container
        return list(value)
    return as_array(value)


def _no_such_position(number: Value, items: Value) -> PseudocodeError:
    if type(items) is str:
        cause = Text("{} 文字目はありません（{} 文字）。", "There is no character {} (of {}).")
    else:
        cause = Text("{} 番目の要素はありません（{} 個）。", "There is no element {} (of {}).")
    return PseudocodeError("index-out-of-range", cause.fill(number, len(items)))


# Signs


@_shown_as("not {}")
def negation(machine: Machine, x: Value) -> Value:
    return Bits(x.number ^ 0xFF) if type(x) is Bits else not as_boolean(x)


@_shown_as("－{}")
def negative(machine: Machine, x: Value) -> Value:
    return -as_number(x)


@_shown_as("＋{}")
def positive(machine: Machine, x: Value) -> Value:
    return as_number(x)


# Numbers


@_shown_as("{}の{}乗")
def power(machine: Machine, base: Value, exponent: Value) -> Value:
    # Check the size first, because calculating a huge power would take too long.
    if abs(as_finite(base)) > 1 and as_finite(exponent) > MAX_DIGITS / math.log10(abs(base)) + 1:
        raise number_too_large()
    return calculate(operator.pow, base, exponent)


@_shown_as("{}の正の平方根")
def square_root(machine: Machine, x: RealOperand) -> Value:
    return calculate(operator.pow, x, 0.5)


@_shown_as("{}の絶対値")
def absolute(machine: Machine, x: Value) -> Value:
    return abs(as_number(x))


@_shown_as("{}の整数部分")
def whole_part(machine: Machine, x: RealOperand) -> Value:
    return math.trunc(as_finite(x))


@_shown_as("{}の小数点以下を切り上げた値")
def rounded_up(machine: Machine, x: RealOperand) -> Value:
    return math.ceil(as_finite(x))


@_shown_as("{}の小数点以下を切り捨てた値")
def rounded_down(machine: Machine, x: RealOperand) -> Value:
    return math.floor(as_finite(x))


@_shown_as("{}の小数点以下を0から遠い方へ切り上げた値")
def rounded_outward(machine: Machine, x: RealOperand) -> Value:
    return math.ceil(as_finite(x)) if as_finite(x) > 0 else math.floor(as_finite(x))


@_shown_as("{}の小数点以下を四捨五入した値")
def rounded(machine: Machine, x: RealOperand) -> Value:
    return int(math.copysign(math.floor(abs(as_finite(x)) + 0.5), x)) if type(x) is not int else x


ROUNDED_RATIOS: dict[Meaning, Callable[[int, int], int]] = {
    rounded_down: lambda a, b: a // b,
    rounded_up: lambda a, b: -(-a // b),
    rounded_outward: lambda a, b: -(-a // b) if a * b > 0 else a // b,
    whole_part: lambda a, b: abs(a) // abs(b) * (1 if a * b > 0 else -1),
    rounded: lambda a, b: (2 * abs(a) + abs(b)) // (2 * abs(b)) * (1 if a * b > 0 else -1),
}
"""The exact roundings of a ÷ b for two integers, which may have more digits than a float holds."""


@_shown_as("{}を整数型に変換した値")
def to_integer(machine: Machine, x: RealOperand) -> Value:
    if type(x) is Bits:
        return x.number
    if type(x) is not str:
        return math.trunc(as_finite(x))
    if not re.fullmatch(rf"-?\d{{1,{MAX_DIGITS}}}", x):
        raise wrong_type(Text("数字だけの文字列", "a string of digits"), x)
    return int(x)


ROUNDED_RATIOS[to_integer] = ROUNDED_RATIOS[whole_part]


@_shown_as("{}を実数型に変換した値")
def to_real(machine: Machine, x: RealOperand) -> Value:
    if type(x) is str and not re.fullmatch(r"-?\d{1,300}(\.\d+)?", x):
        raise wrong_type(Text("数を表す文字列", "a string that spells a number"), x)
    return float(x if type(x) is str else as_number(x))


@_shown_as("{}を文字列に変換した値")
def to_text(machine: Machine, x: Value) -> Value:
    """Convert a value to the text that を出力する prints: a string has no quotation marks."""
    if x is None:
        raise wrong_type(Text("出力する値", "a value to print"), x)
    return x if type(x) is str else show(x)


@_shown_as("{}の文字コード")
def character_code(machine: Machine, x: Value) -> Value:
    if len(as_string(x)) != 1:
        raise wrong_type(Text("1 文字", "one character"), x)
    return ord(x)


@_shown_as("{}を文字コードとする文字")
def coded_character(machine: Machine, code: IntegerOperand) -> Value:
    if not 0 <= as_integer(code) < 0xD800:  # Some larger numbers are not characters.
        raise wrong_type(Text("文字コード", "a character's code"), code)
    return chr(as_integer(code))


@_shown_as("{}を大文字に変換した値")
def upper_case(machine: Machine, x: Value) -> Value:
    return as_string(x).upper()


@_shown_as("{}を小文字に変換した値")
def lower_case(machine: Machine, x: Value) -> Value:
    return as_string(x).lower()


# Strings and arrays


@_shown_as("{}の要素数")
def length(machine: Machine, items: Value) -> Value:
    return len(items if hasattr(items, "__len__") else _as_sequence(items))


@_shown_as("{}の列数")
def column_count(machine: Machine, rows: Value) -> Value:
    machine.spend_on_elements(len(as_array(rows)))
    counts = {len(as_array(row)) for row in rows} or {0}
    if len(counts) > 1:
        cause = Text("行ごとに列数が違います。", "The rows differ in length.")
        raise PseudocodeError("wrong-type", cause)
    return counts.pop()


@_shown_as("{}の{}番目の要素")
def element_at(machine: Machine, items: Value, number: IntegerOperand) -> Value:
    items = _as_sequence(items)
    if not 1 <= as_integer(number) <= len(items):
        raise _no_such_position(number, items)
    return items[as_integer(number) - 1]


@_shown_as("{}の末尾から{}番目の要素")
def element_from_end(machine: Machine, items: Value, number: IntegerOperand) -> Value:
    items = _as_sequence(items)
    if not 1 <= as_integer(number) <= len(items):
        raise _no_such_position(number, items)
    return items[-as_integer(number)]


@_shown_as("{}の{}番目から{}番目まで")
def portion(machine: Machine, items: Value, first: IntegerOperand, last: IntegerOperand) -> Value:
    """Return the elements or characters from position `first` to `last`, both included."""
    items, first, last = _as_sequence(items), as_integer(first), as_integer(last)
    if first < 1 or last > len(items):
        raise _no_such_position(first if first < 1 else last, items)
    machine.spend_on_elements(max(0, last - first))
    return items[first - 1 : max(last, 0)]


def position_of_index(machine: Machine, index: IntegerOperand) -> Value:
    return as_integer(index) + 1 - machine.base


@_shown_as("{}の末尾から{}個")
def last_elements(machine: Machine, items: Value, count: IntegerOperand) -> Value:
    size = len(_as_sequence(items))
    return portion(machine, items, size - as_integer(count) + 1, size)


@_shown_as("{}の要素の和")
def total(machine: Machine, numbers: Value) -> Value:
    machine.spend(len(as_array(numbers)))
    terms = (total(machine, number) if is_array(number) else number for number in numbers)
    return reduce(lambda a, b: OPERATORS["+"](machine, a, as_number(b)), terms, 0)


def column(machine: Machine, rows: Value, index: IntegerOperand) -> Value:
    return [machine.element(row, index) for row in as_array(rows)]


@_shown_as("{}の要素の平均")
def average(machine: Machine, numbers: Value) -> Value:
    return calculate(operator.truediv, total(machine, numbers), len(numbers))


@_shown_as("{}を昇順に並べた配列")
def ascending(machine: Machine, items: Value) -> Value:
    machine.spend(4 * len(_as_sequence(items)))
    less = OPERATORS["<"]
    return sorted(_as_sequence(items), key=cmp_to_key(lambda a, b: -less(machine, a, b)))


@_shown_as("{}を逆順に並べた配列")
def backwards(machine: Machine, items: Value) -> Value:
    machine.spend_on_elements(len(_as_sequence(items)))
    return _as_sequence(items)[::-1]


@_shown_as("{}から重複を除いた配列")
def without_repeats(machine: Machine, items: Value) -> Value:
    machine.spend(len(items := _as_sequence(items)) ** 2 // 8)
    return [item for place, item in enumerate(items) if item not in items[:place]]


@_shown_as("{}から値が{}である要素を除いた配列")
def without(machine: Machine, items: Value, value: Value) -> Value:
    machine.spend(len(items := _as_sequence(items)))
    return [item for item in items if OPERATORS["≠"](machine, item, value)]


@_shown_as("{}に含まれる全ての値")
def innermost(machine: Machine, items: Value) -> Value:
    """List the elements of an array, or those of all its rows."""
    machine.spend_on_elements(len(items := as_array(items)))
    return [
        one for item in items for one in (innermost(machine, item) if is_array(item) else [item])
    ]


@_shown_as("{}の最大値")
def largest(machine: Machine, *values: Value) -> Value:
    """Return the largest of several values, or the largest element of one array."""
    return element_from_end(machine, ascending(machine, [*values] if values[1:] else values[0]), 1)


@_shown_as("{}の最小値")
def smallest(machine: Machine, *values: Value) -> Value:
    return element_at(machine, ascending(machine, [*values] if values[1:] else values[0]), 1)


@_shown_as("{}と{}を連結した値")
def joined(machine: Machine, first: Value, second: Value) -> Value:
    if is_array(first):
        return machine.copy([*first, *as_array(second)])
    return OPERATORS["+"](machine, to_text(machine, first), to_text(machine, second))


@_shown_as("{{{}個の{}}}")
def repeated(machine: Machine, count: IntegerOperand, value: Value) -> Value:
    if as_integer(count) < 0:
        cause = Text("個数が負です: {}", "The count is negative: {}").fill(count)
        raise PseudocodeError("arithmetic", cause)
    machine.spend_on_elements(as_integer(count))
    if not is_array(value):
        return [value] * as_integer(count)
    return [machine.copy(value, 1) for _ in range(as_integer(count))]


# Conditions


def between(machine: Machine, x: Value, low: Value, high: Value, includes_high: bool) -> Value:
    is_below = OPERATORS["≦" if includes_high else "<"]
    return OPERATORS["≧"](machine, x, low) and is_below(machine, x, high)


def divisible(machine: Machine, number: IntegerOperand, *divisors: IntegerOperand) -> Value:
    return all(remainder(machine, number, divisor) == 0 for divisor in divisors)


def some(machine: Machine, items: Value, sign: str, value: Value) -> Value:
    """Test whether any element passes the comparison `sign`, such as "<", with the value."""
    machine.spend(len(items := _as_sequence(items)))
    return any(OPERATORS[sign](machine, item, value) for item in items)


def every(machine: Machine, items: Value, sign: str, value: Value) -> Value:
    machine.spend(len(items := _as_sequence(items)))
    return all(OPERATORS[sign](machine, item, value) for item in items)


@_shown_as("{}が{}を含む")
def contains(machine: Machine, items: Value, value: Value) -> Value:
    return as_string(value) in items if type(items) is str else some(machine, items, "=", value)


# Statements that change an array in place, so that the caller also sees the change


@_shown_as("{}の{}番目の要素を削除する")
def remove_at(machine: Machine, items: Value, number: IntegerOperand) -> None:
    element_at(machine, as_resizable(items), number)
    machine.spend(len(items) // 256)
    del items[as_integer(number) - 1]


@_shown_as("{}の末尾の要素を削除する")
def remove_last(machine: Machine, items: Value) -> None:
    element_from_end(machine, as_resizable(items), 1)
    items.pop()


@_shown_as("{}の{}番目に{}を挿入する")
def insert_at(
    machine: Machine, items: ChangedArray, number: IntegerOperand, value: NewElement
) -> None:
    if not 1 <= as_integer(number) <= len(as_resizable(items)) + 1:
        raise _no_such_position(number, items)
    machine.check_size(len(items) + 1)
    machine.spend(len(items) // 256)
    items.insert(as_integer(number) - 1, machine.checked_element(items, machine.copy(value)))


@_shown_as("{}の全ての要素に{}を代入する")
def fill(machine: Machine, items: ChangedArray, value: NewElement) -> None:
    machine.spend_on_elements(len(as_resizable(items)))
    for n, item in enumerate(items):
        if type(item) is list and not is_array(value):
            fill(machine, item, value)
        else:
            items[n] = machine.checked_element(items, machine.copy(value))


@_shown_as("{}の要素を{}の要素で置き換える")
def rearrange(machine: Machine, items: ChangedArray, new_order: Value) -> None:
    as_resizable(items)[:] = [machine.checked_element(items, element) for element in new_order]


IN_PLACE = (remove_at, remove_last, insert_at, fill, rearrange)


@_shown_as("何もしない")
def nothing(machine: Machine) -> None:
    pass


# Statements that print


def print_values(machine: Machine, separator: str, ends_line: bool, *values: Value) -> None:
    machine.write(separator.join([to_text(machine, value) for value in values]))
    if ends_line:
        machine.end_line()


def print_elements(machine: Machine, separator: str, ends_line: bool, *arrays: Value) -> None:
    items = (item for array in arrays for item in _as_sequence(array))
    print_values(machine, separator, ends_line, *items)
