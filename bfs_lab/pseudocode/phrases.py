"""The Japanese phrases that papers add to the notation. To add one, add a line to a table.

A phrase follows its first operand, and each {} stands for a further one. A meaning takes the
machine (`m`) and then the operands' values.
"""

import math
import operator
from collections.abc import Callable
from functools import reduce

from ..text.language import Text
from . import tree
from .errors import PseudocodeError
from .lexer import MAX_DIGITS
from .machine import Machine, number_too_large
from .operators import OPERATORS, calculate, remainder
from .values import (
    Value,
    as_array,
    as_boolean,
    as_finite,
    as_integer,
    as_number,
    as_string,
    is_array,
    printed,
)

Meaning = Callable[..., Value]


def _sum(m: Machine, numbers: Value) -> Value:
    m.spend(len(as_array(numbers)))
    terms = (_sum(m, each) if is_array(each) else each for each in numbers)
    return reduce(lambda a, b: calculate(operator.add, a, b), terms, 0)


def _column(m: Machine, rows: Value, number: Value) -> list[Value]:
    return [m.element(row, number) for row in as_array(rows)]


def _column_count(m: Machine, rows: Value) -> int:
    m.handle(len(as_array(rows)))
    counts = {len(as_array(row)) for row in rows} or {0}
    if len(counts) > 1:
        raise PseudocodeError(
            "wrong-type", Text("行ごとに列数が違います。", "The rows differ in length.")
        )
    return counts.pop()


def _power(m: Machine, base: Value, exponent: Value) -> Value:
    # Checked first, because working out a huge power would itself take too long.
    if abs(as_finite(base)) > 1 and as_finite(exponent) > MAX_DIGITS / math.log10(abs(base)) + 1:
        raise number_too_large()
    return calculate(operator.pow, base, exponent)


def _character(m: Machine, text: Value, number: Value) -> str:
    if not 1 <= as_integer(number) <= len(as_string(text)):
        cause = Text("{} 文字目はありません（{} 文字）。", "There is no character {} (of {}).")
        raise PseudocodeError("index-out-of-range", cause.fill(number, len(text)))
    return as_string(text)[as_integer(number) - 1]


def repeated(m: Machine, count: Value, value: Value) -> list[Value]:
    if as_integer(count) < 0:
        cause = Text("個数が負です: {}", "The count is negative: {}").fill(count)
        raise PseudocodeError("arithmetic", cause)
    m.handle(as_integer(count))
    if not is_array(value):
        return [value] * as_integer(count)
    return [m.copy(value, 1) for _ in range(as_integer(count))]


def _divides(m: Machine, number: Value, *divisors: Value) -> bool:
    return all(remainder(m, number, divisor) == 0 for divisor in divisors)


def _between(upper: str) -> Meaning:
    return lambda m, x, low, high: OPERATORS["≧"](m, x, low) and OPERATORS[upper](m, x, high)


def _print(separator: str, of_elements: bool = False) -> Meaning:
    def meaning(m: Machine, *values: Value) -> None:
        items = [item for value in values for item in as_array(value)] if of_elements else values
        m.print(separator.join(map(printed, items)))

    return meaning


def _announce(m: Machine, prose: Value) -> None:
    # 「…がない旨」 is reported speech. The message itself would say がありません.
    text = as_string(prose)
    m.print(text.removesuffix("ない") + "ありません" if text.endswith("がない") else text)


PREFIXES: dict[str, Meaning] = {
    "not": lambda m, x: not as_boolean(x),
    "-": lambda m, x: -as_number(x),
    "+": lambda m, x: as_number(x),
}

# These add nothing to their operand.
FILLERS = ["の値", "の結果", "の戻り値"]

