"""Assign to a variable, an element or a member, with the checks that are made at run time."""

from collections.abc import Callable

from ...text.language import Text
from ..errors import PseudocodeError, placing
from ..syntax import tree
from ..syntax.usage import indexed_variable
from .evaluator import Evaluator
from .fast_paths import Evaluate, Frame
from .type_checks import as_integer, wrong_type
from .values import ANY, INTEGER, Type, Value, is_array

Locate = Callable[[Frame], tuple[Value, Value]]
Put = Callable[[Value, Value, Value], None]


def compile_target(evaluator: Evaluator, node: tree.Expression) -> tuple[Locate, Put]:
    """Compile a target into two functions: one locates it, and the other stores a value in it."""
    if isinstance(node, tree.Name):
        slot, _, home = evaluator.variable(node.at)
        return lambda frame: (home or frame, slot), list.__setitem__
    if isinstance(node, tree.Member):
        return _member(evaluator, node)
    if isinstance(node, tree.Index):
        name = indexed_variable(node)
        grows = name is not None and name.at.text in evaluator.usage.growing
        return _growing_element(evaluator, node) if grows else _element(evaluator, node)
    cause = Text(
        "ここには代入できません。", "Only a variable, an element or a member can be assigned to."
    )
    raise PseudocodeError("syntax", cause, node.at)


def _member(evaluator: Evaluator, node: tree.Member) -> tuple[Locate, Put]:
    get_owner, member_type = evaluator.compile(node.owner), evaluator.member_type(node)
    library, checked_as = evaluator.library, evaluator.place_type(node)

    def put(owner: Value, name: str, value: Value) -> None:
        wanted: Type = member_type(owner)
        if wanted not in (checked_as, ANY):
            value = placing(node.at, library.conformer(evaluator.machine, wanted, True))(value)
        setattr(owner, name, library.export(value))

    return lambda frame: (get_owner(frame), node.at.text), put


def _element(evaluator: Evaluator, node: tree.Index) -> tuple[Locate, Put]:
    get_array, get_number = evaluator.compile(node.array), evaluator.index_number(node)
    machine, export, base = evaluator.machine, evaluator.library.export, evaluator.machine.base
    guarded = () if evaluator.type_of(node) == INTEGER else machine.guarded_arrays

    def put(array: Value, number: Value, value: Value) -> None:
        if type(number) is int and type(value) is int and number >= base and not guarded:
            try:  # the usual case
                array[number - base if type(array) is list else number] = value
                return
            except (IndexError, TypeError):
                pass
        try:
            if type(array) is list:
                array[machine.position(array, number)] = machine.checked_element(array, value)
            elif is_array(array):  # an array from a Python library, indexed from 1
                array[machine.position(array, number) + 1] = export(value)
            else:
                raise wrong_type(Text("配列", "an array"), array)
        except PseudocodeError as error:
            raise error.placed(node.at) from None

    return lambda frame: (get_array(frame), get_number(frame)), put


def _growing_element(evaluator: Evaluator, node: tree.Index) -> tuple[Locate, Put]:
    get_array, get_number = _create_if_missing(evaluator, node.array), evaluator.index_number(node)
    machine = evaluator.machine

    def grow(array: Value, number: Value) -> tuple[Value, Value]:
        if type(array) is not list:
            raise wrong_type(Text("配列", "an array"), array)
        size = as_integer(number) - machine.base + 1
        if size > len(array):
            machine.check_size(size)
            machine.spend_on_elements(size - len(array))
            array += [None] * (size - len(array))
        return array, machine.position(array, number)

    locate = placing(node.at, grow)
    return lambda frame: locate(get_array(frame), get_number(frame)), list.__setitem__


def _create_if_missing(evaluator: Evaluator, node: tree.Expression) -> Evaluate:
    locate, _ = compile_target(evaluator, node)

    def array(frame: Frame) -> Value:
        holder, position = locate(frame)
        if holder[position] is None:
            holder[position] = []
        return holder[position]

    return array
