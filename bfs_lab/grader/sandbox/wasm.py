"""A fresh Python interpreter in WebAssembly. Its time is counted in fuel, one unit an instruction.

It is given no folder, no environment and no network. Its clocks and its randomness are functions
of what it has done, so the same work always takes the same course.
"""

import ctypes
import json
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from functools import cache
from random import Random
from types import SimpleNamespace
from typing import Any, NoReturn, TypeVar

from wasmtime import Engine, ExitTrap, Store, WasiConfig, WasmtimeError
from wasmtime import _ffi as ffi
from wasmtime.component import Component, Linker

from .calls import Fuel, StringFunction
from .engines import WASM_STACK_BYTES
from .image import cannot_start, load_image
from .stops import CancelledError, StoppedError

FUEL_PER_SECOND = 8_000_000_000
"""What one second of a time limit buys: about one second of CPython on a modest computer."""
_HOST_CALL_FUEL = FUEL_PER_SECOND // 50_000  # what a call to the host costs, as to read a clock
_SETUP_SECONDS = 60  # for our own code, before the submission runs
# Nothing in the sandbox can wait, so the real clock behind the fuel need only count processor time.
_REAL_TIME_FACTOR, _REAL_TIME_EXTRA = 10, 10
_FIRST_MOMENT = 1_735_689_600  # every run begins at 2025-01-01 00:00 UTC
_MOST_RANDOM_BYTES = 4096
_WASI_VERSION = "0.2.9"

Result = TypeVar("Result")
_this_thread = threading.local()  # its `interpreter` is the one that calls the host's functions
_starting_thread = threading.Lock()


