"""Fast paths for the most common expressions.

Each handles simple, valid values itself. It leaves all other values to the `general` closure,
which makes the checks and the error messages. Removing a fast path changes only the speed.
"""

import operator
from collections.abc import Callable

from ..syntax.tree import Binary
from .machine import NUMBER_BOUND
from .operators import ARITHMETIC, ORDERINGS
from .values import Value, calculate_in_decimal

Frame = list[Value]
Evaluate = Callable[[Frame], Value]
Operate = Callable[[Value, Value], Value]

COMPARISONS: dict[str, Operate] = {**ORDERINGS, "=": operator.eq, "≠": operator.ne}
DIVISIONS: dict[str, Operate] = {
    "mod": operator.mod,
    "商": operator.floordiv,
    "integer ÷": operator.floordiv,
}
_LOWEST = -NUMBER_BOUND
_NUMBERS = int, float


def _are_small_numbers(a: Value, b: Value) -> bool:
    """Test whether both are numbers so small that a single operation cannot overflow."""
    return type(a) in _NUMBERS and type(b) in _NUMBERS and abs(a) < 1e99 > abs(b)


def binary(sign: str, left: Evaluate, right: Evaluate, general: Operate) -> Evaluate:
    def compare(frame: Frame) -> Value:
        a, b = left(frame), right(frame)
        if type(a) is int and type(b) is int:
            return compute(a, b)
        if _are_small_numbers(a, b) and abs(a - b) > abs(a) * 1e-12:
            return compute(a, b)  # Rounding error cannot matter here.
        return general(a, b)

    def calculate(frame: Frame) -> Value:
        a, b = left(frame), right(frame)
        if type(a) is int and type(b) is int and _LOWEST < (result := compute(a, b)) < NUMBER_BOUND:
            return result
        return calculate_in_decimal(compute, a, b) if _are_small_numbers(a, b) else general(a, b)

    def divide_as_reals(frame: Frame) -> Value:
        a, b = left(frame), right(frame)
        if type(a) is int and type(b) is int:
            if b > 0 and abs(a) < 1e99 and sign == "real ÷":  # an open ÷ must be noted
                return a / b if a % b else a // b
        elif _are_small_numbers(a, b) and abs(b) > 1e-99:
            return calculate_in_decimal(operator.truediv, a, b)
        return general(a, b)

    def divide(frame: Frame) -> Value:
        a, b = left(frame), right(frame)
        return compute(a, b) if type(a) is type(b) is int and a >= 0 < b else general(a, b)

    if sign in ("÷", "real ÷"):
        return divide_as_reals
    for signs, shortcut in (COMPARISONS, compare), (ARITHMETIC, calculate), (DIVISIONS, divide):
        if sign in signs:
            compute: Operate = signs[sign]
            return shortcut
    return lambda frame: general(left(frame), right(frame))


def against_constant(sign: str, left: Evaluate, b: Value, general: Operate) -> Evaluate | None:
    """Speed up `x ≧ 1`, `x mod 2` and `f() がtrueと等しい`."""
    kind = type(b)
    if kind is int and sign in DIVISIONS and b > 0:
        divide = DIVISIONS[sign]
        return lambda frame: (
            divide(a, b) if type(a := left(frame)) is int and a >= 0 else general(a, b)
        )
    if not (kind is int and sign in COMPARISONS) and not (kind is bool and sign in ("=", "≠")):
        return None
    compute = COMPARISONS[sign]
    return lambda frame: compute(a, b) if type(a := left(frame)) is kind else general(a, b)


def between_locals(sign: str, first: int, second: int, general: Evaluate) -> Evaluate:
    """Speed up an operator between two local variables, such as `i × j` or `x ＞ y`."""
    if sign not in COMPARISONS and sign not in ARITHMETIC:
        return general
    compute: Operate = COMPARISONS.get(sign) or ARITHMETIC[sign]

    def evaluate(frame: Frame) -> Value:
        a, b = frame[first], frame[second]
        if type(a) is int and type(b) is int and _LOWEST < (result := compute(a, b)) < NUMBER_BOUND:
            return result
        return general(frame)

    return evaluate


def local_member(slot: int, kind: type, name: str, general: Evaluate) -> Evaluate:
    """Speed up a member of a local variable, such as `state.space`."""

    def read(frame: Frame) -> Value:
        owner = frame[slot]
        if type(owner) is kind and (value := getattr(owner, name, None)) is not None:
            return value
        return general(frame)

    return read


def element(array_of: Evaluate, number_of: Evaluate, base: int, general: Operate) -> Evaluate:
    def read(frame: Frame) -> Value:
        array, number = array_of(frame), number_of(frame)
        if type(number) is int and number >= base:
            try:
                if type(array) is list:
                    if (value := array[number - base]) is not None:
                        return value
                elif type(array) is not str:  # an array from a Python library
                    return array[number]
            except (IndexError, TypeError, ValueError):
                pass
        return general(array, number)

    return read


def constant_element(array_of: Evaluate, number: int, base: int, general: Operate) -> Evaluate:
    """Speed up a constant index, such as `space[1]`. The index must be at least `base`."""
    position = number - base

    def read(frame: Frame) -> Value:
        array = array_of(frame)
        try:
            if type(array) is list:
                if (value := array[position]) is not None:
                    return value
            elif type(array) is not str:
                return array[number]
        except (IndexError, TypeError, ValueError):
            pass
        return general(array, number)

    return read


def local_element(array_slot: int, number_slot: int, base: int, general: Evaluate) -> Evaluate:
    """Speed up a local array with a local index, such as `data[i]`."""

    def read(frame: Frame) -> Value:
        array, number = frame[array_slot], frame[number_slot]
        if type(array) is list and type(number) is int and 0 <= number - base < len(array):
            value = array[number - base]
            if value is not None:
                return value
        return general(frame)

    return read


def member_element(slot: int, name: str, number: int, base: int, general: Evaluate) -> Evaluate:
    """Speed up `state.space[1]`, where the member is declared as an array."""

    def read(frame: Frame) -> Value:
        try:
            array = getattr(frame[slot], name)
            value = array[number - base if type(array) is list else number]
        except (AttributeError, IndexError, TypeError, ValueError):
            value = None
        return general(frame) if value is None else value

    return read


def probed(
    node: Binary,
    left: Evaluate,
    right: Evaluate,
    general: Operate,
    report: Callable[[int, Value, Value], None],
) -> Evaluate:
    """Compile a comparison that reports its operands, with a number that stands for its place."""
    compute, place = COMPARISONS[node.sign], 1000 * node.at.line + node.at.start % 1000

    def compare(frame: Frame) -> Value:
        a, b = left(frame), right(frame)
        report(place, a, b)
        return compute(a, b) if type(a) is type(b) is int else general(a, b)

    return compare
