"""The functions that exam papers use without defining. A program's own functions override them."""

from dataclasses import replace
from functools import partial

from ..japanese import meanings
from ..library import Function
from .machine import Machine
from .values import ANY

_MOST_ARGUMENTS = 99

COMMON = {
    "pow": meanings.power,
    "sqrt": meanings.square_root,
    "abs": meanings.absolute,
    "int": meanings.to_integer,
    "floor": meanings.rounded_down,
    "ceil": meanings.rounded_up,
    "round": meanings.rounded,
    "len": meanings.length,
    "length": meanings.length,
    "strlen": meanings.length,
    "max": meanings.largest,
    "min": meanings.smallest,
}


def common_functions(machine: Machine) -> dict[str, Function]:
    functions = {}
    for name, meaning in COMMON.items():
        function = Function.of(partial(meaning, machine))
        if meaning in (meanings.largest, meanings.smallest):
            function = Function(function.call, [ANY] * _MOST_ARGUMENTS, 1)
        functions[name] = replace(function, meaning=meaning)
    return functions
