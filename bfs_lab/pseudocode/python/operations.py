"""Translate an operator to Python's own if the types guarantee the same result, or to a helper."""

from ..runtime.values import ANY, BITS, BOOLEAN, INTEGER, REAL, STRING, Type
from .code import Precedence, PythonExpression, call_code, infix_code
from .facts import BIT_LIKE, INFINITY, Facts

_COMPARISONS = {"=": "==", "≠": "!=", "<": "<", "≦": "<=", ">": ">", "≧": ">="}
_ARITHMETIC = {
    "+": ("+", Precedence.SUM),
    "-": ("-", Precedence.SUM),
    "×": ("*", Precedence.PRODUCT),
}
_BITWISE = {
    "∧": ("&", "and_"),
    "∨": ("|", "or_"),
    "⊕": ("^", "xor"),
    "<<": ("<<", "lshift"),
    ">>": (">>", "rshift"),
}
_DIVISIONS = {"÷": "divide", "real ÷": "divide", "integer ÷": "divide_whole", "商": "quotient"}
SIGNS = {*_COMPARISONS, *_ARITHMETIC, *_BITWISE, *_DIVISIONS, "mod", "and", "or"}


def operator_code(
    facts: Facts, sign: str, left: PythonExpression, right: PythonExpression
) -> PythonExpression:
    if sign in ("and", "or"):
        return _logic(facts, sign, left, right)
    if sign in _COMPARISONS:
        return infix_code(left, _COMPARISONS[sign], right, Precedence.COMPARISON, BOOLEAN)
    if sign in _DIVISIONS:
        return _division(facts, sign, left, right)
    if sign in _ARITHMETIC:
        python, precedence = _ARITHMETIC[sign]
        return infix_code(left, python, right, precedence, _result(left, right))
    left, right = as_integer(facts, left), as_integer(facts, right)
    if sign == "mod":
        return infix_code(left, "%", right, Precedence.PRODUCT, _result(left, right))
    python, function = _BITWISE[sign]
    if BIT_LIKE in facts.kinds and BITS not in (left.type, right.type):
        facts.note(BITS)
        return call_code("bitwise", f"operator.{function}", left, right)
    return infix_code(left, python, right, Precedence.BITS, _result(left, right))


def _result(left: PythonExpression, right: PythonExpression) -> Type:
    types = left.type, right.type
    stronger = next((kind for kind in (STRING, BITS, REAL) if kind in types), ANY)
    return INTEGER if types == (INTEGER, INTEGER) else stronger


def _logic(
    facts: Facts, sign: str, left: PythonExpression, right: PythonExpression
) -> PythonExpression:
    if BOOLEAN in (left.type, right.type):
        return infix_code(left, sign, right, Precedence[sign.upper()], BOOLEAN)
    if left.type == right.type == ANY:
        return call_code("both" if sign == "and" else "either", left, f"lambda: {right.text}")
    return operator_code(facts, "∧" if sign == "and" else "∨", left, right)


def _division(
    facts: Facts, sign: str, left: PythonExpression, right: PythonExpression
) -> PythonExpression:
    result, function = _result(left, right), _DIVISIONS[sign]
    # In Python, ∞ // 2 is nan.
    is_whole = are_integers_only(facts, left, right) and INFINITY not in facts.kinds
    if result == BITS or (function != "divide" and is_whole):
        return infix_code(left, "//", right, Precedence.PRODUCT, result)
    if sign == "商":
        return call_code(function, left, right, gives=INTEGER)
    if result == REAL:
        return infix_code(left, "/", right, Precedence.PRODUCT, REAL)
    if function != "divide" and result == INTEGER:
        return call_code(function, left, right, gives=INTEGER)
    facts.note(REAL)
    return call_code(function, left, right)


def are_integers_only(facts: Facts, *values: PythonExpression) -> bool:
    return not any(facts.may_be(value.type, REAL) for value in values)


def as_integer(facts: Facts, value: PythonExpression) -> PythonExpression:
    if facts.may_be(value.type, REAL):
        return call_code("integer", value, gives=ANY if facts.may_be(value.type, BITS) else INTEGER)
    is_integer = value.type == ANY and BITS.name not in facts.kinds
    return value._replace(type=INTEGER) if is_integer else value
