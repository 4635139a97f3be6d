"""Convert saved records to JSON data and back, refusing anything that is damaged."""

import gc
import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import partial
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from cattrs import Converter
from cattrs.cols import is_namedtuple

from ...text.errors import UserError
from ...text.language import Text, same
from ..marks.model import Check, CheckResult, Result

_Record = TypeVar("_Record")
# These fields are not in the file. Each function gives the values that they get on loading.
_NOT_SAVED: dict[object, Callable[[], dict[str, Any]]] = {
    Check: lambda: {"judge": _no_judge, "expectation": _no_expectation},
    CheckResult: lambda: {"failed_case": None},
    Result: lambda: {
        "holds": [],
        "doubts": [],
        "remarks": [],
        "slips": [],
        "line_comments": [],
    },  # For format 1.
}
_DAMAGED = Text(
    "{} は、bfs-lab が保存した採点結果（形式 1 か 2）として読めません。何も変更していません。",
    "{} is not a file of results that bfs-lab saved (format 1 or 2). Nothing was changed.",
)
_converter = Converter(detailed_validation=False)
to_json: Callable[[object], str] = json.JSONEncoder(separators=(",", ":")).encode


def to_data(record: object) -> Any:
    return _converter.unstructure(record)


def from_data(data: object, kind: type[_Record]) -> _Record:
    return _converter.structure(data, kind)


def digest(*values: object) -> str:
    """Return a short digest of JSON data."""
    return hashlib.sha256(to_json(values).encode()).hexdigest()[:20]


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Turn an error in reading the named file's data into a message for the teacher."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise UserError(_DAMAGED.fill(name)) from None


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would scan a term's records again and again in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _no_judge(case: object, value: object) -> None:
    return None


def _no_expectation(case: object) -> Text:
    return same("")


def _origin(kind: Any) -> object:
    return get_origin(kind)


def _is_record(kind: Any) -> bool:
    return is_dataclass(kind) or is_namedtuple(kind)


def _saved_fields(kind: Any) -> dict[str, Any]:
    left_out = _NOT_SAVED.get(kind, dict)()
    return {name: hint for name, hint in get_type_hints(kind).items() if name not in left_out}


def _record_writer(kind: Any) -> Callable[[Any], Any]:
    fields = _saved_fields(kind).items()
    writers = [(name, _converter.get_unstructure_hook(hint)) for name, hint in fields]
    return lambda record: {name: write(getattr(record, name)) for name, write in writers}


def _record_reader(kind: Any) -> Callable[[Any, Any], Any]:
    """Make a reader that requires every saved field, because a default could hide lost marks."""
    fields, defaults = _saved_fields(kind).items(), _NOT_SAVED.get(kind, dict)
    readers = [(name, _converter.get_structure_hook(hint), hint) for name, hint in fields]

    def read_record(data: Any, _: Any) -> Any:
        values = defaults()
        for name, read, hint in readers:
            # Most values are plain strings and numbers, and a term has a million of them.
            values[name] = value if type(value := data[name]) is hint else read(value, hint)
        return kind(**values)

    return read_record


def _list_reader(kind: Any) -> Callable[[Any, Any], Any]:
    (item_kind,) = get_args(kind)
    read = _converter.get_structure_hook(item_kind)
    return lambda items, _: [read(item, item_kind) for item in _exactly((list,), items, kind)]


def _exactly(types: tuple[type, ...], value: Any, kind: Any) -> Any:
    """Refuse a value of the wrong type. By default, cattrs would read null as the text "None"."""
    if type(value) not in types:
        raise TypeError(kind)
    return value


def _one_of(value: Any, kind: Any) -> Any:
    if value not in get_args(kind):
        raise TypeError(kind)
    return value


_converter.register_unstructure_hook_factory(_is_record, _record_writer)
_converter.register_structure_hook_factory(_is_record, _record_reader)
_converter.register_structure_hook_factory(lambda kind: _origin(kind) is list, _list_reader)
_converter.register_structure_hook_func(lambda kind: _origin(kind) is Literal, _one_of)
for _types in (str,), (int,), (bool,), (float, int):
    _converter.register_structure_hook(_types[0], partial(_exactly, _types))
