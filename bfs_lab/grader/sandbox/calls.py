"""Call the sandbox's functions and set its fuel, with less overhead than wasmtime's classes.

Those look up a function's type and build new C values for every call, which takes longer than
most cases do. This uses the C functions under them, which is why wasmtime's version is pinned.
"""

import ctypes
from typing import Any

from wasmtime import Store, WasmtimeError
from wasmtime import _ffi as ffi
from wasmtime.component import Func

# Through PyDLL, a quick function keeps Python's lock, instead of waiting to get it back.
_QUICK = ctypes.PyDLL(ffi.dll._name)
_QUICK.wasmtime_component_val_delete.restype = None
# This one lets other threads run. It has no argtypes, because converting by them is slow.
_call = ctypes.CDLL(ffi.dll._name).wasmtime_component_func_call
_call.restype = ctypes.c_void_p


class Fuel:
    def __init__(self, store: Store) -> None:
        self._context, self._amount = store._context(), ctypes.c_uint64()
        self._pointer = ctypes.byref(self._amount)

    def get(self) -> int:
        _QUICK.wasmtime_context_get_fuel(self._context, self._pointer)
        return self._amount.value

    def set(self, amount: int) -> None:
        self._amount.value = amount
        _QUICK.wasmtime_context_set_fuel(self._context, self._amount)


class _Text(ctypes.Structure):
    """The layout of wasm_name_t, with a pointer that takes bytes directly."""

    _fields_ = (("size", ctypes.c_size_t), ("data", ctypes.c_char_p))


class StringFunction:
    """An exported function that takes a string and returns one."""

    def __init__(self, store: Store, function: Func) -> None:
        value = ffi.wasmtime_component_val_t(kind=ffi.WASMTIME_COMPONENT_STRING)
        self._input = _Text.from_buffer(value.of)
        result = ffi.wasmtime_component_val_t()
        self._output, self._result = _Text.from_buffer(result.of), ctypes.byref(result)
        self._arguments = (
            *(ctypes.byref(function._func), store._context()),
            *(ctypes.byref(value), ctypes.c_size_t(1), self._result, ctypes.c_size_t(1)),
        )
        pointer = ctypes.POINTER(ctypes.c_char)
        self._output_bytes: Any = pointer.from_buffer(self._output, _Text.data.offset)

    def __call__(self, text: str) -> str:
        self._input.data = data = text.encode()
        self._input.size = len(data)
        if error := _call(*self._arguments):
            raise WasmtimeError._from_ptr(ctypes.cast(error, ctypes.POINTER(ffi.wasmtime_error_t)))
        try:
            return str(self._output_bytes[: self._output.size], "utf-8")
        finally:
            _QUICK.wasmtime_component_val_delete(self._result)
