"""Turn a submission's values into JSON data, and check that data which came back has that form."""

from typing import Any

from .names import normalise_name, safe_value
from .shapes import is_text, list_of, some_of

_MOST_VALUES, _DEEPEST_VALUE = 200_000, 250
_TABLES = {"Series": ("index", "values"), "DataFrame": ("columns", "index", "values")}  # of pandas


class Converter:
    """What JSON lacks becomes a dict with one key: dict, set, tuple, object, again or other."""

    def __init__(self, first: int, keeps_tuples: bool) -> None:
        self._first, self._keeps_tuples, self._left = first, keeps_tuples, _MOST_VALUES
        self._numbers: dict[int, int] = {}

    def convert(self, value: Any) -> object:
        self._numbers = {}
        return self._plain(value)

    def _plain(self, value: Any) -> object:
        self._left -= 1
        if self._left < 0:
            return {"other": "…"}
        if type(value) is str or (type(value) is int and value.bit_length() < 10_000):
            return value
        if type(value) is list and _are_small_numbers(value) and len(value) <= self._left:
            self._left -= len(value)
            return value[self._first :]
        if isinstance(value, (list, tuple)) or type(value).__name__ == "deque":
            items = [*map(self._plain, [*value][self._first :])]
            return {"tuple": items} if self._keeps_tuples and isinstance(value, tuple) else items
        if isinstance(value, dict):
            return {"dict": sorted(([*map(self._plain, pair)] for pair in value.items()), key=repr)}
        if isinstance(value, set | frozenset):
            return {"set": sorted(map(self._plain, value), key=repr)}
        if type(value).__module__ == "numpy":
            return self._plain(value.tolist())
        if type(value).__module__.startswith("pandas") and type(value).__name__ in _TABLES:
            return self._table(value)
        if isinstance(value, float):
            return float(value)
        if not isinstance(simple := safe_value(value), str):
            return simple
        return self._instance(value) or {"other": simple}

    def _table(self, value: Any) -> object:
        kind = type(value).__name__
        parts = ([name, self._plain(getattr(value, name).tolist())] for name in _TABLES[kind])
        return {"object": [["type", kind], *parts]}

    def _instance(self, value: Any) -> object:
        """Describe an instance by its members. One that was met before is named by its number."""
        if id(value) in self._numbers:
            return {"again": self._numbers[id(value)]}
        names = [*getattr(type(value), "__slots__", ()), *getattr(value, "__dict__", ())]
        if callable(value) or not names:
            return None
        self._numbers[id(value)] = len(self._numbers)
        members = sorted((normalise_name(name), name) for name in names)
        return {"object": [[key, self._plain(getattr(value, name, None))] for key, name in members]}


def is_plain(value: Any, depth: int = 0) -> bool:
    """Check that `value` is something that a Converter returns."""
    if type(value) is dict:
        if len(value) != 1 or not _has_a_known_key(value):
            return False
        [value] = value.values()
    if type(value) is list:
        return depth < _DEEPEST_VALUE and (
            _are_small_numbers(value) or all(is_plain(item, depth + 1) for item in value)
        )
    return type(value) is not int or value.bit_length() < 10_000


def _are_small_numbers(items: list[Any]) -> bool:
    """The commonest kind of list needs no Python call for each item."""
    return {*map(type, items)} == {int} and max(map(abs, items)).bit_length() < 10_000


_items = list_of(lambda item: True)
_pairs = list_of(list_of(lambda item: True, 2))
_has_a_known_key = some_of(
    {"other": is_text, "again": lambda number: type(number) is int}
    | {"set": _items, "tuple": _items, "dict": _pairs, "object": _pairs}
)
