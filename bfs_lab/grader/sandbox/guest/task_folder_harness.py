"""Calling a submission to a teacher's own task. The parent names its entry, and sends lists from 0."""

from __future__ import annotations

from .loader import Submission
from .names import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ENTRY = ("main",)
TYPED, ANSWERS_CALLS = "1", False
# What `translate` writes at the top of a file, in each language.
_TRANSLATED = (
    "# The pseudocode, line for line.",
    "# 擬似言語のプログラムを 1 行ずつ Python にした",
)
_FROM_ONE = ("each list holds an unused None at [0]", "リストの [0] は使わず None")
_MOST_VALUES = 200_000


def is_translated(source: str) -> bool:
    return source.startswith(_TRANSLATED)


def calls(submission: Submission, wanted: list[list[str]], is_stateful: bool, first: int) -> object:
    """Each is a function's name and its arguments as Python. `first` is where lists start."""
    if is_stateful:
        submission.load()
    kinds = {"Real": float, "Bits": int}
    if is_translated(submission.source):
        first = any(each in submission.source[:500] for each in _FROM_ONE)
        kinds = {name: submission.names.get(name, kind) for name, kind in kinds.items()}
    submission.printed()
    results, room = [], [_MOST_VALUES]
    for name, text in wanted:
        given, named = eval(f"_({text})", {"_": lambda *a, **k: (a, k), **kinds})
        given = [_padded(each) for each in given] if first else given
        value = submission.function(name)(*given, **named)
        results.append([_data(each, first, room) for each in (value, *given, *named.values())])
    return {"calls": results, "printed": submission.printed(), "first": int(first)}


def _padded(value: Any) -> Any:
    return [None, *map(_padded, value)] if type(value) is list else value


def _data(value: Any, first: int, room: list[int]) -> object:
    """For JSON. A dictionary, a set and anything else each become an object with that key."""
    room[0] -= 1
    if room[0] < 0:
        return {"other": "…"}
    if isinstance(value, list | tuple) or type(value).__name__ == "deque":
        return [_data(each, first, room) for each in [*value][first:]]
    if isinstance(value, dict):
        pairs = ([_data(each, first, room) for each in pair] for pair in value.items())
        return {"dict": sorted(pairs, key=repr)}
    if isinstance(value, set | frozenset):
        return {"set": sorted((_data(each, first, room) for each in value), key=repr)}
    if type(value).__module__ == "numpy":
        return _data(value.tolist(), first, room)
    if isinstance(value, float):
        return float(value)
    if type(value) is str or (type(value) is int and value.bit_length() < 10_000):
        return value
    return {"other": simple} if isinstance(simple := plain(value), str) else simple