class WasmInterpreter:
    """Use it only inside `supervise`, which provides the stack that it needs."""

    def __init__(
        self, memory: int, on_message: Callable[[str], object], is_cancelled: Callable[[], bool]
    ) -> None:
        self._on_message, self._is_cancelled = on_message, is_cancelled
        self._fuel_used = self._fuel_given = 0
        self.last_seconds = 0.0  # what the last call used
        self._deadline: float | None = None  # set at the first tick of each call
        self._stop: Exception | None = None
        self._random = Random(0)
        _this_thread.interpreter = self
        for engine, component in load_image().choices():
            try:
                self._instantiate(engine, component, memory)
                break
            except WasmtimeError as error:  # The engine's pool may be full.
                self.close()
                failure = cannot_start(error)
        else:
            raise failure
        self._answer = self._function("answer")

    def _instantiate(self, engine: Engine, component: Component, memory: int) -> None:
        self._store = Store(engine)
        self._fuel = Fuel(self._store)
        self._store.set_wasi(WasiConfig())
        self._store.set_limits(memory_size=memory)
        self._fuel.set(_SETUP_SECONDS * FUEL_PER_SECOND)
        self._store.set_epoch_deadline(1)
        ffi.wasmtime_store_epoch_deadline_callback(self._store.ptr(), _on_tick, None, _NO_FINALIZER)
        self._instance = _linker(engine).instantiate(self._store, component)

    def start(self, job: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
        encoded = {name: b64encode(content).decode() for name, content in files.items()}
        try:
            self._call(
                self._function("start"), _SETUP_SECONDS, json.dumps({**job, "files": encoded})
            )
        except StoppedError as stop:
            raise cannot_start(OSError(f"start: {stop.kind}")) from stop
        self._fuel_used = 0

    def ask(self, request: str, seconds: float) -> str:
        return self._call(self._answer, seconds, request)

    def hand_over(
        self, on_message: Callable[[str], object], is_cancelled: Callable[[], bool]
    ) -> None:
        """Let this thread start another program in the interpreter."""
        self._on_message, self._is_cancelled = on_message, is_cancelled
        _this_thread.interpreter = self

    def close(self) -> None:
        self._store.close()

    def _function(self, name: str) -> StringFunction:
        function = self._instance.get_func(self._store, name)
        assert function is not None
        return StringFunction(self._store, function)

    def _call(self, function: StringFunction, seconds: float, text: str) -> str:
        self._fuel_given = max(0, round(seconds * FUEL_PER_SECOND))
        self._fuel.set(self._fuel_given)
        self._deadline = None
        try:
            return function(text)
        except WasmtimeError as error:
            if self._stop:
                raise self._stop from None
            if isinstance(error, ExitTrap):
                raise StoppedError("crash", error.code) from None
            raise StoppedError("crash" if self._fuel.get() else "timeout") from error
        finally:
            used = self._fuel_given - self._fuel.get()
            self._fuel_used += used
            self.last_seconds = used / FUEL_PER_SECOND

    def stop(self, reason: Exception) -> NoReturn:
        """End the running call from a host function. The submission cannot catch this."""
        self._stop = reason
        raise WasmtimeError("stopped by the host")

    def check_real_time(self) -> None:
        if self._is_cancelled():
            self.stop(CancelledError())
        if self._deadline is None:
            allowed = _REAL_TIME_FACTOR * self._fuel_given / FUEL_PER_SECOND + _REAL_TIME_EXTRA
            self._deadline = time.thread_time() + allowed
        elif time.thread_time() > self._deadline:
            self.wait_forever()

    def burn(self, fuel: int) -> None:
        left = max(0, self._fuel.get() - fuel)
        self._fuel.set(left)
        if not left:
            self.stop(StoppedError("timeout"))

    def wait_forever(self, *_: object) -> None:
        self.burn(self._fuel_given)

    def tell(self, message: str) -> None:
        self.burn(len(message))
        if message.startswith("sleep ") and message[6:].isdecimal() and len(message) < 40:
            self.burn(int(message[6:]) * FUEL_PER_SECOND // 10**9)
            return
        try:
            self._on_message(message)
        except StoppedError as stop:
            self.stop(stop)

    def nanoseconds(self) -> int:
        fuel = self._fuel_used + self._fuel_given - self._fuel.get()
        return fuel * 10**9 // FUEL_PER_SECOND

    def date(self) -> object:
        seconds, nanoseconds = divmod(self.nanoseconds(), 10**9)
        return SimpleNamespace(seconds=_FIRST_MOMENT + seconds, nanoseconds=nanoseconds)

    def random_bytes(self, count: int) -> bytes:
        if count > _MOST_RANDOM_BYTES:
            self.stop(StoppedError("crash"))
        self.burn(count * _HOST_CALL_FUEL // 10)
        return self._random.randbytes(count)


def supervise(work: Callable[[Callable[[], bool]], Result], cancel: threading.Event) -> Result:
    """Run `work` in a thread with a large stack. It gets a function that says whether to stop."""
    image, is_abandoned = load_image(), threading.Event()
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work(lambda: cancel.is_set() or is_abandoned.is_set()))
        except BaseException as error:
            outcome.set_exception(error)

    with _starting_thread:
        usual = threading.stack_size(WASM_STACK_BYTES + (8 << 20))
        try:
            threading.Thread(target=run).start()
        finally:
            threading.stack_size(usual)
    try:
        while not wait([outcome], 0.25).done:
            image.tick()
    finally:
        is_abandoned.set()
        while not outcome.done():  # only after Ctrl-C
            image.tick()
            wait([outcome], 0.05)
    return outcome.result()


_NO_FINALIZER = ctypes.cast(0, ctypes.CFUNCTYPE(None, ctypes.c_void_p))


@ctypes.CFUNCTYPE(  # type: ignore[untyped-decorator]
    ctypes.c_size_t,
    ctypes.POINTER(ffi.wasmtime_context_t),
    ctypes.c_void_p,
    ctypes.POINTER(ctypes.c_uint64),
    ctypes.POINTER(ffi.wasmtime_update_deadline_kind_t),
)
def _on_tick(context: Any, data: Any, ticks_until_next: Any, kind: Any) -> int | None:
    ticks_until_next[0] = 1
    try:
        _this_thread.interpreter.check_real_time()
    except WasmtimeError as error:
        return ctypes.cast(error._consume(), ctypes.c_void_p).value
    return 0


_Methods = dict[str, Callable[..., object]]
_MONOTONIC_CLOCK: _Methods = {
    "now": WasmInterpreter.nanoseconds,
    "resolution": lambda _: 1,
    # A real wait could not be interrupted. time.sleep does not come here: it burns fuel.
    "subscribe-instant": WasmInterpreter.wait_forever,
    "subscribe-duration": WasmInterpreter.wait_forever,
}
_WALL_CLOCK: _Methods = {
    "now": WasmInterpreter.date,
    "resolution": lambda _: SimpleNamespace(seconds=0, nanoseconds=1),
}
_RANDOM: _Methods = {"get-random-bytes": WasmInterpreter.random_bytes}
_INTERFACES = {
    "clocks/monotonic-clock": _MONOTONIC_CLOCK,
    "clocks/wall-clock": _WALL_CLOCK,
    "random/random": _RANDOM,
}


@cache
def _linker(engine: Engine) -> Linker:
    """Provide WASI, with our own clocks and randomness in place of the machine's."""
    linker = Linker(engine)
    linker.allow_shadowing = True
    linker.add_wasip2()
    with linker.root() as root:
        root.add_func("tell", _host_function(WasmInterpreter.tell))
        for interface, methods in _INTERFACES.items():
            with root.add_instance(f"wasi:{interface}@{_WASI_VERSION}") as instance:
                for name, method in methods.items():
                    instance.add_func(name, _host_function(method))
    return linker


def _host_function(method: Callable[..., object]) -> Callable[..., object]:
    def call(store: object, *arguments: object) -> object:
        _this_thread.interpreter.burn(_HOST_CALL_FUEL)
        return method(_this_thread.interpreter, *arguments)

    return call
