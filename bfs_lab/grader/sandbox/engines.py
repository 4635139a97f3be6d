"""Make wasmtime's engine, which holds the settings for compiling and running the sandbox."""

import wasmtime
from wasmtime import _ffi as ffi

WASM_STACK_BYTES = 32 << 20  # enough for Python to raise RecursionError before this stack is full
SETTINGS = {"max_wasm_stack": WASM_STACK_BYTES, "consume_fuel": True}


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    for name, value in SETTINGS.items():
        setattr(config, name, value)
    # wasmtime refuses a stack that is larger than this setting, which its Python class lacks.
    ffi.wasmtime_config_async_stack_size_set(config.ptr(), 2 * WASM_STACK_BYTES)
    return wasmtime.Engine(config)
