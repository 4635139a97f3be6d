"""Make wasmtime's engines, which hold the settings for compiling and running the sandbox."""

import sys

import wasmtime
from wasmtime import _ffi as ffi

WASM_STACK_BYTES = 32 << 20  # enough for Python to raise RecursionError before this stack is full
SETTINGS = {
    "max_wasm_stack": WASM_STACK_BYTES,
    "consume_fuel": True,
    # This costs a fifth of the speed, but nothing else can stop a call before its fuel runs out.
    "epoch_interruption": True,
    # With both of those checks in it, Python's main loop is slower when it is optimised.
    "cranelift_opt_level": "none",
}
POOL_PLACES = 8  # Each place that has been used keeps a copy of the snapshot, of about 35 MB.
_POOL = {
    "total_memories": POOL_PLACES,
    "total_tables": 8 * POOL_PLACES,
    "total_stacks": 0,
    "total_gc_heaps": 0,
    "linear_memory_keep_resident": 40 << 20,
    "table_keep_resident": 1 << 20,
}


def new_engine(has_pool: bool = False) -> wasmtime.Engine:
    """With a pool, wasmtime copies the snapshot over an ended interpreter's memory and uses it again.

    Otherwise each page is copied when it is first changed, and every such copy interrupts the
    other threads. In a virtual machine, that takes longer than a small submission does.
    """
    config = wasmtime.Config()
    for name, value in SETTINGS.items():
        setattr(config, name, value)
    # wasmtime refuses a stack that is larger than this setting, which its Python class lacks.
    ffi.wasmtime_config_async_stack_size_set(config.ptr(), 2 * WASM_STACK_BYTES)
    if has_pool:
        pool = ffi.wasmtime_pooling_allocation_config_new()
        for name, value in _POOL.items():
            getattr(ffi, f"wasmtime_pooling_allocation_config_{name}_set")(pool, value)
        ffi.wasmtime_pooling_allocation_strategy_set(config.ptr(), pool)
        ffi.wasmtime_pooling_allocation_config_delete(pool)
    return wasmtime.Engine(config)


def new_engines() -> list[wasmtime.Engine]:
    """Return the engines in the order to try them. The last takes any number of interpreters."""
    if sys.platform == "linux":  # wasmtime can keep a pool's memory only there.
        import resource

        # A pool reserves 4 GB of addresses for each place, and ends the process if it cannot.
        if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
            return [new_engine(has_pool=True), new_engine()]
    return [new_engine()]
