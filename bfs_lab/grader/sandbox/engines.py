"""Make wasmtime's engine, which holds the settings for compiling and running the sandbox."""

import wasmtime
from wasmtime import _ffi as ffi

WASM_STACK_BYTES = 32 << 20  # enough for Python to raise RecursionError before this stack is full
SETTINGS = {
    "consume_fuel": True,
    "max_wasm_stack": WASM_STACK_BYTES,
    "async_stack_size": 2 * WASM_STACK_BYTES,  # wasmtime refuses a stack that is larger than this
    # Support for concurrent calls makes every call slower, and we make one at a time.
    "wasm_component_model_async": False,
    "concurrency_support": False,
}


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    for name, value in SETTINGS.items():  # wasmtime's Python class lacks some of them
        getattr(ffi, f"wasmtime_config_{name}_set")(config.ptr(), value)
    return wasmtime.Engine(config)
