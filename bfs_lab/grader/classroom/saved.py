"""Results as a file, from which any report can be written without running anything.

Format 1 is JSON with the fields of `Saved`, by name. Renaming one needs a new format.
"""

import json
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from ...text.errors import UserError
from ...text.language import Text, same
from ..marks.model import Check, Result, Task

FORMAT, _KIND = 1, "bfs-lab results"
_NOT_KEPT: dict[str, Any] = {  # what only a run needs
    "judge": lambda case, value: None,
    "expectation": lambda case: same(""),
    "failed_case": None,
}


class Saved(NamedTuple):
    task: str
    version: str  # a digest of the task's cases and weights
    checks: list[Check]
    first_columns: list[str]
    handouts: list[str]
    results: list[Result]

    def as_task(self) -> Task:
        first = dict.fromkeys(self.first_columns, 0.0) or None
        return Task(
            self.task, "", "", self.checks, dict, format_1=first, handouts=(*self.handouts,)
        )


def saved_text(saved: Saved) -> str:
    return (
        json.dumps({"kind": _KIND, "format": FORMAT, **_plain(saved)}, separators=(",", ":")) + "\n"
    )


def read_saved(text: str, name: str) -> Saved:
    try:
        data = json.loads(text)
        if (data["kind"], data["format"]) == (_KIND, FORMAT):
            saved: Saved = _read(Saved, data)
            return saved
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    message = Text(
        "{} は、bfs-lab が保存した採点結果（形式 1）として読めません。何も変更していません。",
        "{} is not a file of results that bfs-lab saved (format 1). Nothing was changed.",
    )
    raise UserError(message.fill(name))


@cache
def _fields(kind: type) -> dict[str, Any]:
    names: Sequence[str] = (
        [x.name for x in fields(kind)] if is_dataclass(kind) else getattr(kind, "_fields", ())
    )
    hints = get_type_hints(kind) if names else {}
    return {name: hints[name] for name in names}


def _plain(value: Any) -> Any:
    kind: type = type(value)
    if names := _fields(kind):
        return {name: _plain(getattr(value, name)) for name in names if name not in _NOT_KEPT}
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value


def _read(kind: Any, data: Any) -> Any:
    """Raises TypeError or KeyError where the data is not of that kind."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return None if data is None and NoneType in parts else _read(parts[0], data)
    if origin is list and type(data) is list:
        return [_read(parts[0], each) for each in data]
    if origin is tuple:
        return tuple(_read(*pair) for pair in zip(parts, data, strict=True))
    if origin is None and (names := _fields(kind)):
        return kind(
            **{n: _NOT_KEPT[n] if n in _NOT_KEPT else _read(k, data[n]) for n, k in names.items()}
        )
    if data in parts if origin is Literal else type(data) in (kind, int if kind is float else kind):
        return data
    raise TypeError(kind)
