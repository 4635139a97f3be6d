"""Evaluate expressions.

Each node is turned once into a Python closure that takes the current frame. That finds unknown
names before anything runs, and a loop does not walk the tree again each time round.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..text.language import Text
from . import shortcuts, tree
from .calls import Calls, Procedure
from .errors import PseudocodeError, unknown_name
from .library import Class, Library
from .machine import Machine
from .members import class_of, member_of, needs_brackets
from .operators import OPERATORS
from .shortcuts import Evaluate, Frame
from .source import Token
from .values import ANY, INTEGER, Type, Value, as_boolean


class Variable(NamedTuple):
    slot: int  # in the frame, from 1
    type: Type
    home: Frame | None = None  # the globals' frame, for a global seen from a procedure


class Evaluator:
    def __init__(
        self,
        machine: Machine,
        library: Library,
        variables: dict[str, Variable],
        procedures: dict[str, Procedure] | None = None,
    ) -> None:
        self.machine, self.library = machine, library
        self.variables, self.procedures = variables, procedures or {}
        self._calls = Calls(self)

    def compile(self, node: tree.Expression, may_be_undefined: bool = False) -> Evaluate:
        match node:
            case tree.Constant(value=value):
                return lambda frame: value
            case tree.Name():
                return self._name(node, may_be_undefined)
            case tree.Index():
                return self._index(node, may_be_undefined)
            case tree.Member():
                return self._member(node, may_be_undefined)
            case tree.Call():
                return self._calls.compile(node)
            case tree.Binary():
                return self._logic(node) if node.sign in ("and", "or") else self._binary(node)
            case tree.ArrayLiteral(elements=elements):
                return self._apply(node.at, _new_array, elements)
        assert isinstance(node, tree.Phrase)
        return self._apply(node.at, node.meaning, node.operands)

    def compile_as(
        self, node: tree.Expression, wanted: Type, copy: bool, may_be_undefined: bool = False
    ) -> Evaluate:
        """A value on its way into a place of type `wanted`."""
        # Linked lists pass 未定義 references along; for any other type that is a mistake.
        is_reference = (
            may_be_undefined or wanted.is_class or (wanted == ANY and self._may_be_instance(node))
        )
        evaluate = self.compile(_for_integer(node) if wanted == INTEGER else node, is_reference)
        if not is_reference and isinstance(node, tree.Call) and self._calls.returns_nothing(node):
            evaluate = self._defined(evaluate, node)
        if wanted != ANY and self.type_of(node) == wanted and not (copy and wanted.rank):
            return evaluate  # it was checked on its way into the place that it comes from
        # A literal is new, so copying it is harmless, and checks every element.
        conform = self.library.conformer(
            self.machine, wanted, copy or type(node) is tree.ArrayLiteral
        )
        plain: type | None = int if wanted in (INTEGER, ANY) else None  # a type that needs no check
        if wanted.is_class:
            plain = self.library.classes[wanted.name].python_type

        def conformed(frame: Frame) -> Value:
            value = evaluate(frame)
            if type(value) is plain:
                return value
            try:
                return conform(value)
            except PseudocodeError as error:
                raise error.placed(node.at) from None

        return conformed

    def condition(self, node: tree.Expression) -> Evaluate:
        if isinstance(node, tree.Binary) and node.sign in (*shortcuts.COMPARISONS, "and", "or"):
            return self.compile(node)
        return self._apply(node.at, lambda machine, value: as_boolean(value), [node])

    def type_of(self, node: tree.Expression) -> Type:
        """The declared type of a place, where the declarations tell."""
        if isinstance(node, tree.Name):
            return self.variable(node.at).type
        if isinstance(node, tree.Index):
            return self.type_of(node.array).element
        if isinstance(node, tree.Member) and (owner := self.declared_class(node.owner)):
            return owner.members.get(node.at.text, ANY)
        return ANY

    def variable(self, at: Token) -> Variable:
        if at.text in self.variables:
            return self.variables[at.text]
        if at.text in self._calls.names():
            raise needs_brackets(at)
        cause = Text("{} という変数はありません。", "There is no variable {}.").fill(at.text)
        raise unknown_name(cause, at, [*self.variables, "true", "false"])

    def _may_be_instance(self, node: tree.Expression) -> bool:
        declared = self.type_of(node)
        if isinstance(node, tree.Call) and node.owner is None and node.at.text in self.procedures:
            return (self.procedures[node.at.text].returns or ANY).is_class
        return declared.is_class or (declared == ANY and isinstance(node, tree.Member))

    def declared_class(self, node: tree.Expression) -> Class | None:
        declared = self.type_of(node)
        return self.library.classes[declared.name] if declared.is_class else None

    def classes_in_scope(self) -> list[Class]:
        types = (variable.type for variable in self.variables.values())
        return [self.library.classes[each.name] for each in types if each.is_class]

    def _name(self, node: tree.Name, may_be_undefined: bool) -> Evaluate:
        slot, _, home = self.variable(node.at)

        def read(frame: Frame) -> Value:
            value = (home or frame)[slot]
            if value is None and not may_be_undefined:
                raise _undefined(node.at.text, node.at)
            return value

        return read if home else lambda frame: read(frame) if (v := frame[slot]) is None else v

    def index_number(self, node: tree.Index) -> Evaluate:
        return self.compile(_for_integer(node.number))

    def _index(self, node: tree.Index, may_be_undefined: bool) -> Evaluate:
        get_array, machine = self.compile(node.array), self.machine

        def read(array: Value, number: Value) -> Value:
            try:
                value = machine.element(array, number)
            except PseudocodeError as error:
                raise error.placed(node.at) from None
            if value is None and not may_be_undefined:
                raise _undefined(Text("要素番号 {} の要素", "Element {}").fill(number), node.at)
            return value

        array, base = node.array, machine.base
        constant = node.number.value if isinstance(node.number, tree.Constant) else None
        if type(constant) is int and constant >= base:
            general = shortcuts.constant_element(get_array, constant, base, read)
            if (
                isinstance(array, tree.Member)
                and self.type_of(array).rank
                and (slot := self.local_slot(array.owner))
            ):
                return shortcuts.member_element(slot, array.at.text, constant, base, general)
            return general
        general = shortcuts.element(get_array, self.index_number(node), base, read)
        if (slot := self.local_slot(array)) and (number_slot := self.local_slot(node.number)):
            return shortcuts.local_element(slot, number_slot, base, general)
        return general

    def local_slot(self, node: tree.Expression) -> int | None:
        variable = self.variable(node.at) if isinstance(node, tree.Name) else None
        return variable.slot if variable and variable.home is None else None

    def member_type(self, node: tree.Member) -> Callable[[Value], Type]:
        """Checks that an instance has the member, now if its class is declared, or when it runs."""
        if declared := self.declared_class(node.owner):
            member_of(declared, node.at)
        return lambda owner: member_of(class_of(self.library, owner, node.at), node.at)

    def _member(self, node: tree.Member, may_be_undefined: bool) -> Evaluate:
        get_owner, member_type, name = (
            self.compile(node.owner),
            self.member_type(node),
            node.at.text,
        )
        checked: type | None = None

        def read(frame: Frame) -> Value:
            nonlocal checked
            owner = get_owner(frame)
            if type(owner) is not checked:
                member_type(owner)
                checked = type(owner)
            value = getattr(owner, name, None)
            if value is None and not may_be_undefined:
                raise _undefined(name, node.at)
            return value

        if (slot := self.local_slot(node.owner)) and (declared := self.declared_class(node.owner)):
            return shortcuts.local_member(slot, declared.python_type, name, read)
        return read

    def _logic(self, node: tree.Binary) -> Evaluate:
        left, right = self.condition(node.left), self.condition(node.right)
        if node.sign == "and":
            return lambda frame: left(frame) and right(frame)
        return lambda frame: left(frame) or right(frame)

    def _binary(self, node: tree.Binary) -> Evaluate:
        sides = [node.left, node.right]
        if node.sign in ("mod", "商"):
            sides = [_for_integer(side) for side in sides]
        asks_if_undefined = node.sign in ("=", "≠") and any(
            isinstance(side, tree.Constant) and side.value is None for side in sides
        )
        left, right = (
            self.compile(
                side, asks_if_undefined or (node.sign in "=≠" and self.type_of(side).is_class)
            )
            for side in sides
        )
        operate = self.operation(node.sign, node.at)
        if node.sign in "=≠" and not (asks_if_undefined or any(map(self._may_be_instance, sides))):
            left, right = (
                self._defined(each, side) for each, side in zip((left, right), sides, strict=True)
            )
        constant = node.right.value if isinstance(node.right, tree.Constant) else None
        quick = shortcuts.against_constant(node.sign, left, constant, operate)
        general = quick or shortcuts.binary(node.sign, left, right, operate)
        if (first := self.local_slot(node.left)) and (second := self.local_slot(node.right)):
            return shortcuts.between_locals(node.sign, first, second, general)
        return general

    def _defined(self, evaluate: Evaluate, node: tree.Expression) -> Evaluate:
        """Only a call can give 未定義 without complaining itself."""
        if not isinstance(node, tree.Call):
            return evaluate

        def checked(frame: Frame) -> Value:
            if (value := evaluate(frame)) is None:
                raise _undefined(f"{node.at.text}(…)", node.at)
            return value

        return checked

    def operation(self, sign: str, at: Token) -> Callable[[Value, Value], Value]:
        meaning, machine = OPERATORS[sign], self.machine

        def operate(left: Value, right: Value) -> Value:
            try:
                return meaning(machine, left, right)
            except PseudocodeError as error:
                raise error.placed(at) from None

        return operate

    def _apply(
        self, at: Token, meaning: Callable[..., Value], nodes: list[tree.Expression]
    ) -> Evaluate:
        operands, machine = [self.compile(node) for node in nodes], self.machine

        def apply(frame: Frame) -> Value:
            values = [operand(frame) for operand in operands]
            try:
                return meaning(machine, *values)
            except PseudocodeError as error:
                raise error.placed(at) from None

        return apply


def _for_integer(node: tree.Expression) -> tree.Expression:
    """Where an integer is wanted, the arithmetic is that of integers: each ÷ gives the quotient."""
    if not isinstance(node, tree.Binary) or node.sign not in "+-×÷":
        return node
    sign = "integer ÷" if node.sign == "÷" else node.sign
    return tree.Binary(node.at, sign, _for_integer(node.left), _for_integer(node.right))


def _new_array(machine: Machine, *elements: Value) -> Value:
    return machine.copy(list(elements))


def _undefined(what: Text | str, at: Token) -> PseudocodeError:
    cause = Text("{} は未定義です（まだ値がありません）。", "{} is 未定義: it has no value yet.")
    return PseudocodeError("undefined-value", cause.fill(what), at)
