"""What the phrases mean. Each takes the machine (`m`), and then its operands' values.

Strings and arrays share their positions, which count from 1 whatever the arrays' base.
"""

import math
import operator
import re
from collections.abc import Callable
from functools import cmp_to_key, reduce

from ...text.language import Text
from ..errors import PseudocodeError
from ..runtime.machine import Machine, number_too_large
from ..runtime.operators import OPERATORS, calculate, remainder
from ..runtime.type_checks import (
    as_array,
    as_boolean,
    as_finite,
    as_integer,
    as_number,
    as_string,
    printed,
    wrong_type,
)
from ..runtime.values import Bits, Changed, Element, Instance, Real, Value, Whole, is_array
from ..syntax.lexer import MAX_DIGITS

Meaning = Callable[..., Value]

FORMS: dict[Meaning, str] = {}
"""How each is written when a program is shown. {*} is all the operands, parted by と."""


def _written(form: str) -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        FORMS[meaning] = form
        return meaning

    return register


def _sequence(value: Value) -> Value:
    if type(value) is str:
        return value
    if isinstance(value, Instance) and type(held := value.contents()) is list:
        return held
    if hasattr(value, "__iter__") and not is_array(value):  # a library's own container
        return list(value)
    return as_array(value)


def _no_such_place(number: Value, items: Value) -> PseudocodeError:
    if type(items) is str:
        cause = Text("{} 文字目はありません（{} 文字）。", "There is no character {} (of {}).")
    else:
        cause = Text("{} 番目の要素はありません（{} 個）。", "There is no element {} (of {}).")
    return PseudocodeError("index-out-of-range", cause.fill(number, len(items)))


def _growing(value: Value) -> list[Value]:
    if type(value) is not list:
        raise wrong_type(Text("可変長の配列", "an array that can grow"), value)
    return value


# Signs


@_written("not {}")
def negation(m: Machine, x: Value) -> Value:
    return Bits(x.number ^ 0xFF) if type(x) is Bits else not as_boolean(x)


@_written("－{}")
def negative(m: Machine, x: Value) -> Value:
    return -as_number(x)


@_written("＋{}")
def positive(m: Machine, x: Value) -> Value:
    return as_number(x)


# Numbers


@_written("{}の{}乗")
def power(m: Machine, base: Value, exponent: Value) -> Value:
    # Checked first, because working out a huge power would itself take too long.
    if abs(as_finite(base)) > 1 and as_finite(exponent) > MAX_DIGITS / math.log10(abs(base)) + 1:
        raise number_too_large()
    return calculate(operator.pow, base, exponent)


@_written("{}の正の平方根")
def square_root(m: Machine, x: Real) -> Value:
    return calculate(operator.pow, x, 0.5)


@_written("{}の絶対値")
def absolute(m: Machine, x: Value) -> Value:
    return abs(as_number(x))


@_written("{}の整数部分")
def whole_part(m: Machine, x: Real) -> Value:
    return math.trunc(as_finite(x))


@_written("{}の小数点以下を切り上げた値")
def rounded_up(m: Machine, x: Real) -> Value:
    return math.ceil(as_finite(x))


@_written("{}の小数点以下を切り捨てた値")
def rounded_down(m: Machine, x: Real) -> Value:
    return math.floor(as_finite(x))


@_written("{}の小数点以下を四捨五入した値")
def rounded(m: Machine, x: Real) -> Value:
    return int(math.copysign(math.floor(abs(as_finite(x)) + 0.5), x)) if type(x) is not int else x