# These bind as tightly as an index does.
VALUES: dict[str, Meaning] = {
    "の要素数": lambda m, x: len(as_array(x)),
    "の行数": lambda m, x: len(as_array(x)),
    "の列数": _column_count,
    "の文字数": lambda m, x: len(as_string(x)),
    "の要素の和": _sum,
    "の行番号{}の要素の和": lambda m, x, row: _sum(m, m.element(x, row)),
    "の列番号{}の要素の和": lambda m, x, column: _sum(m, _column(m, x, column)),
    "の{}乗": _power,
    "の正の平方根": lambda m, x: calculate(operator.pow, x, 0.5),
    "の絶対値": lambda m, x: abs(as_number(x)),
    "の{}文字目": _character,
    "の{}文字目の文字": _character,
    "の末尾の要素": lambda m, x: m.element(x, len(as_array(x)) - 1 + m.base),
}

# These take the whole product or division before them.
ROUNDINGS: dict[str, Meaning] = {
    "の整数部分": lambda m, x: math.trunc(as_finite(x)),
    "の小数点以下を切り上げた値": lambda m, x: math.ceil(as_finite(x)),
    "の小数点以下を切り捨てた値": lambda m, x: math.floor(as_finite(x)),
}

# These change the ÷ before them into another operator.
DIVISIONS = {"の商": "商", "の余り": "mod"}

# A string is the operator that the phrase stands for.
CONDITIONS: dict[str, str | Meaning] = {
    "が{}": "=",
    "が{}である": "=",
    "が{}と等しい": "=",
    "が{}に等しい": "=",
    "が{}でない": "≠",
    "が{}ではない": "≠",
    "が{}と等しくない": "≠",
    "が{}と異なる": "≠",
    "が{}以上": "≧",
    "が{}以下": "≦",
    "が{}未満": "<",
    "が{}より小さい": "<",
    "が{}より大きい": ">",
    "が{}より小さく": "<",
    "が{}より大きく": ">",
    "が{}以上{}以下": _between("≦"),
    "が{}以上{}未満": _between("<"),
    "が{}で割り切れる": _divides,
    "が{}と{}で割り切れる": _divides,
    "が{}で割り切れない": lambda m, x, y: not _divides(m, x, y),
}

# These follow a whole condition.
NEGATIONS = ["でない", "ではない"]

# These stand between { and }.
ARRAYS: dict[str, Meaning] = {
    "個の{}": repeated,
    "行{}列の{}": lambda m, rows, columns, x: repeated(m, rows, repeated(m, columns, x)),
}

# These are statements. Several operands parted by と or commas may stand before them, and する after.
OUTPUTS: dict[str, Meaning] = {
    "を出力": _print(" "),
    "をこの順に出力": _print(" "),
    "をコンマ区切りで出力": _print(","),
    "をこの順にコンマ区切りで出力": _print(","),
    "をこの順にカンマ区切りで出力": _print(","),
    "を空白区切りで出力": _print(" "),
    "をこの順に空白区切りで出力": _print(" "),
    "の全要素の値を要素番号の順に空白区切りで出力": _print(" ", of_elements=True),
    "の全要素の値を要素番号の順にコンマ区切りで出力": _print(",", of_elements=True),
    "の全要素を先頭から順にコンマ区切りで出力": _print(",", of_elements=True),
    "の全ての要素を先頭から順に出力": _print(" ", of_elements=True),
    "旨のメッセージを出力": _announce,
}

# These are statements that change their first operand. Each builds a node from its operands.
ACTIONS: dict[str, Callable[..., tree.Statement]] = {
    "の末尾に{}を追加する": tree.Append,
    "と{}を入れ替える": tree.Swap,
    "を{}増やす": lambda at, x, y: tree.Assign(at, x, tree.Binary(at, "+", x, y)),
    "を{}減らす": lambda at, x, y: tree.Assign(at, x, tree.Binary(at, "-", x, y)),
    "に{}を代入する": tree.Assign,
}

# These stand in a for's brackets. 1 and -1 are the direction of a count; 0 takes an array's elements.
LOOPS = {
    "を{}から{}まで{}ずつ増やす": 1,
    "を{}から{}まで{}ずつ減らす": -1,
    "を{}から始めて{}を超えない範囲で{}ずつ増やす": 1,
    "に{}の要素を順に代入する": 0,
}
