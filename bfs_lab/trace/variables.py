"""Variables as a trace shows them. Most do not change in a step, so their text is remembered."""

import marshal
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from exam_ap_r7 import Array, BoardState, List, Queue
from exam_ap_r7.array import elements_of

from ..exercises.ap_r7_q3.figure7 import board_text
from ..pseudocode.runtime.formatting import show
from ..pseudocode.runtime.values import is_array

MOST_CHARACTERS = 5_000
_MOST_CELLS = MOST_CHARACTERS // 2


def shown(value: Any) -> str:
    if type(value) is int:
        return str(value)
    if type(value) is list and value:
        width = len(value[0]) if type(value[0]) is list else 1
        # The quickest snapshot that tells 1 from true. It refuses records, which have no snapshot.
        with suppress(ValueError):
            return _shown_array(marshal.dumps(value[: _MOST_CELLS // max(width, 1) + 1], 2))
    return show(value, MOST_CHARACTERS)


@lru_cache(256)
def _shown_array(snapshot: bytes) -> str:
    return show(marshal.loads(snapshot), MOST_CHARACTERS)


def shown_values(variables: Mapping[str, Any]) -> dict[str, str]:
    """Each of Figure 7's variables, with a BoardState's board and blank as variables of their own."""
    values = {}
    for name, value in variables.items():
        kind = type(value)
        if kind is BoardState:
            values[name + ".board"] = _exam_value(getattr(value, "board", None))
            values[name + ".space"] = _exam_value(getattr(value, "space", None))
        elif kind is Queue or kind is List:
            values[name] = f"{kind.__name__}[{len(value)}]"
        else:
            values[name] = _exam_value(value)
    return values


def _exam_value(value: Any) -> str:
    if type(value) is Array:
        return _exam_array(elements_of(value))
    return _exam_array(_as_tuple(value)) if is_array(value) else shown(value)


def _as_tuple(array: Any) -> tuple[Any, ...]:
    return tuple([_as_tuple(each) if type(each) is list else each for each in array])


@lru_cache(4096)
def _exam_array(rows: tuple[Any, ...]) -> str:
    if rows and all(type(row) is tuple and len(row) == len(rows) and all(row) for row in rows):
        return board_text(rows)
    return show([[*row] if type(row) is tuple else row for row in rows], MOST_CHARACTERS)
