"""Call a submission to a teacher's own task. The lists in a request always start at index 0."""

import ast
from functools import cache
from typing import Any

from .loader import Submission
from .names import safe_value
from .shapes import Shape, is_text, list_of, record, some_of

ENTRY = ("main",)
INPUT_TEXT, ALLOWS_INPUT_IN_CALLS = "1", False
# What `translate` writes at the top of a file, in each language.
_TRANSLATED = (
    "# The pseudocode, line for line.",
    "# 擬似言語のプログラムを 1 行ずつ Python にした",
)
_FROM_ONE = ("each list holds an unused None at [0]", "リストの [0] は使わず None")
_MOST_VALUES, _DEEPEST_VALUE = 200_000, 250


def is_translated(source: str) -> bool:
    return source.startswith(_TRANSLATED)


def calls(submission: Submission, wanted: list[list[str]], is_stateful: bool, first: int) -> object:
    """Make each call, given as a name and Python arguments. Lists start at index `first`."""
    if is_stateful:
        submission.load()
    kinds = {"Real": float, "Bits": int}
    if is_translated(submission.source):
        first = any(phrase in submission.source[:500] for phrase in _FROM_ONE)
        kinds = {name: submission.names.get(name, kind) for name, kind in kinds.items()}
    submission.printed()
    results, budget = [], [_MOST_VALUES]
    for name, text in wanted:
        given, named = eval(f"_({text})", {"_": lambda *a, **k: (a, k), **kinds})
        given = [_with_unused_slot(argument) for argument in given] if first else given
        value = submission.function(name)(*given, **named)
        results.append(
            [_to_json_value(item, first, budget) for item in (value, *given, *named.values())]
        )
    return {"calls": results, "printed": submission.printed(), "first": int(first)}


def _with_unused_slot(value: Any) -> Any:
    return [None, *map(_with_unused_slot, value)] if type(value) is list else value


def _to_json_value(value: Any, first: int, budget: list[int]) -> object:
    """Convert a value for JSON. Other types become {"dict": …}, {"set": …} or {"other": …}."""
    budget[0] -= 1
    if budget[0] < 0:
        return {"other": "…"}
    if type(value) is str or (type(value) is int and value.bit_length() < 10_000):
        return value
    if isinstance(value, (list, tuple)) or type(value).__name__ == "deque":
        return [_to_json_value(item, first, budget) for item in [*value][first:]]
    if isinstance(value, dict):
        pairs = ([_to_json_value(item, first, budget) for item in pair] for pair in value.items())
        return {"dict": sorted(pairs, key=repr)}
    if isinstance(value, set | frozenset):
        return {"set": sorted((_to_json_value(item, first, budget) for item in value), key=repr)}
    if type(value).__module__ == "numpy":
        return _to_json_value(value.tolist(), first, budget)
    if isinstance(value, float):
        return float(value)
    return {"other": simple} if isinstance(simple := safe_value(value), str) else simple


def reply_shape(name: str, wanted: list[list[str]], *_: object) -> Shape:
    def has_every_call(results: Any) -> bool:
        return list_of(list_of(_is_json_value), len(wanted))(results) and all(
            len(items) > _count_arguments(text)
            for items, (_, text) in zip(results, wanted, strict=True)
        )

    return record(
        calls=has_every_call,
        printed=is_text,
        first=lambda first: type(first) is int and first in (0, 1),
    )


@cache
def _count_arguments(text: str) -> int:
    """Count the arguments in `text`, apart from those that are unpacked with * or **."""
    call: Any = ast.parse(f"_({text})", mode="eval").body
    plain = [argument for argument in call.args if not isinstance(argument, ast.Starred)]
    return len(plain) + sum(keyword.arg is not None for keyword in call.keywords)


def _is_json_value(value: Any, depth: int = 0) -> bool:
    """Check that `value` is something that _to_json_value returns."""
    if type(value) is dict:
        pairs = list_of(list_of(_anything, 2))
        shapes = {"other": is_text, "set": list_of(_anything), "dict": pairs}
        if len(value) != 1 or not some_of(shapes)(value):
            return False
        [value] = value.values()
    if type(value) is list:
        return depth < _DEEPEST_VALUE and all(_is_json_value(item, depth + 1) for item in value)
    return type(value) is not int or value.bit_length() < 10_000


def _anything(value: object) -> bool:
    return True
