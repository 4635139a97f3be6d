"""The functions that papers use with a line of prose at most. A program's own come first."""

from dataclasses import replace
from functools import partial

from ..japanese import meanings
from .library import Function
from .machine import Machine
from .values import ANY, Value

_MOST_ARGUMENTS = 99


def maximum(m: Machine, *values: Value) -> Value:
    """Of several values, or of one array."""
    return meanings.largest(m, [*values] if values[1:] else values[0])


def minimum(m: Machine, *values: Value) -> Value:
    return meanings.smallest(m, [*values] if values[1:] else values[0])


COMMON = {
    "pow": meanings.power,
    "sqrt": meanings.square_root,
    "abs": meanings.absolute,
    "int": meanings.to_integer,
    "floor": meanings.rounded_down,
    "ceil": meanings.rounded_up,
    "round": meanings.rounded,
    "max": maximum,
    "min": minimum,
}


def common_functions(machine: Machine) -> dict[str, Function]:
    functions = {}
    for name, meaning in COMMON.items():
        function = Function.of(partial(meaning, machine))
        if meaning in (maximum, minimum):
            function = Function(function.call, [ANY] * _MOST_ARGUMENTS, 1)
        functions[name] = replace(function, meaning=meaning)
    return functions