ROUNDED_RATIOS: dict[Meaning, Callable[[int, int], int]] = {
    rounded_down: lambda a, b: a // b,
    rounded_up: lambda a, b: -(-a // b),
    whole_part: lambda a, b: abs(a) // abs(b) * (1 if a * b > 0 else -1),
    rounded: lambda a, b: (2 * abs(a) + abs(b)) // (2 * abs(b)) * (1 if a * b > 0 else -1),
}
"""Each rounding of a ÷ b for two integers, which may have more digits than a real holds."""


@_written("{}を整数型に変換した値")
def to_integer(m: Machine, x: Real) -> Value:
    if type(x) is Bits:
        return x.number
    if type(x) is not str:
        return math.trunc(as_finite(x))
    if not re.fullmatch(rf"-?\d{{1,{MAX_DIGITS}}}", x):
        raise wrong_type(Text("数字だけの文字列", "a string of digits"), x)
    return int(x)


ROUNDED_RATIOS[to_integer] = ROUNDED_RATIOS[whole_part]


@_written("{}を実数型に変換した値")
def to_real(m: Machine, x: Real) -> Value:
    if type(x) is str and not re.fullmatch(r"-?\d{1,300}(\.\d+)?", x):
        raise wrong_type(Text("数を表す文字列", "a string that spells a number"), x)
    return float(x if type(x) is str else as_number(x))


@_written("{}を文字列に変換した値")
def to_text(m: Machine, x: Value) -> Value:
    return printed(x)


@_written("{}の文字コード")
def character_code(m: Machine, x: Value) -> Value:
    if len(as_string(x)) != 1:
        raise wrong_type(Text("1 文字", "one character"), x)
    return ord(x)


@_written("{}を文字コードとする文字")
def coded_character(m: Machine, code: Whole) -> Value:
    if not 0 <= as_integer(code) < 0xD800:  # from there on, not every number is a character
        raise wrong_type(Text("文字コード", "a character's code"), code)
    return chr(as_integer(code))


@_written("{}を大文字に変換した値")
def upper_case(m: Machine, x: Value) -> Value:
    return as_string(x).upper()


@_written("{}を小文字に変換した値")
def lower_case(m: Machine, x: Value) -> Value:
    return as_string(x).lower()


# Strings and arrays


@_written("{}の要素数")
def length(m: Machine, items: Value) -> Value:
    return len(items) if type(items) is list or hasattr(items, "__len__") else len(_sequence(items))


@_written("{}の列数")
def column_count(m: Machine, rows: Value) -> Value:
    m.handle(len(as_array(rows)))
    counts = {len(as_array(row)) for row in rows} or {0}
    if len(counts) > 1:
        raise PseudocodeError(
            "wrong-type", Text("行ごとに列数が違います。", "The rows differ in length.")
        )
    return counts.pop()


@_written("{}の{}番目の要素")
def nth(m: Machine, items: Value, number: Whole) -> Value:
    items = _sequence(items)
    if not 1 <= as_integer(number) <= len(items):
        raise _no_such_place(number, items)
    return items[as_integer(number) - 1]


@_written("{}の末尾から{}番目の要素")
def nth_from_end(m: Machine, items: Value, number: Whole) -> Value:
    items = _sequence(items)
    if not 1 <= as_integer(number) <= len(items):
        raise _no_such_place(number, items)
    return items[-as_integer(number)]


@_written("{}の{}番目から{}番目まで")
def portion(m: Machine, items: Value, first: Whole, last: Whole) -> Value:
    items, first, last = _sequence(items), as_integer(first), as_integer(last)
    if first < 1 or last > len(items):
        raise _no_such_place(first if first < 1 else last, items)
    m.handle(max(0, last - first))
    return items[first - 1 : max(last, 0)]


@_written("{}の要素番号{}から{}までの要素")
def slice_by_index(m: Machine, items: Value, first: Whole, last: Whole) -> Value:
    return portion(m, items, as_integer(first) + 1 - m.base, as_integer(last) + 1 - m.base)


@_written("{}の末尾から{}個")
def last_few(m: Machine, items: Value, count: Whole) -> Value:
    size = len(_sequence(items))
    return portion(m, items, size - as_integer(count) + 1, size)


@_written("{}の要素の和")
def total(m: Machine, numbers: Value) -> Value:
    m.spend(len(as_array(numbers)))
    terms = (total(m, each) if is_array(each) else each for each in numbers)
    return reduce(lambda a, b: OPERATORS["+"](m, a, as_number(b)), terms, 0)


@_written("{}の行番号{}の要素の和")
def row_total(m: Machine, rows: Value, number: Whole) -> Value:
    return total(m, m.element(rows, number))


@_written("{}の列番号{}の要素の和")
def column_total(m: Machine, rows: Value, number: Whole) -> Value:
    return total(m, [m.element(row, number) for row in as_array(rows)])


@_written("{}の要素の平均")
def average(m: Machine, numbers: Value) -> Value:
    return calculate(operator.truediv, total(m, numbers), len(numbers))


@_written("{}を昇順に並べた配列")
def ascending(m: Machine, items: Value) -> Value:
    m.spend(4 * len(_sequence(items)))
    less = OPERATORS["<"]
    return sorted(_sequence(items), key=cmp_to_key(lambda a, b: -less(m, a, b)))


@_written("{}を逆順に並べた配列")
def backwards(m: Machine, items: Value) -> Value:
    m.handle(len(_sequence(items)))
    return _sequence(items)[::-1]


@_written("{}の最大値")
def largest(m: Machine, items: Value) -> Value:
    return nth_from_end(m, ascending(m, items), 1)


@_written("{}の最小値")
def smallest(m: Machine, items: Value) -> Value:
    return nth(m, ascending(m, items), 1)


@_written("{}と{}を連結した値")
def joined(m: Machine, first: Value, second: Value) -> Value:
    if is_array(first):
        return m.copy([*first, *as_array(second)])
    return OPERATORS["+"](m, printed(first), printed(second))


@_written("{{{}個の{}}}")
def repeated(m: Machine, count: Whole, value: Value) -> Value:
    if as_integer(count) < 0:
        cause = Text("個数が負です: {}", "The count is negative: {}").fill(count)
        raise PseudocodeError("arithmetic", cause)
    m.handle(as_integer(count))
    if not is_array(value):
        return [value] * as_integer(count)
    return [m.copy(value, 1) for _ in range(as_integer(count))]


@_written("{{{}行{}列の{}}}")
def grid(m: Machine, rows: Whole, columns: Whole, value: Value) -> Value:
    return repeated(m, rows, repeated(m, columns, value))


# Conditions


@_written("{}が{}以上{}以下")
def within(m: Machine, x: Value, low: Value, high: Value) -> Value:
    return OPERATORS["≧"](m, x, low) and OPERATORS["≦"](m, x, high)


@_written("{}が{}以上{}未満")
def within_below(m: Machine, x: Value, low: Value, high: Value) -> Value:
    return OPERATORS["≧"](m, x, low) and OPERATORS["<"](m, x, high)


@_written("{}が{*}で割り切れる")
def divisible(m: Machine, number: Whole, *divisors: Whole) -> Value:
    return all(remainder(m, number, divisor) == 0 for divisor in divisors)


@_written("{}が空")
def is_empty(m: Machine, items: Value) -> Value:
    return length(m, items) == 0


@_written("{0}のいずれかの要素 {1} {2}")
def some(m: Machine, items: Value, sign: str, value: Value) -> Value:
    """`sign` is one of the six comparisons, as a constant."""
    m.spend(len(items := _sequence(items)))
    return any(OPERATORS[sign](m, item, value) for item in items)


@_written("{0}の全ての要素 {1} {2}")
def every(m: Machine, items: Value, sign: str, value: Value) -> Value:
    m.spend(len(items := _sequence(items)))
    return all(OPERATORS[sign](m, item, value) for item in items)


@_written("{}が{}を含む")
def contains(m: Machine, items: Value, value: Value) -> Value:
    return as_string(value) in items if type(items) is str else some(m, items, "=", value)


# Statements that change an array in place, so that a caller sees it too


@_written("{}の{}番目の要素を削除する")
def remove_nth(m: Machine, items: Value, number: Whole) -> None:
    nth(m, _growing(items), number)
    m.spend(len(items) // 256)
    del items[as_integer(number) - 1]


@_written("{}の末尾の要素を削除する")
def remove_last(m: Machine, items: Value) -> None:
    nth_from_end(m, _growing(items), 1)
    items.pop()


@_written("{}の{}番目に{}を挿入する")
def insert_nth(m: Machine, items: Changed, number: Whole, value: Element) -> None:
    if not 1 <= as_integer(number) <= len(_growing(items)) + 1:
        raise _no_such_place(number, items)
    m.check_size(len(items) + 1)
    m.spend(len(items) // 256)
    items.insert(as_integer(number) - 1, m.admit(items, m.copy(value)))


@_written("{}の全ての要素に{}を代入する")
def fill(m: Machine, items: Changed, value: Element) -> None:
    m.handle(len(_growing(items)))
    for n, item in enumerate(items):
        if type(item) is list and not is_array(value):
            fill(m, item, value)
        else:
            items[n] = m.admit(items, m.copy(value))


@_written("{}の要素を{}の要素で置き換える")
def rearrange(m: Machine, items: Changed, new_order: Value) -> None:
    _growing(items)[:] = [m.admit(items, each) for each in new_order]


@_written("何もしない")
def nothing(m: Machine) -> None:
    pass


# Statements that print. The first operand is the separator, as a constant.


@_written("{*}を{}出力する")
def print_values(m: Machine, separator: str, *values: Value) -> None:
    m.print(separator.join(map(printed, values)))


@_written("{*}の全ての要素を{}出力する")
def print_elements(m: Machine, separator: str, *arrays: Value) -> None:
    m.print(separator.join(printed(item) for array in arrays for item in _sequence(array)))


@_written("{*}を{}改行せずに出力する")
def write_values(m: Machine, separator: str, *values: Value) -> None:
    m.write(separator.join(map(printed, values)))


@_written("{*}の全ての要素を{}改行せずに出力する")
def write_elements(m: Machine, separator: str, *arrays: Value) -> None:
    m.write(separator.join(printed(item) for array in arrays for item in _sequence(array)))


@_written("改行する")
def break_line(m: Machine) -> None:
    m.print("")


@_written("{}旨のメッセージを出力する")
def announce(m: Machine, prose: Value) -> None:
    # 「…がない旨」 is reported speech. The message itself would say がありません.
    text = as_string(prose)
    m.print(text.removesuffix("ない") + "ありません" if text.endswith("がない") else text)
