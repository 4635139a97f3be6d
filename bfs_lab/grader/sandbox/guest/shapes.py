"""Describe what a harness may return, so that the host can refuse a reply that was forged."""

from collections.abc import Callable
from typing import Any

Shape = Callable[[Any], bool]


def is_text(value: object) -> bool:
    return type(value) is str


def is_boolean(value: object) -> bool:
    return type(value) is bool


def is_safe_value(value: object) -> bool:
    """Check that `value` is something that names.safe_value returns."""
    if type(value) is int:
        return value.bit_length() <= 60
    return value is None or type(value) in (bool, float) or (type(value) is str and value != "")


def optional(shape: Shape) -> Shape:
    return lambda value: value is None or shape(value)


def list_of(shape: Shape, length: int | range = range(10**9)) -> Shape:
    lengths = range(length, length + 1) if isinstance(length, int) else length
    return lambda value: type(value) is list and len(value) in lengths and all(map(shape, value))


def record(**shapes: Shape) -> Shape:
    """A dict with exactly these keys."""
    has_right_values = some_of(shapes)
    return lambda value: has_right_values(value) and len(value) == len(shapes)


def some_of(shapes: dict[str, Shape]) -> Shape:
    """A dict with any of these keys."""
    return lambda value: (
        type(value) is dict and all(key in shapes and shapes[key](value[key]) for key in value)
    )
