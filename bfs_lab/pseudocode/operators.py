"""What the binary operators mean. `and` and `or` stop early, so the evaluator has those."""

import math
import operator
from collections.abc import Callable

from ..text.language import Text
from .errors import PseudocodeError
from .machine import NUMBER_BOUND, Machine, number_too_large
from .values import (
    Bits,
    Value,
    as_bits,
    as_finite,
    as_integer,
    as_number,
    describe,
    is_array,
    is_number,
    settled,
)

Operator = Callable[[Machine, Value, Value], Value]

ARITHMETIC = {"+": operator.add, "-": operator.sub, "×": operator.mul}
ORDERINGS = {"<": operator.lt, "≦": operator.le, ">": operator.gt, "≧": operator.ge}


def calculate(compute: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    try:
        result = compute(as_number(left), as_number(right))
    except ZeroDivisionError:
        raise PseudocodeError(
            "arithmetic", Text("0 で割っています。", "Division by zero.")
        ) from None
    except OverflowError:
        raise number_too_large() from None
    if type(result) is complex or result != result:
        cause = Text(
            "この計算の値は実数になりません。", "This has no value among the real numbers."
        )
        raise PseudocodeError("arithmetic", cause)
    if abs(result) >= NUMBER_BOUND and math.inf not in (abs(left), abs(right)):
        raise number_too_large()
    return result


def _add(machine: Machine, left: Value, right: Value) -> Value:
    if type(left) is type(right) is str:
        machine.check_size(len(left) + len(right))
        machine.spend((len(left) + len(right)) // 64)
        return left + right
    return calculate(operator.add, left, right)


def _divide(left: Value, right: Value) -> Value:
    exact = type(left) is type(right) is int and left % right == 0
    return left // right if exact else left / right


def _quotient(machine: Machine, left: Value, right: Value) -> Value:
    if type(left) is type(right) is int:
        return calculate(operator.floordiv, left, right)
    return math.floor(as_finite(calculate(operator.truediv, left, right)))


def _divide_for_integer(machine: Machine, left: Value, right: Value) -> Value:
    both_integers = type(left) is type(right) is int
    return calculate(operator.floordiv if both_integers else _divide, left, right)


def remainder(machine: Machine, left: Value, right: Value) -> Value:
    return calculate(operator.mod, as_integer(left), as_integer(right))


def _bitwise(combine: Callable[[int, int], int]) -> Operator:
    return lambda machine, left, right: Bits(combine(as_bits(left).number, as_bits(right).number))


def _shift(move: Callable[[int, int], int]) -> Operator:
    def meaning(machine: Machine, bits: Value, places: Value) -> Bits:
        if as_integer(places) < 0:
            cause = Text("シフトするビット数が負です: {}", "The shift is negative: {}")
            raise PseudocodeError("arithmetic", cause.fill(places))
        return Bits(move(as_bits(bits).number, min(as_integer(places), 8)) & 0xFF)

    return meaning


def _incomparable(left: Value, right: Value) -> PseudocodeError:
    cause = Text("{} と {} は比較できません。", "Cannot compare {} with {}.")
    return PseudocodeError("wrong-type", cause.fill(describe(left), describe(right)))


def _equal(machine: Machine, left: Value, right: Value) -> bool:
    if left is None or right is None:
        return left is right
    if is_array(left) and is_array(right):
        machine.spend(len(left))
        pairs = zip(left, right, strict=False)
        return len(left) == len(right) and all(_equal(machine, a, b) for a, b in pairs)
    if Bits in (type(left), type(right)):
        return as_bits(left) == as_bits(right)
    if type(left) is type(right) or (is_number(left) and is_number(right)):
        return bool(settled(left) == settled(right))
    raise _incomparable(left, right)


def _ordering(compare: Callable[[Value, Value], Value]) -> Operator:
    def meaning(machine: Machine, left: Value, right: Value) -> Value:
        if (is_number(left) and is_number(right)) or type(left) is type(right) is str:
            return compare(settled(left), settled(right))
        raise _incomparable(left, right)

    return meaning


BIT_OPERATORS: dict[str, Operator] = {
    "∧": _bitwise(operator.and_),
    "∨": _bitwise(operator.or_),
    "⊕": _bitwise(operator.xor),
    "<<": _shift(operator.lshift),
    ">>": _shift(operator.rshift),
}
OPERATORS: dict[str, Operator] = {
    **BIT_OPERATORS,
    "+": _add,
    "-": lambda machine, left, right: calculate(operator.sub, left, right),
    "×": lambda machine, left, right: calculate(operator.mul, left, right),
    "÷": lambda machine, left, right: calculate(_divide, left, right),
    "integer ÷": _divide_for_integer,
    "商": _quotient,
    "mod": remainder,
    "=": _equal,
    "≠": lambda machine, left, right: not _equal(machine, left, right),
    **{sign: _ordering(compare) for sign, compare in ORDERINGS.items()},
}
