"""Format a variable's value for a trace."""

import marshal
from contextlib import suppress
from functools import lru_cache

from ..pseudocode import Value, show

MAX_CHARACTERS = 5_000


def format_value(value: Value) -> str:
    """Format a value as `show` does. Arrays are cached, because few of them change in a step."""
    if type(value) is int:
        return str(value)
    if type(value) is list and value:
        width = len(value[0]) if type(value[0]) is list else 1
        visible = value[: MAX_CHARACTERS // 2 // max(width, 1) + 1]
        # marshal makes the fastest key in which 1 and true differ. It raises an error for records.
        with suppress(ValueError):
            return _format_array(marshal.dumps(visible, 2))
    return show(value, MAX_CHARACTERS)


@lru_cache(256)
def _format_array(snapshot: bytes) -> str:
    return show(marshal.loads(snapshot), MAX_CHARACTERS)
