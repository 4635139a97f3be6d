"""What ÷ of two integers gives, which IPA leaves to each paper.

Where a type is wanted, `toward` settles each ÷ as "integer ÷" or "real ÷". A ÷ that is left open
follows the run's rule. If there is none, it gives a real, and warns if that mattered.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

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
# The operands from which these take their own type.
_PASSED_ON = {
    meanings.negative: 0,
    meanings.positive: 0,
    meanings.absolute: 0,
    meanings.repeated: 1,
    meanings.grid: 2,
}


def toward(wanted: Type, node: tree.Expression, rule: str | None) -> tree.Expression:
    """The expression as it reads where a value of that type, or an array of them, is wanted."""
    if wanted.name == BITS.name:
        return _as_bits(node)
    if wanted.name not in _SIGNS:
        return node
    if isinstance(node, tree.ArrayLiteral):
        return replace(node, elements=[toward(wanted, each, rule) for each in node.elements])
    if isinstance(node, tree.Phrase) and node.meaning in _PASSED_ON:
        operands, n = [*node.operands], _PASSED_ON[node.meaning]
        operands[n] = toward(wanted, operands[n], rule)
        return replace(node, operands=operands)
    if not isinstance(node, tree.Binary) or node.sign not in _ARITHMETIC:
        return node
    if (rule, wanted.name) == ("real", INTEGER.name) and has_open_division(node.left, node.right):
        return tree.Phrase(node.at, meanings.rounded_down, [node])  # once, at the end
    sign = _SIGNS[wanted.name] if node.sign == "÷" else node.sign
    return tree.Binary(node.at, sign, *(toward(wanted, n, rule) for n in (node.left, node.right)))


def _as_bits(node: tree.Expression) -> tree.Expression:
    if isinstance(node, tree.Constant) and looks_like_bits(node.value):
        return replace(node, value=as_bits(node.value))
    if isinstance(node, tree.Binary) and node.sign in (*_ARITHMETIC, *BIT_OPERATORS, "mod"):
        return replace(node, left=_as_bits(node.left), right=_as_bits(node.right))
    return node


def terms(*nodes: tree.Expression) -> Iterator[tree.Expression]:
    """The nodes, and all that their arithmetic is made of."""
    waiting = [*nodes]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, tree.Binary) and node.sign in _ARITHMETIC:
            waiting += [node.right, node.left]
        elif isinstance(node, tree.Phrase) and _PASSED_ON.get(node.meaning) == 0:
            waiting += node.operands


def is_open_division(node: tree.Expression) -> bool:
    return isinstance(node, tree.Binary) and node.sign == "÷"


def has_open_division(*nodes: tree.Expression) -> bool:
    return any(map(is_open_division, terms(*nodes)))


def warning_of_fractions(machine: Machine, at: Token, divide: Operate) -> Operate:
    """`divide`, which says so the first time that two integers leave a remainder."""

    def watched(left: Value, right: Value) -> Value:
        result = divide(left, right)
        if type(result) is float and type(left) is type(right) is int and is_new():
            doubt = Text(
                "{0} ÷ {1} を実数の {2} として計算しました。整数の商なら {3} です。",
                "{0} ÷ {1} was taken as the real {2}. As a quotient it would be {3}.",
            )
            _warn(
                machine,
                at,
                doubt.fill(*(show(n, 40) for n in (left, right, result, left // right))),
            )
        return result

    is_new = _once()
    return watched


def warning_of_difference(
    machine: Machine, at: Token, with_reals: Evaluate, with_quotients: Evaluate
) -> Evaluate:
    """A comparison, which says so the first time that quotients would turn it round."""

    def compare(frame: Frame) -> Value:
        result = with_reals(frame)
        try:
            agrees = with_quotients(frame) is result
        except PseudocodeError:
            agrees = False
        if not agrees and is_new():
            doubt = Text(
                "÷ の結果を実数として比較し、{} になりました。整数の商なら結果が変わります。",
                "With ÷ taken as a real, this comparison is {}. With the quotient it would not be.",
            )
            _warn(machine, at, doubt.fill(show(result)))
        return result

    is_new = _once()
    return compare


def _once() -> Callable[[], bool]:
    answers = iter([True])
    return lambda: next(answers, False)


def _warn(machine: Machine, at: Token, doubt: Text) -> None:
    placed = PseudocodeError("arithmetic", doubt, at).text
    machine.warn(Notice.of(Text(*(each.partition("\n")[0] for each in placed)), Remedy("division")))
