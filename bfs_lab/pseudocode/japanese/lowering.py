"""Lower a phrase: build its tree from the core operations of meanings.py and the operators.

The interpreter and the translator see only the lowered tree. An operand that a builder uses twice
is evaluated twice, so a phrase that must not repeat a call needs a core operation of its own.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..paste.source import Token
from ..syntax import tree
from ..syntax.tree import Constant, Expression, Phrase
from . import meanings

Build = Callable[..., Any]  # A builder takes the phrase's first token, and then its operands.

_SEPARATORS = {" ": "空白区切りで", ",": "コンマ区切りで", "\n": "改行区切りで", "": "連結して"}


def core(meaning: meanings.Meaning, *constants: int) -> Build:
    """Apply a core operation to the phrase's operands, followed by `constants`."""
    return lambda at, *operands: Phrase(
        at, meaning, [*operands, *(Constant(at, constant) for constant in constants)]
    )


def binary(sign: str, constant: int | None = None) -> Build:
    """Apply an operator to two operands, or to one operand and `constant`."""
    return lambda at, x, y=None: tree.Binary(at, sign, x, y or Constant(at, constant))


def then(first: Build, second: Build) -> Build:
    """Pass the result of one builder to another."""
    return lambda at, *operands: second(at, first(at, *operands))


def swapped(build: Build) -> Build:
    return lambda at, x, y: build(at, y, x)


def either(build: Build) -> Build:
    """Build the condition for (x, y) and for (x, z), and join the two with `or`."""
    return lambda at, x, y, z: tree.Binary(at, "or", build(at, x, y), build(at, x, z))


def negated_either(build: Build) -> Build:
    """Build 「x が y または z で…ない」, which may deny the condition for both or for just one."""

    def readings(at: Token, x: Expression, y: Expression, z: Expression) -> Expression:
        first, second = (Phrase(at, meanings.negation, [build(at, x, one)]) for one in (y, z))
        neither, not_both = (tree.Binary(at, sign, first, second) for sign in ("and", "or"))
        wording = tree.Wording("{}が{} または {}で割り切れない", [x, y, z])
        return tree.Either(at, "negated-or", neither, not_both, wording=wording)

    return readings


def shown_as(form: str, build: Build) -> Build:
    """Make the printer write the phrase as `form`, instead of writing its lowered tree."""
    return lambda at, *operands: replace(
        build(at, *operands), wording=tree.Wording(form, [*operands])
    )


def difference(at: Token, x: Expression, y: Expression) -> Expression:
    signed = tree.Binary(at, "-", x, y)
    absolute = Phrase(at, meanings.absolute, [signed])
    return tree.Either(
        at, "difference", signed, absolute, wording=tree.Wording("{}と{}の差", [x, y])
    )


def with_open_rounding(node: Expression) -> Expression:
    """Give 切り捨て and 切り上げ their second reading, which rounds a negative number's size."""
    by_size = {
        meanings.rounded_down: meanings.whole_part,
        meanings.rounded_up: meanings.rounded_outward,
    }
    if not isinstance(node, Phrase) or node.meaning not in by_size:
        return node
    return tree.Either(node.at, "negative", node, replace(node, meaning=by_size[node.meaning]))


def array_of(at: Token, *elements: Expression) -> Expression:
    return tree.ArrayLiteral(at, [*elements])


def filled_array(at: Token, size: Expression, inner: Expression, *more: Expression) -> Expression:
    """Build an array from the size of each dimension, followed by the value of its elements."""
    return Phrase(at, meanings.repeated, [size, filled_array(at, inner, *more) if more else inner])


def slice_by_count(at: Token, items: Expression, first: Expression, count: Expression) -> Phrase:
    last = tree.Binary(at, "-", tree.Binary(at, "+", first, count), Constant(at, 1))
    return Phrase(at, meanings.portion, [items, first, last])


def slice_by_index(at: Token, items: Expression, *indexes: Expression) -> Phrase:
    positions = (Phrase(at, meanings.position_of_index, [index]) for index in indexes)
    return Phrase(at, meanings.portion, [items, *positions])


def slice_from_start(at: Token, items: Expression, count: Expression) -> Phrase:
    return Phrase(at, meanings.portion, [items, Constant(at, 1), count])


def slice_to_end(at: Token, items: Expression, first: Expression) -> Phrase:
    return Phrase(at, meanings.portion, [items, first, Phrase(at, meanings.length, [items])])


def compare_elements(
    at: Token, quantifier: meanings.Meaning, items: Expression, sign: str, value: Expression
) -> Phrase:
    """Compare some element, or every element, with a value."""
    which = "いずれか" if quantifier is meanings.some else "全て"
    wording = tree.Wording(f"{{}}の{which}の要素 {sign} {{}}", [items, value])
    return Phrase(at, quantifier, [items, Constant(at, sign), value], wording=wording)


def output(
    at: Token,
    operands: list[Expression],
    separator: str | None = None,
    ends_line: bool = True,
    of_elements: bool = False,
) -> Phrase:
    """Print the operands, or their elements. If no separator is stated, a space is assumed."""
    between = " " if separator is None else separator
    form = " と ".join("{}" for _ in operands) + ("の全ての要素を" if of_elements else "を")
    form += _SEPARATORS[between] if of_elements or len(operands) > 1 else ""
    form += "出力する" if ends_line else "改行せずに出力する"
    options = Constant(at, between, is_assumed=separator is None), Constant(at, ends_line)
    meaning = meanings.print_elements if of_elements else meanings.print_values
    wording = tree.Wording(form if operands else "改行する", operands)
    return Phrase(at, meaning, [*options, *operands], wording=wording)


def announcement(at: Token, prose: Expression) -> Phrase:
    """Print a message that is given in reported speech: 「解がない旨」 prints 解がありません."""
    message = prose
    if isinstance(prose, Constant) and (text := str(prose.value)).endswith("がない"):
        message = replace(prose, value=text.removesuffix("ない") + "ありません")
    return replace(
        output(at, [message]), wording=tree.Wording("{}旨のメッセージを出力する", [prose])
    )


def update(sign: str, constant: int | None = None) -> Build:
    """Build `x ← x ＋ y`, or the same with another operator."""
    return lambda at, x, y=None: tree.Assign(at, x, binary(sign, constant)(at, x, y))


def perform(meaning: meanings.Meaning, *constants: int) -> Build:
    return then(core(meaning, *constants), tree.Perform)


def in_place(reorder: Build) -> Build:
    return lambda at, x: perform(meanings.rearrange)(at, x, reorder(at, x))


def prepend(at: Token, items: Expression, value: Expression) -> tree.Statement:
    return tree.Perform(at, Phrase(at, meanings.insert_at, [items, Constant(at, 1), value]))


def remove(at: Token, element: Expression) -> tree.Statement | None:
    """Remove an element that was parsed as a value, such as 「aの末尾の要素」."""
    match element:
        case Phrase(meaning=meanings.element_at, operands=operands):
            return tree.Perform(at, Phrase(at, meanings.remove_at, operands))
        case Phrase(meaning=meanings.element_from_end, operands=[items, Constant(value=1)]):
            return tree.Perform(at, Phrase(at, meanings.remove_last, [items]))
    return None
