"""Evaluate expressions.

Each node is compiled once into a Python closure that takes the current frame. Unknown names are
therefore found before anything runs, and a loop does not walk the tree again in each iteration.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...text.errors import Remedy
from ...text.language import Text
from ..errors import PseudocodeError, placing, unknown_name
from ..japanese.meanings import ROUNDED_RATIOS
from ..library import Class, Library
from ..paste.source import Token
from ..syntax import tree
from ..syntax.usage import Usage, indexed_variable
from . import division, fast_paths, meeting
from .calls import Calls, CompiledProcedure
from .fast_paths import Evaluate, Frame, Operate
from .machine import Conform, Machine
from .members import class_of, member_of, needs_brackets
from .operands import ChangedArray, IntegerOperand, NewElement, RealOperand, annotated_operands
from .operators import BIT_OPERATORS, OPERATORS
from .type_checks import as_boolean, wrong_type
from .values import ANY, BITS, BOOLEAN, INTEGER, REAL, Bits, Type, Value, is_number

_TO_COMPARE = Text("比較する値", "a value to compare")


class Variable(NamedTuple):
    slot: int  # the variable's position in the frame, from 1
    type: Type
    home: Frame | None = None  # the globals' frame, for a global seen from a procedure


class Evaluator:
    def __init__(
        self,
        machine: Machine,
        library: Library,
        variables: dict[str, Variable],
        procedures: dict[str, CompiledProcedure] | None = None,
        usage: Usage | None = None,
        mistakes: list[PseudocodeError] | None = None,
    ) -> None:
        """If `mistakes` is given, errors are added to it instead of being raised."""
        self.usage, self._mistakes = usage or Usage(), mistakes
        self.machine, self.library = machine, library
        self.variables, self.procedures = variables, procedures or {}
        self._calls = Calls(self)
        self._comparer = meeting.Comparer(machine.readings, self.compile)

    def note(self, mistake: PseudocodeError) -> None:
        if self._mistakes is None:
            raise mistake
        self._mistakes.append(mistake)

    def compile(self, node: tree.Expression, may_be_undefined: bool = False) -> Evaluate:
        if type(node) is tree.Call and (shared := self._comparer.shared.get(id(node.arguments))):
            return shared
        try:
            return self._compile(self._calls.as_phrase(node), may_be_undefined)
        except PseudocodeError as mistake:
            self.note(mistake)
        for argument in node.arguments if isinstance(node, tree.Call) else ():
            self.compile(argument)  # Report the mistakes in the arguments too.
        return lambda frame: None

    def _compile(self, node: tree.Expression, may_be_undefined: bool) -> Evaluate:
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
            case tree.Either(topic=topic) if self.machine.readings.picked(topic):
                return self.compile(self.taken(node))
            case tree.Either():
                return self._comparer.compile(node)
            case tree.ArrayLiteral(elements=elements):
                return self._apply(node.at, _new_array, [*map(self._element, elements)])
        assert isinstance(node, tree.Phrase)
        return self._phrase(node)

    def for_type(self, wanted: Type, node: tree.Expression) -> tree.Expression:
        return division.for_type(wanted, node, self._division_rule)

    @property
    def _division_rule(self) -> str | None:
        return self.machine.division or self.machine.readings.picked("division")

    def taken(self, node: tree.Either) -> tree.Expression:
        """Return the reading of an expression that this run takes."""
        return node.second if self.machine.readings.position(node.topic) else node.first

    def sign_of(self, node: tree.Binary) -> str:
        """Return an operator's sign. A ÷ stays open only if no operand or rule settles it."""
        if node.sign not in ("÷", "real ÷"):
            return node.sign
        if REAL in map(self.type_of, (node.left, node.right)):
            return "real ÷"
        if self.machine.division == "integer":  # A stated rule holds even for a real destination.
            return "integer ÷"
        rule = self._division_rule
        return f"{rule} ÷" if rule and node.sign == "÷" else node.sign

    def may_share(self, node: tree.Assign) -> bool:
        """Test for an assignment of an array where a copy could be told from the array itself."""
        wanted, given = self.place_type(node.target), self.place_type(node.value)
        types = {wanted, given} - {ANY}
        is_array_of_one_type = len(types) <= 1 and all(kind.rank for kind in types)
        return is_array_of_one_type and self.machine.may_show_sharing(node)

    def end_of(self, loop: tree.Count) -> tree.Expression:
        """Return a loop's end. An integer that counts up stops where the end is rounded down."""
        are_whole = all(
            isinstance(part, tree.Constant) and type(part.value) is int
            for part in (loop.first, loop.step)
        )
        counts_integers = self.type_of(loop.variable) == INTEGER or are_whole
        is_rounded = counts_integers and loop.direction > 0
        return self.for_type(INTEGER, loop.last) if is_rounded else loop.last

    def argument(self, node: tree.Expression, wanted: Type) -> Evaluate:
        """Compile an argument. An array is passed by reference, and keeps its own element type."""
        evaluate = self.compile_as(node, wanted, copy=False)
        return evaluate if self.type_of(node) == wanted else self._guarded(evaluate, node)

    def _guarded(self, evaluate: Evaluate, node: tree.Expression) -> Evaluate:
        machine = self.machine
        checks = self.library.element_checks(machine, self.type_of(node))

        def guarded(frame: Frame) -> Value:
            machine.guard(array := evaluate(frame), checks)
            return array

        return guarded if checks else evaluate

    def _element(self, node: tree.Expression) -> Evaluate:
        return self.compile(node, self._may_be_instance(node))

    def compile_as(
        self, node: tree.Expression, wanted: Type, copy: bool, may_be_undefined: bool = False
    ) -> Evaluate:
        """Compile a value that is about to be stored in a place of type `wanted`."""
        # A linked list passes 未定義 as a null reference. For other types that is a mistake.
        is_reference = (
            may_be_undefined or wanted.is_class or (wanted == ANY and self._may_be_instance(node))
        )
        evaluate = self.compile(self.for_type(wanted, node), is_reference)
        if not is_reference and isinstance(node, tree.Call) and self._calls.returns_nothing(node):
            evaluate = self._require_defined(evaluate, node)
        if wanted != ANY and self.type_of(node) == wanted and not (copy and wanted.rank):
            return evaluate  # The value was already checked when it was stored.
        # A literal is new, so copying it is harmless, and checks every element.
        copy = copy or type(node) is tree.ArrayLiteral
        conform = placing(node.at, self.library.conformer(self.machine, wanted, copy))
        unchecked_type: type | None = int if wanted in (INTEGER, ANY) else None  # needs no check
        if wanted.is_class:
            unchecked_type = self.library.classes[wanted.name].python_type

        def conformed(frame: Frame) -> Value:
            value = evaluate(frame)
            return value if type(value) is unchecked_type else conform(value)

        return conformed

    def condition(self, node: tree.Expression) -> Evaluate:
        if _is_comparison(node):
            return self.compile(node)
        evaluate, check = self.compile(node), placing(node.at, as_boolean)
        return lambda frame: value if type(value := evaluate(frame)) is bool else check(value)

    def type_of(self, node: tree.Expression) -> Type:
        """Return the declared type of a variable, an element or a member, or else ANY."""
        if isinstance(node, tree.Name):
            return self.variable(node.at).type
        if isinstance(node, tree.Index):
            return self.type_of(node.array).element
        if isinstance(node, tree.Member) and (owner := self.declared_class(node.owner)):
            return owner.members.get(node.at.text, ANY)
        return ANY

    def place_type(self, node: tree.Expression) -> Type:
        """Work like type_of, but also find a member's type if all the classes agree on it."""
        if isinstance(node, tree.Index):
            return self.place_type(node.array).element
        if isinstance(node, tree.Member) and not self.declared_class(node.owner):
            members = (candidate.members for candidate in self.library.classes.values())
            types = {candidate[node.at.text] for candidate in members if node.at.text in candidate}
            return types.pop() if len(types) == 1 else ANY
        return self.type_of(node)

    def variable(self, at: Token) -> Variable:
        if at.text in self.variables:
            return self.variables[at.text]
        function = self.library.functions.get(at.text)
        # A variable may be called max or min, so do not suggest calling those.
        if at.text in self._calls.names() and not (function and function.meaning):
            self.note(needs_brackets(at))
        else:
            cause = Text("{} という変数はありません。", "There is no variable {}.").fill(at.text)
            known = [*self.variables, "true", "false"]
            self.note(unknown_name(cause, at, known, Remedy("values", at.text)))
        return Variable(0, ANY)

    def _may_be_instance(self, node: tree.Expression) -> bool:
        if isinstance(node, tree.Call) and node.owner is None and node.at.text in self.procedures:
            procedure = self.procedures[node.at.text]
            return procedure.returns_untyped or (procedure.returns or ANY).is_class
        if (declared := self.type_of(node)) != ANY:
            return declared.is_class
        if isinstance(node, tree.Name):
            return node.at.text in self.usage.references
        return isinstance(node, tree.Member | tree.Index)

    def declared_class(self, node: tree.Expression) -> Class | None:
        declared = self.type_of(node)
        return self.library.classes[declared.name] if declared.is_class else None

    def classes_in_scope(self) -> list[Class]:
        types = (variable.type for variable in self.variables.values())
        return [self.library.classes[kind.name] for kind in types if kind.is_class]

    def _name(self, node: tree.Name, may_be_undefined: bool) -> Evaluate:
        slot, _, home = self.variable(node.at)
        remedies = self._remedies(node)

        def read(frame: Frame) -> Value:
            value = (home or frame)[slot]
            if value is None and not may_be_undefined:
                raise _undefined(node.at.text, node.at, *remedies)
            return value

        return read if home else lambda frame: read(frame) if (v := frame[slot]) is None else v

    def _remedies(self, name: tree.Name | None) -> list[Remedy]:
        lacks_value = name and name.at.text in self.usage.never_assigned
        return [Remedy("values", name.at.text)] if name and lacks_value else []

    def index_number(self, node: tree.Index) -> Evaluate:
        return self.compile(self.for_type(INTEGER, node.number))

    def _index(self, node: tree.Index, may_be_undefined: bool) -> Evaluate:
        get_array, machine = self.compile(node.array), self.machine
        remedies = self._remedies(indexed_variable(node))

        def read(array: Value, number: Value) -> Value:
            try:
                value = machine.element(array, number)
            except PseudocodeError as error:
                error.remedies += (*remedies,)
                raise error.placed(node.at) from None
            if value is None and not may_be_undefined:
                element = Text("要素番号 {} の要素", "Element {}").fill(number)
                raise _undefined(element, node.at, *remedies)
            return value

        array, base = node.array, machine.base
        constant = node.number.value if isinstance(node.number, tree.Constant) else None
        if type(constant) is int and constant >= base:
            general = fast_paths.constant_element(get_array, constant, base, read)
            if (
                isinstance(array, tree.Member)
                and self.type_of(array).rank
                and (slot := self.local_slot(array.owner))
            ):
                return fast_paths.member_element(slot, array.at.text, constant, base, general)
            return general
        general = fast_paths.element(get_array, self.index_number(node), base, read)
        if (slot := self.local_slot(array)) and (number_slot := self.local_slot(node.number)):
            return fast_paths.local_element(slot, number_slot, base, general)
        return general

    def local_slot(self, node: tree.Expression) -> int | None:
        """Return the frame slot of a local variable, or None for any other expression."""
        variable = self.variable(node.at) if isinstance(node, tree.Name) else None
        return variable.slot if variable and variable.home is None else None

    def member_type(self, node: tree.Member) -> Callable[[Value], Type]:
        """Check that the member exists: now if the class is declared, or else at run time."""
        if declared := self.declared_class(node.owner):
            member_of(declared, node.at)
        return lambda owner: member_of(class_of(self.library, owner, node.at), node.at)

    def _member(self, node: tree.Member, may_be_undefined: bool) -> Evaluate:
        get_owner, name = self.compile(node.owner), node.at.text
        member_type = self.member_type(node)
        checked: type | None = None
        checks: list[Conform] = []
        declared, machine = self.declared_class(node.owner), self.machine

        def read(frame: Frame) -> Value:
            nonlocal checked, checks
            owner = get_owner(frame)
            if type(owner) is not checked:
                own_type, checked = member_type(owner), type(owner)
                checks = [] if declared else self.library.element_checks(machine, own_type)
            value = getattr(owner, name, None)
            if checks:  # The owner is undeclared, so the array's type must be checked at run time.
                machine.guard(value, checks)
            if value is None and not may_be_undefined:
                raise _undefined(name, node.at)
            return value

        if (slot := self.local_slot(node.owner)) and declared:
            return fast_paths.local_member(slot, declared.python_type, name, read)
        return read

    def skipping_matters(self, node: tree.Binary) -> bool:
        """Test for an `and` or an `or` of conditions whose right side prints or changes something."""
        if node.sign not in ("and", "or") or not self.machine.has_effect(node.right):
            return False
        call = node.right.at.text if isinstance(node.right, tree.Call) else ""
        returns = self.procedures[call].returns if call in self.procedures else None
        return returns not in (INTEGER, BITS) and self.type_of(node.left) not in (INTEGER, BITS)

    def _logic(self, node: tree.Binary) -> Evaluate:
        """Compile `and` or `or`. On two integers, or on bits, they mean ∧ and ∨."""
        sides, stop = (node.left, node.right), node.sign == "or"
        if self.skipping_matters(node):
            left, right = map(self.condition, sides)
            return meeting.with_open_right_side(self.machine.readings, node, left, right)
        if (
            _is_comparison(node)
            or not self.machine.integers_have_bits
            or BOOLEAN in map(self.type_of, sides)
        ):
            left, right = map(self.condition, sides)
            if node.sign == "and":
                return lambda frame: left(frame) and right(frame)
            return lambda frame: left(frame) or right(frame)
        left, right = (self.compile(self.for_type(INTEGER, side)) for side in sides)
        bitwise = self.operation("∨" if stop else "∧", node.at)

        def logical_or_bitwise(frame: Frame) -> Value:
            if (first := left(frame)) is stop:
                return first
            if is_number(first) or type(first) is Bits:
                return bitwise(first, right(frame))
            try:
                return as_boolean(right(frame) if first is (not stop) else first)
            except PseudocodeError as error:
                raise error.placed(node.at) from None

        return logical_or_bitwise

    def _binary(self, node: tree.Binary) -> Evaluate:
        if node.sign in ("mod", "商", *BIT_OPERATORS):
            left, right = self.for_type(INTEGER, node.left), self.for_type(INTEGER, node.right)
            return self._operation(replace(node, left=left, right=right))
        is_open_comparison = node.sign in fast_paths.COMPARISONS and not self._division_rule
        if is_open_comparison and division.has_open_division(node.left, node.right):
            return self.compile(division.both_readings(node))
        sign = self.sign_of(node)
        return self._operation(node if sign == node.sign else replace(node, sign=sign))

    def _equality(self, node: tree.Binary) -> tuple[Evaluate, Evaluate, Operate]:
        """Compile ＝ or ≠. An operand may be 未定義 in a test for 未定義, or as a null reference."""
        sides, operate = (node.left, node.right), self.operation(node.sign, node.at)
        if any(isinstance(side, tree.Constant) and side.value is None for side in sides):
            return self.compile(node.left, True), self.compile(node.right, True), operate
        are_references = [*map(self._may_be_instance, sides)]
        left, right = (
            self.compile(side, all(are_references) or self.type_of(side).is_class) for side in sides
        )
        if not any(are_references):
            left, right = map(self._require_defined, (left, right), sides)
        if not any(are_references) or any(self.type_of(side).is_class for side in sides):
            return left, right, operate

        def compare(a: Value, b: Value) -> Value:
            if (a is None) != (b is None) and not self.library.class_of(b if a is None else a):
                raise wrong_type(_TO_COMPARE, None).placed(sides[b is None].at)
            return operate(a, b)

        return left, right, compare

    def _operation(self, node: tree.Binary) -> Evaluate:
        if node.sign in ("=", "≠"):
            left, right, operate = self._equality(node)
        else:
            left, right = self.compile(node.left), self.compile(node.right)
            operate = self.operation(node.sign, node.at)
        if node.sign == "÷":
            operate = meeting.with_open_fractions(self.machine.readings, node.at, operate)
        elif node.sign in fast_paths.DIVISIONS:
            operate = meeting.with_negative_operands(self.machine.readings, node.at, operate)
        if self.machine.probe and node.sign in fast_paths.COMPARISONS:
            return fast_paths.probed(node, left, right, operate, self.machine.probe.on_comparison)
        constant = node.right.value if isinstance(node.right, tree.Constant) else None
        fast_path = fast_paths.against_constant(node.sign, left, constant, operate)
        general = fast_path or fast_paths.binary(node.sign, left, right, operate)
        if (first := self.local_slot(node.left)) and (second := self.local_slot(node.right)):
            return fast_paths.between_locals(node.sign, first, second, general)
        return general

    def _require_defined(self, evaluate: Evaluate, node: tree.Expression) -> Evaluate:
        """Check that a call gives a value. Other expressions make this check themselves."""
        if not isinstance(node, tree.Call):
            return evaluate

        def checked(frame: Frame) -> Value:
            if (value := evaluate(frame)) is None:
                raise _undefined(f"{node.at.text}(…)", node.at)
            return value

        return checked

    def operation(self, sign: str, at: Token) -> Callable[[Value, Value], Value]:
        return placing(at, partial(OPERATORS[sign], self.machine))

    def _phrase(self, node: tree.Phrase) -> Evaluate:
        first = node.operands[0] if node.operands else node
        if node.meaning in ROUNDED_RATIOS and division.is_open_division(first):
            return self._rounded_ratio(node, first)
        operands = []
        for operand, expected in annotated_operands(node.meaning, node.operands):
            if expected is IntegerOperand or expected is RealOperand:
                operand = self.for_type(INTEGER if expected is IntegerOperand else REAL, operand)
            elif expected is NewElement:
                operand = self.for_type(self.place_type(first), operand)
            evaluate = self.compile(operand)
            if expected is ChangedArray:
                evaluate = self._guarded(evaluate, operand)
            operands.append(evaluate)
        return self._apply(node.at, node.meaning, operands)

    def _rounded_ratio(self, node: tree.Phrase, ratio: tree.Binary) -> Evaluate:
        exactly, divide = ROUNDED_RATIOS[node.meaning], self.operation("÷", ratio.at)

        def meaning(machine: Machine, left: Value, right: Value) -> Value:
            if type(left) is type(right) is int and right:
                return exactly(left, right)
            return node.meaning(machine, divide(left, right))

        sides = [self.compile(self.for_type(REAL, side)) for side in (ratio.left, ratio.right)]
        return self._apply(node.at, meaning, sides)

    def _apply(
        self, at: Token, meaning: Callable[..., Value], operands: list[Evaluate]
    ) -> Evaluate:
        apply = placing(at, partial(meaning, self.machine))
        return lambda frame: apply(*[operand(frame) for operand in operands])


def _is_comparison(node: tree.Expression) -> bool:
    """Test whether a node is a comparison, or joins comparisons, and so must give true or false."""
    if isinstance(node, tree.Binary) and node.sign in ("and", "or"):
        return _is_comparison(node.right) or _is_comparison(node.left)
    return isinstance(node, tree.Binary) and node.sign in fast_paths.COMPARISONS


def _new_array(machine: Machine, *elements: Value) -> Value:
    return machine.copy(list(elements))


def _undefined(what: Text | str, at: Token, *remedies: Remedy) -> PseudocodeError:
    cause = Text("{} は未定義です（まだ値がありません）。", "{} is 未定義: it has no value yet.")
    return PseudocodeError("undefined-value", cause.fill(what), at, *remedies)
