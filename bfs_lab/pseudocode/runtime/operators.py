"""The binary operators. `and` and `or` are in the evaluator, because they short-circuit."""

import math
import operator
from collections.abc import Callable

from ...text.language import Text
from ..errors import PseudocodeError
from .formatting import describe
from .machine import NUMBER_BOUND, Machine, number_too_large
from .type_checks import as_bits, as_finite, as_integer, as_number, looks_like_bits
from .values import Bits, Value, calculate_in_decimal, is_array, is_number, without_rounding_error

Operator = Callable[[Machine, Value, Value], Value]

ARITHMETIC = {"+": operator.add, "-": operator.sub, "×": operator.mul}
ORDERINGS = {"<": operator.lt, "≦": operator.le, ">": operator.gt, "≧": operator.ge}


def calculate(compute: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    try:
        if type(left) is Bits or type(right) is Bits:
            return Bits(int(compute(_bit_number(left), _bit_number(right))) & 0xFF)
        if type(left) is not float or type(right) is not float:
            left, right = as_number(left), as_number(right)
        result = calculate_in_decimal(compute, left, right)
    except ZeroDivisionError:
        cause = Text("0 で割っています。", "Division by zero.")
        raise PseudocodeError("arithmetic", cause) from None
    except OverflowError:
        raise number_too_large() from None
    if type(result) is complex or result != result:
        cause = Text(
            "この計算の値は実数になりません。",
            "The result of this calculation is not a real number.",
        )
        raise PseudocodeError("arithmetic", cause)
    if abs(result) >= NUMBER_BOUND and math.inf not in (abs(left), abs(right)):
        raise number_too_large()
    return result


def _bit_number(value: Value) -> int:
    """Return the number that an operand stands for when the other operand is 8ビット型."""
    return value if type(value) is int and not looks_like_bits(value) else as_bits(value).number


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
    exact = calculate(operator.truediv, left, right)
    return exact if type(exact) is Bits else math.floor(as_finite(exact))


def _divide_for_integer(machine: Machine, left: Value, right: Value) -> Value:
    both_integers = type(left) is type(right) is int
    return calculate(operator.floordiv if both_integers else _divide, left, right)


def remainder(machine: Machine, left: Value, right: Value) -> Value:
    if Bits not in (type(left), type(right)):
        left, right = as_integer(left), as_integer(right)
    return calculate(operator.mod, left, right)


def _are_plain_integers(machine: Machine, *values: Value) -> bool:
    are_plain = all(map(is_number, values)) and not all(map(looks_like_bits, values))
    return machine.integers_have_bits and are_plain


def _bitwise(combine: Callable[[int, int], int]) -> Operator:
    def meaning(machine: Machine, left: Value, right: Value) -> Value:
        if _are_plain_integers(machine, left, right):
            return calculate(combine, as_integer(left), as_integer(right))
        return calculate(combine, left if type(right) is Bits else as_bits(left), right)

    return meaning


def _shift(move: Callable[[int, int], int]) -> Operator:
    def meaning(machine: Machine, bits: Value, places: Value) -> Value:
        if as_integer(places) < 0:
            cause = Text("シフトするビット数が負です: {}", "The shift is negative: {}")
            raise PseudocodeError("arithmetic", cause.fill(places))
        places = min(as_integer(places), NUMBER_BOUND.bit_length())  # A longer shift adds nothing.
        if _are_plain_integers(machine, bits):
            return calculate(move, as_integer(bits), places)
        return calculate(move, as_bits(bits), places)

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
        return _bit_number(left) == _bit_number(right)
    if type(left) is type(right) or (is_number(left) and is_number(right)):
        return bool(without_rounding_error(left) == without_rounding_error(right))
    raise _incomparable(left, right)


def _ordering(compare: Callable[[Value, Value], Value]) -> Operator:
    def meaning(machine: Machine, left: Value, right: Value) -> Value:
        if (is_number(left) and is_number(right)) or type(left) is type(right) is str:
            return compare(without_rounding_error(left), without_rounding_error(right))
        if Bits in (type(left), type(right)):
            return compare(_bit_number(left), _bit_number(right))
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
    "real ÷": lambda machine, left, right: calculate(_divide, left, right),
    "integer ÷": _divide_for_integer,
    "商": _quotient,
    "mod": remainder,
    "=": _equal,
    "≠": lambda machine, left, right: not _equal(machine, left, right),
    **{sign: _ordering(compare) for sign, compare in ORDERINGS.items()},
}
