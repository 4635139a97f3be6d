"""Released names, now the library's."""

from collections.abc import Callable

from ..api.limits import SEARCH_STATES as SEARCH_STATES
from ..api.limits import SPACE_STATES as SPACE_STATES
from ..api.limits import within_states
from .console import Console


def watch_states(console: Console, most: int, space: int | None = None) -> Callable[[int], None]:
    return within_states(console.watch, most, space)
