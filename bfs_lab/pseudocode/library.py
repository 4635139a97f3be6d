"""Functions and classes that an exam paper describes only in words, supplied from Python."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..text.language import Text
from .runtime.machine import Conform, Machine, number_too_large
from .runtime.operands import IntegerOperand
from .runtime.type_checks import as_array, as_bits, as_integer, wrong_type
from .runtime.values import ANY, INTEGER, Type, Value, is_array, is_number


@dataclass(frozen=True)
class Function:
    """A function with its parameter types. Arguments after the first `least` are optional."""

    call: Callable[..., Value]
    parameters: Sequence[Type]
    least: int
    meaning: Callable[..., Value] | None = None  # the core operation, if the function is one

    @staticmethod
    def of(call: Callable[..., Value], *parameters: Type, skip: int = 0) -> Function:
        """Wrap a Python function. With no types it takes any value. `skip=1` leaves out self."""
        listed = list(inspect.signature(call).parameters.values())[skip:]
        found = [given for given in listed if given.kind <= given.POSITIONAL_OR_KEYWORD]
        least = sum(parameter.default is parameter.empty for parameter in found)
        types = [INTEGER if parameter.annotation is IntegerOperand else ANY for parameter in found]
        return Function(call, parameters or types, least)


@dataclass(frozen=True)
class Class:
    python_type: type
    constructor: Function
    methods: Mapping[str, Function] = field(default_factory=dict)
    members: Mapping[str, Type] = field(default_factory=dict)


class Library:
    def __init__(self, make_array: Callable[..., Value] | None = None) -> None:
        """Give `make_array(*elements)` if the Python code needs 1-based arrays instead of lists."""
        self.functions: dict[str, Function] = {}
        self.classes: dict[str, Class] = {}
        self._make_array = make_array

    def add_function(self, name: str, call: Callable[..., Value]) -> None:
        self.functions[name] = Function.of(call)

    def add_class(self, name: str, python_type: type, members: Sequence[str] = ()) -> None:
        """Add a class. The program may call its public methods, and read and assign `members`."""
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
        """Convert a list to the library's own array class, if it has one."""
        if self._make_array is None or type(value) is not list:
            return value
        return self._make_array(*[self.export(e) if type(e) is list else e for e in value])

    def conformer(self, machine: Machine, wanted: Type, copy: bool) -> Conform:
        """Return a function that checks a value against a type and gives the value to store."""
        if wanted.rank:
            return self._array_conformer(machine, wanted, copy)
        if wanted == ANY:
            return machine.copy if copy else lambda value: value
        if wanted.name == "8ビット":
            return lambda value: value if value is None else as_bits(value)
        kind = _PYTHON_TYPES.get(wanted.name) or self.classes[wanted.name].python_type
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
            raise wrong_type(_name_with_article(wanted), value)

        return conform

    def element_checks(self, machine: Machine, array: Type) -> list[Conform]:
        """List the checks for an array's elements, their elements and so on, for Machine.guard."""
        ranks = reversed(range(array.rank if array.name else 0))
        return [self.conformer(machine, Type(array.name, rank), True) for rank in ranks]

    def _array_conformer(self, machine: Machine, wanted: Type, copy: bool) -> Conform:
        element = self.conformer(machine, wanted.element, copy)

        def conform(value: Value) -> Value:
            if value is None:
                return value
            if not is_array(value):
                raise wrong_type(_name_with_article(wanted), value)
            if copy:
                machine.spend_on_elements(len(value), overhead=1)
                elements = [element(item) for item in as_array(value)]
                # Keep a library's array in its own class, so that calls need not convert it.
                return elements if type(value) is list else self.export(elements)
            if type(value) is not list:  # In a library's array, the first element shows the rank.
                element(value[1])
            elif value:
                # Each element was checked when it was stored, so checking both ends is enough.
                # A call then takes the same time for an array of any size.
                element(value[0])
                element(value[-1])
            return value

        return conform


_PYTHON_TYPES = {"整数": int, "実数": float, "論理": bool, "文字": str, "文字列": str}


def _name_with_article(wanted: Type) -> Text:
    text = wanted.text()
    return Text(text.ja, ("an " if text.en[0] in "aeiouAEIOU8" else "a ") + text.en)
