"""Reduce a value and everything that it refers to into a few bytes, to see whether it changed."""

import hashlib
import pickle
import sys
from collections.abc import Mapping
from contextlib import suppress
from types import BuiltinFunctionType, FunctionType, GeneratorType, ModuleType
from typing import Any

_CODE_TYPES = (FunctionType, type, ModuleType, staticmethod, classmethod, property)


def without_special_names(names: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out names such as __doc__, but not methods such as __init__."""
    return {
        name: value
        for name, value in names.items()
        if not (name.startswith("__") and name.endswith("__")) or isinstance(value, FunctionType)
    }


def cell_values(function: FunctionType) -> dict[str, Any]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the variable has no value yet
            values[name] = cell.cell_contents
    return values


def digest(value: object, most_bytes: int, root: str | None = None) -> bytes | None:
    """Return None if the value is too large, or has a part that cannot be seen.

    If `root` is given, the digest covers all that the code in that folder can remember.
    """
    sink = _Sink(most_bytes)
    try:
        _Pickler(sink, root).dump(value)
    except Exception:
        return None
    return sink.hash.digest()


class _Sink:
    def __init__(self, most_bytes: int) -> None:
        self.hash, self._bytes_left = hashlib.sha256(), most_bytes

    def write(self, data: bytes) -> None:
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise OverflowError
        self.hash.update(data)


class _Pickler(pickle.Pickler):
    """Nothing ever loads its output, so code is written as a number and what that code holds."""

    def __init__(self, sink: _Sink, root: str | None) -> None:
        super().__init__(sink, protocol=4)
        self._root = root

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type) and value.__module__ == "builtins":
            return NotImplemented
        if isinstance(value, BuiltinFunctionType) and isinstance(value.__self__, ModuleType):
            return int, (id(value),)
        if isinstance(value, GeneratorType) and not self._root:
            frame = value.gi_frame
            return int, (id(value),), frame and (frame.f_lasti, dict(frame.f_locals))

        if isinstance(value, _CODE_TYPES) or hasattr(type(value), "cache_info"):
            identity = id(value.__code__ if isinstance(value, FunctionType) else value)
            return int, (identity,), self._held_by(value, self._root) if self._root else None
        return NotImplemented

    def _held_by(self, code: Any, root: str) -> object:
        if isinstance(code, FunctionType):
            held = [code.__defaults__, code.__kwdefaults__, vars(code), cell_values(code)]
            if code.__code__.co_filename.startswith(root):
                return [*held, without_special_names(code.__globals__)]
            return vars(code).get("__wrapped__")
        if isinstance(code, ModuleType | type):
            module = sys.modules.get(code.__module__) if isinstance(code, type) else code
            if not str(getattr(module, "__file__", "")).startswith(root):
                return None
            members = without_special_names(vars(code))
            members.pop("_abc_impl", None)
            return [getattr(code, "__bases__", ()), members]
        if isinstance(code, property):
            return [code.fget, code.fset]
        return code.__wrapped__
