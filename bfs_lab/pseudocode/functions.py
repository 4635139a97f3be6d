"""The functions that papers use with a line of prose at most. A program's own come first."""

from functools import partial

from .japanese import meanings
from .library import Function
from .machine import Machine

COMMON = {
    "pow": meanings.power,
    "sqrt": meanings.square_root,
    "abs": meanings.absolute,
    "int": meanings.to_integer,
}


def common_functions(machine: Machine) -> dict[str, Function]:
    return {name: Function.of(partial(meaning, machine)) for name, meaning in COMMON.items()}
