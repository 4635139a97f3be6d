"""Save a class's results as a file, from which any report can be written without grading again.

Format 1 is JSON that uses the field names of `SavedResults` and of the records inside it.
Renaming one of those fields therefore needs a new format.
"""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from cattrs import Converter
from cattrs.cols import (
    is_namedtuple,
    namedtuple_dict_structure_factory,
    namedtuple_dict_unstructure_factory,
)
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from ...text.errors import UserError
from ...text.language import Text, same
from ..marks.model import Check, Result, Task

_HEADER = {"kind": "bfs-lab results", "format": 1}
# Only grading needs these fields. They are not saved, and they get these values on loading.
_NOT_SAVED = {
    "judge": lambda case, value: None,
    "expectation": lambda case: same(""),
    "failed_case": None,
    "holds": [],
    "doubts": [],
}
_CHECKED_GENERICS: list[object] = [list, Literal]
_converter = Converter(detailed_validation=False)


class SavedResults(NamedTuple):
    task: str
    version: str  # A digest of the task's cases and weights.
    checks: list[Check]
    first_columns: list[str]
    handouts: list[str]
    results: list[Result]

    def as_task(self) -> Task:
        """Rebuild as much of the task as the reports need."""
        first = dict.fromkeys(self.first_columns, 0.0) or None
        handouts = tuple(self.handouts)
        return Task(self.task, "", "", self.checks, dict, format_1=first, handouts=handouts)


def saved_text(task: Task, version: str, results: list[Result]) -> str:
    first_columns = list(task.format_1 or ())
    saved = SavedResults(task.name, version, task.checks, first_columns, [*task.handouts], results)
    return json.dumps(_HEADER | _converter.unstructure(saved), separators=(",", ":")) + "\n"


def read_saved(name: str, text: str, task_name: str) -> SavedResults:
    """Read a results file. Raise a UserError if it is damaged or belongs to another task."""
    try:
        data = json.loads(text)
        if {key: data[key] for key in _HEADER} != _HEADER:
            raise ValueError("another kind of file")
        saved = _converter.structure(data, SavedResults)
    except (ValueError, TypeError, KeyError, RecursionError):
        message = Text(
            "{} は、bfs-lab が保存した採点結果（形式 1）として読めません。何も変更していません。",
            "{} is not a file of results that bfs-lab saved (format 1). Nothing was changed.",
        )
        raise UserError(message.fill(name)) from None
    if saved.task != task_name:
        message = Text(
            "{} は課題 {} の結果で、{} のものではありません。",
            "{} holds the results of {}, not of {}.",
        )
        raise UserError(message.fill(name, saved.task, task_name))
    return saved


def _is_record(kind: Any) -> bool:
    return is_dataclass(kind) or is_namedtuple(kind)


def _record_writer(kind: Any) -> Any:
    make: Any = (
        make_dict_unstructure_fn if is_dataclass(kind) else namedtuple_dict_unstructure_factory
    )
    return make(kind, _converter, **dict.fromkeys(_NOT_SAVED, override(omit=True)))


def _record_reader(kind: Any) -> Callable[[Any, Any], Any]:
    """Make a reader that requires every saved field, because a default could hide lost marks."""
    make: Any = make_dict_structure_fn if is_dataclass(kind) else namedtuple_dict_structure_factory
    unchanged = override(struct_hook=lambda value, _: value)
    read = make(kind, _converter, **dict.fromkeys(_NOT_SAVED, unchanged))
    names = get_type_hints(kind).keys() - _NOT_SAVED
    return lambda data, _: read({name: data[name] for name in names} | _NOT_SAVED, kind)


def _read_exactly(value: Any, kind: Any) -> Any:
    """Refuse a value of the wrong type. By default, cattrs would read null as the text "None"."""
    expected = get_origin(kind) or kind
    is_right_type = type(value) is expected or (type(value), expected) == (int, float)
    if not (value in get_args(kind) if expected is Literal else is_right_type):
        raise TypeError(kind)
    if expected is list:
        return [_converter.structure(item, *get_args(kind)) for item in value]
    return value


_converter.register_unstructure_hook_factory(_is_record, _record_writer)
_converter.register_structure_hook_factory(_is_record, _record_reader)
_converter.register_structure_hook_func(
    lambda kind: get_origin(kind) in _CHECKED_GENERICS, _read_exactly
)
for _kind in (str, int, float, bool):
    _converter.register_structure_hook(_kind, _read_exactly)
