"""The operators: Python's own where the types show that it gives the same, or else a helper."""

from ..runtime.values import ANY, BITS, BOOLEAN, INTEGER, REAL, STRING, Type
from .code import Binding, Code, called, infix
from .facts import BIT_LIKE, INFINITY, Facts

_COMPARISONS = {"=": "==", "≠": "!=", "<": "<", "≦": "<=", ">": ">", "≧": ">="}
_ARITHMETIC = {"+": ("+", Binding.SUM), "-": ("-", Binding.SUM), "×": ("*", Binding.PRODUCT)}
_BITWISE = {
    "∧": ("&", "and_"),
    "∨": ("|", "or_"),
    "⊕": ("^", "xor"),
    "<<": ("<<", "lshift"),
    ">>": (">>", "rshift"),
}
_DIVISIONS = {"÷": "divide", "real ÷": "divide", "integer ÷": "divide_whole", "商": "quotient"}
SIGNS = {*_COMPARISONS, *_ARITHMETIC, *_BITWISE, *_DIVISIONS, "mod", "and", "or"}


def operate(facts: Facts, sign: str, left: Code, right: Code) -> Code:
    if sign in ("and", "or"):
        return _logic(facts, sign, left, right)
    if sign in _COMPARISONS:
        return infix(left, _COMPARISONS[sign], right, Binding.COMPARISON, BOOLEAN)
    if sign in _DIVISIONS:
        return _division(facts, sign, left, right)
    if sign in _ARITHMETIC:
        python, binding = _ARITHMETIC[sign]
        return infix(left, python, right, binding, _result(left, right))
    left, right = as_integer(facts, left), as_integer(facts, right)
    if sign == "mod":
        return infix(left, "%", right, Binding.PRODUCT, _result(left, right))
    python, function = _BITWISE[sign]
    if BIT_LIKE in facts.kinds and BITS not in (left.type, right.type):
        facts.note(BITS)
        return called("bitwise", f"operator.{function}", left, right)
    return infix(left, python, right, Binding.BITS, _result(left, right))


def _result(left: Code, right: Code) -> Type:
    types = left.type, right.type
    stronger = next((kind for kind in (STRING, BITS, REAL) if kind in types), ANY)
    return INTEGER if types == (INTEGER, INTEGER) else stronger


def _logic(facts: Facts, sign: str, left: Code, right: Code) -> Code:
    if BOOLEAN in (left.type, right.type):
        return infix(left, sign, right, Binding[sign.upper()], BOOLEAN)
    if left.type == right.type == ANY:
        return called("both" if sign == "and" else "either", left, f"lambda: {right.text}")
    return operate(facts, "∧" if sign == "and" else "∨", left, right)


def _division(facts: Facts, sign: str, left: Code, right: Code) -> Code:
    result, function = _result(left, right), _DIVISIONS[sign]
    # ∞ // 2 is no number in Python.
    is_whole = are_whole(facts, left, right) and INFINITY not in facts.kinds
    if result == BITS or (function != "divide" and is_whole):
        return infix(left, "//", right, Binding.PRODUCT, result)
    if sign == "商":
        return called(function, left, right, gives=INTEGER)
    if result == REAL:
        return infix(left, "/", right, Binding.PRODUCT, REAL)
    if function != "divide" and result == INTEGER:
        return called(function, left, right, gives=INTEGER)
    facts.note(REAL)
    return called(function, left, right)


def are_whole(facts: Facts, *values: Code) -> bool:
    return not any(facts.may_be(each.type, REAL) for each in values)


def as_integer(facts: Facts, value: Code) -> Code:
    if facts.may_be(value.type, REAL):
        return called("integer", value, gives=ANY if facts.may_be(value.type, BITS) else INTEGER)
    return (
        value._replace(type=INTEGER)
        if value.type == ANY and BITS.name not in facts.kinds
        else value
    )
