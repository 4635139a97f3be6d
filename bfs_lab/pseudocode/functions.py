"""The functions that papers use with a line of prose at most. A program's own come first."""

import math
import re

from ..text.language import Text
from .lexer import MAX_DIGITS
from .library import Function
from .machine import Machine
from .phrases import VALUES
from .values import Value, as_finite, wrong_type


def _integer(value: Value) -> int:
    if type(value) is not str:
        return math.trunc(as_finite(value))
    if not re.fullmatch(rf"-?\d{{1,{MAX_DIGITS}}}", value):
        raise wrong_type(Text("数字だけの文字列", "a string of digits"), value)
    return int(value)


def common_functions(machine: Machine) -> dict[str, Function]:
    return {
        "pow": Function.of(lambda x, y: VALUES["の{}乗"](machine, x, y)),
        "sqrt": Function.of(lambda x: VALUES["の正の平方根"](machine, x)),
        "abs": Function.of(lambda x: VALUES["の絶対値"](machine, x)),
        "int": Function.of(_integer),
    }
