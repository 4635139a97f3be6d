"""Mark each ÷ with what its place expects, where that settles what two integers give.

`for_type` turns a ÷ into "integer ÷" or "real ÷". Any other ÷ follows the topic `division`.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeGuard

from ..japanese import lowering, meanings
from ..syntax import tree
from .operators import BIT_OPERATORS
from .type_checks import as_bits, looks_like_bits
from .values import BITS, INTEGER, REAL, Type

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
    if isinstance(node, tree.Either):
        first, second = (for_type(wanted, part, rule) for part in (node.first, node.second))
        return replace(node, first=first, second=second)
    if not isinstance(node, tree.Binary) or node.sign not in _ARITHMETIC:
        return node
    # A ÷ that comes last gives the same integer under both readings. An earlier one may not.
    if (
        wanted.name == INTEGER.name
        and rule != "integer"
        and has_open_division(node.left, node.right)
    ):
        rounded_once = lowering.with_open_rounding(
            tree.Phrase(node.at, meanings.rounded_down, [node])
        )
        if rule == "real":
            return rounded_once
        at = next(filter(is_open_division, terms(node.left, node.right))).at
        return tree.Either(at, "division", for_type(wanted, node, "integer"), rounded_once)
    sign = _SIGNS[wanted.name] if node.sign == "÷" else node.sign
    return tree.Binary(node.at, sign, *(for_type(wanted, n, rule) for n in (node.left, node.right)))


def _as_bits(node: tree.Expression) -> tree.Expression:
    if isinstance(node, tree.Constant) and looks_like_bits(node.value):
        return replace(node, value=as_bits(node.value))
    if isinstance(node, tree.Either):
        return replace(node, first=_as_bits(node.first), second=_as_bits(node.second))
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
        elif isinstance(node, tree.Either):
            waiting += [node.second, node.first]


def is_open_division(node: tree.Expression) -> TypeGuard[tree.Binary]:
    return isinstance(node, tree.Binary) and node.sign == "÷"


def has_open_division(*nodes: tree.Expression) -> bool:
    return any(map(is_open_division, terms(*nodes)))


def both_readings(comparison: tree.Binary) -> tree.Either:
    """Write a comparison that holds a ÷ once with reals, and once with quotients."""
    sides = comparison.left, comparison.right
    at = next(filter(is_open_division, terms(*sides))).at
    with_reals, with_quotients = (
        tree.Binary(comparison.at, comparison.sign, *(for_type(kind, x, "integer") for x in sides))
        for kind in (REAL, INTEGER)
    )
    return tree.Either(at, "division", with_reals, with_quotients)
