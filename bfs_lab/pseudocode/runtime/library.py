"""The functions and classes that a paper describes in prose, supplied from Python."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ...text.language import Text
from .machine import Conform, Machine, number_too_large
from .type_checks import as_array, as_bits, as_integer, wrong_type
from .values import ANY, INTEGER, Type, Value, Whole, is_array, is_number


@dataclass(frozen=True)
class Function:
    """Arguments are checked against `parameters`. Those past `least` may be left out."""

    call: Callable[..., Value]
    parameters: Sequence[Type]
    least: int
    meaning: Callable[..., Value] | None = None  # if a call is another way to write a phrase

    @staticmethod
    def of(call: Callable[..., Value], *parameters: Type, skip: int = 0) -> Function:
        """Without types, any value may be passed. `skip` is 1 for a method, to leave out self."""
        found = list(inspect.signature(call).parameters.values())[skip:]
        found = [each for each in found if each.kind <= each.POSITIONAL_OR_KEYWORD]
        least = sum(each.default is each.empty for each in found)
        types = [INTEGER if each.annotation is Whole else ANY for each in found]
        return Function(call, parameters or types, least)


@dataclass(frozen=True)
class Class:
    python_type: type
    constructor: Function
    methods: Mapping[str, Function] = field(default_factory=dict)
    members: Mapping[str, Type] = field(default_factory=dict)


class Library:
    def __init__(self, make_array: Callable[..., Value] | None = None) -> None:
        """`make_array(*elements)` is for Python code that takes its own 1-based arrays, not lists."""
        self.functions: dict[str, Function] = {}
        self.classes: dict[str, Class] = {}
        self._make_array = make_array

    def add_function(self, name: str, call: Callable[..., Value]) -> None:
        self.functions[name] = Function.of(call)

    def add_class(self, name: str, python_type: type, members: Sequence[str] = ()) -> None:
        """The program may call the class's public methods, and read and assign `members`."""
        methods = {
            method: Function.of(call, skip=1)
            for method, call in inspect.getmembers(python_type, inspect.isfunction)
            if not method.startswith("_")
        }
        constructor = Function.of(python_type)
        self.classes[name] = Class(python_type, constructor, methods, dict.fromkeys(members, ANY))

    def class_of(self, value: Value) -> Class | None:
        return next((c for c in self.classes.values() if isinstance(value, c.python_type)), None)

    def export(self, value: Value) -> Value:
        if self._make_array is None or type(value) is not list:
            return value
        return self._make_array(*[self.export(e) if type(e) is list else e for e in value])

    def conformer(self, machine: Machine, wanted: Type, copy: bool) -> Conform:
        """A function that checks a value against a type, and returns the value to store."""
        if wanted.rank:
            return self._array_conformer(machine, wanted, copy)
        if wanted == ANY:
            return machine.copy if copy else lambda value: value
        if wanted.name == "8ビット":
            return lambda value: value if value is None else as_bits(value)
        kind = self.classes[wanted.name].python_type if wanted.is_class else _PYTHON[wanted.name]
        one_character = wanted.name == "文字"

        def conform(value: Value) -> Value:
            if (type(value) is kind and not one_character) or value is None:
                return value
            if kind is int and type(value) is float:
                return value if math.isinf(value) else as_integer(value)
            if kind is float and is_number(value):
                if abs(value) > 1e308:
                    raise number_too_large()
                return float(value)
            if isinstance(value, kind) and (wanted.is_class or (one_character and len(value) <= 1)):  # type: ignore[arg-type]
                return value
            raise wrong_type(_article(wanted), value)

        return conform

    def element_checks(self, machine: Machine, array: Type) -> list[Conform]:
        """For Machine.guard."""
        ranks = reversed(range(array.rank if array.name else 0))
        return [self.conformer(machine, Type(array.name, rank), True) for rank in ranks]

    def _array_conformer(self, machine: Machine, wanted: Type, copy: bool) -> Conform:
        element = self.conformer(machine, wanted.element, copy)

        def conform(value: Value) -> Value:
            if value is None:
                return value
            if not is_array(value):
                raise wrong_type(_article(wanted), value)
            if copy:
                machine.handle(len(value), overhead=1)
                elements = [element(each) for each in as_array(value)]
                # A copy of a library's array stays one, or each call would have to convert it.
                return elements if type(value) is list else self.export(elements)
            if type(value) is not list:  # a library's own array: its first element tells its rank
                element(value[1])
            elif value:
                # Every way into an array is checked, so its ends speak for the rest, and a call
                # costs the same whatever the array's size.
                element(value[0])
                element(value[-1])
            return value

        return conform


_PYTHON: dict[str, type] = {"整数": int, "実数": float, "論理": bool, "文字": str, "文字列": str}


def _article(wanted: Type) -> Text:
    text = wanted.text()
    return Text(text.ja, ("an " if text.en[0] in "aeiouAEIOU8" else "a ") + text.en)
