"""Decide what ÷ of two integers gives. IPA's notation leaves this to each exam paper.

Where a type is expected, `for_type` turns each ÷ into "integer ÷" or "real ÷". Any other ÷ is
"open", and follows the run's setting. With no setting it gives a real, and warns if that matters.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeGuard

from ...text.errors import Notice, Remedy
from ...text.language import Text
from ..errors import PseudocodeError
from ..japanese import meanings
from ..paste.source import Token
from ..syntax import tree
from .fast_paths import Evaluate, Frame, Operate
from .formatting import show
from .machine import Machine
from .operators import BIT_OPERATORS
from .type_checks import as_bits, looks_like_bits
from .values import BITS, INTEGER, REAL, Type, Value

_ARITHMETIC = ("+", "-", "×", "÷")
_SIGNS = {INTEGER.name: "integer ÷", REAL.name: "real ÷"}
# The result of each of these operations has the type of the operand at this position.
_TYPE_GIVING_OPERAND = {
    meanings.negative: 0,
    meanings.positive: 0,
    meanings.absolute: 0,
    meanings.repeated: 1,
}


def for_type(wanted: Type, node: tree.Expression, rule: str | None) -> tree.Expression:
    """Rewrite an expression for a place that expects this type, or an array of this type."""
    if wanted.name == BITS.name:
        return _as_bits(node)
    if wanted.name not in _SIGNS:
        return node
    if isinstance(node, tree.ArrayLiteral):
        return replace(node, elements=[for_type(wanted, item, rule) for item in node.elements])
    if isinstance(node, tree.Phrase) and node.meaning in _TYPE_GIVING_OPERAND:
        operands, n = [*node.operands], _TYPE_GIVING_OPERAND[node.meaning]
        operands[n] = for_type(wanted, operands[n], rule)
        return replace(node, operands=operands)
    if not isinstance(node, tree.Binary) or node.sign not in _ARITHMETIC:
        return node
    if (rule, wanted.name) == ("real", INTEGER.name) and has_open_division(node.left, node.right):
        return tree.Phrase(node.at, meanings.rounded_down, [node])  # Round only the result.
    sign = _SIGNS[wanted.name] if node.sign == "÷" else node.sign
    return tree.Binary(node.at, sign, *(for_type(wanted, n, rule) for n in (node.left, node.right)))


def _as_bits(node: tree.Expression) -> tree.Expression:
    if isinstance(node, tree.Constant) and looks_like_bits(node.value):
        return replace(node, value=as_bits(node.value))
    if isinstance(node, tree.Binary) and node.sign in (*_ARITHMETIC, *BIT_OPERATORS, "mod"):
        return replace(node, left=_as_bits(node.left), right=_as_bits(node.right))
    return node


def terms(*nodes: tree.Expression) -> Iterator[tree.Expression]:
    """Yield the nodes, and all the operands of the arithmetic inside them."""
    waiting = [*nodes]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, tree.Binary) and node.sign in _ARITHMETIC:
            waiting += [node.right, node.left]
        elif isinstance(node, tree.Phrase) and _TYPE_GIVING_OPERAND.get(node.meaning) == 0:
            waiting += node.operands


def is_open_division(node: tree.Expression) -> TypeGuard[tree.Binary]:
    return isinstance(node, tree.Binary) and node.sign == "÷"


def has_open_division(*nodes: tree.Expression) -> bool:
    return any(map(is_open_division, terms(*nodes)))


def warn_about_fractions(machine: Machine, at: Token, divide: Operate) -> Operate:
    """Wrap `divide` so that it warns the first time that two integers leave a remainder."""

    def watched(left: Value, right: Value) -> Value:
        result = divide(left, right)
        if type(result) is float and type(left) is type(right) is int and is_new():
            warning = Text(
                "{0} ÷ {1} を実数の {2} として計算しました。整数の商なら {3} です。",
                "{0} ÷ {1} was calculated as the real number {2}. Integer division would give {3}.",
            )
            numbers = (show(number, 40) for number in (left, right, result, left // right))
            _warn(machine, at, warning.fill(*numbers))
        return result

    is_new = _once()
    return watched


def warn_about_comparison(
    machine: Machine, at: Token, with_reals: Evaluate, with_quotients: Evaluate
) -> Evaluate:
    """Wrap a comparison so that it warns the first time that integer division would change it."""

    def compare(frame: Frame) -> Value:
        result = with_reals(frame)
        try:
            agrees = with_quotients(frame) is result
        except PseudocodeError:
            agrees = False
        if not agrees and is_new():
            warning = Text(
                "÷ の結果を実数として比較し、{} になりました。整数の商なら結果が変わります。",
                "This comparison is {} because ÷ gave a real number. Integer division would change it.",
            )
            _warn(machine, at, warning.fill(show(result)))
        return result

    is_new = _once()
    return compare


def _once() -> Callable[[], bool]:
    answers = iter([True])
    return lambda: next(answers, False)


def _warn(machine: Machine, at: Token, warning: Text) -> None:
    placed = PseudocodeError("arithmetic", warning, at).text
    machine.warn(Notice.of(Text(*(text.partition("\n")[0] for text in placed)), Remedy("division")))
