"""A fresh Python interpreter in WebAssembly. Its time is counted in fuel, one unit an instruction.

It is given no folder, no environment and no network. Its clocks and its randomness are functions
of what it has done, so the same work always takes the same course.
"""

import json
import time
from collections.abc import Callable, Mapping
from itertools import pairwise
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any, NoReturn

from wasmtime import ExitTrap, Store, WasiConfig, WasmtimeError
from wasmtime.component import Component, Linker

from .calls import Fuel, StringFunction
from .engines import new_engine
from .stops import StoppedError

FUEL_PER_SECOND = 8_000_000_000
"""What one second of a time limit buys: about one second of CPython on a modest computer."""
_HOST_CALL_FUEL = FUEL_PER_SECOND // 50_000  # what a call to the host costs, as to read a clock
_SETUP_SECONDS = 60  # for our own code, before the submission runs
_REAL_TIME_FACTOR, _REAL_TIME_EXTRA = 10, 10
_IDLE_SECONDS = 0.002  # A process that uses less in one tick is waiting.
_FIRST_MOMENT = 1_735_689_600  # every run begins at 2025-01-01 00:00 UTC
_MOST_RANDOM_BYTES = 4096
_WASI_VERSION = "0.2.9"


class Image:
    """The machine code from which each fresh interpreter is made, one at a time."""

    running: "WasmInterpreter"  # the interpreter that calls the host's functions

    def __init__(self, path: Path) -> None:
        self.engine = new_engine()
        self.component = Component.deserialize_file(self.engine, str(path))
        # Provide WASI, with our own clocks and randomness in place of the machine's.
        self.linker = Linker(self.engine)
        self.linker.allow_shadowing = True
        self.linker.add_wasip2()
        with self.linker.root() as root:
            root.add_func("tell", self._host_function(WasmInterpreter.tell))
            for interface, methods in _INTERFACES.items():
                with root.add_instance(f"wasi:{interface}@{_WASI_VERSION}") as instance:
                    for name, method in methods.items():
                        instance.add_func(name, self._host_function(method))

    def _host_function(self, method: Callable[..., object]) -> Callable[..., object]:
        def call(store: object, *arguments: object) -> object:
            self.running.burn(_HOST_CALL_FUEL)
            return method(self.running, *arguments)

        return call


class WasmInterpreter:
    """The thread that uses it needs a stack that is larger than WASM_STACK_BYTES."""

    def __init__(self, image: Image, memory: int) -> None:
        self._fuel_used = self._fuel_given = 0
        self.last_seconds = 0.0  # what the last call used
        self._real_times: list[float] | None = None  # of the running call, at each tick
        self._stop: Exception | None = None
        self._random = Random(0)
        self._store = Store(image.engine)
        self._fuel = Fuel(self._store)
        self._store.set_wasi(WasiConfig())
        self._store.set_limits(memory_size=memory)
        self._fuel.set(_SETUP_SECONDS * FUEL_PER_SECOND)
        image.running = self
        self._instance = image.linker.instantiate(self._store, image.component)

    def start(self, job: Mapping[str, Any], on_message: Callable[[str], object]) -> None:
        self._on_message, self._called = on_message, self._function("start")
        self.ask(json.dumps(job), _SETUP_SECONDS)
        self._fuel_used, self._called = 0, self._function("answer")

    def ask(self, request: str, seconds: float) -> str:
        self._fuel_given = round(seconds * FUEL_PER_SECOND) if seconds > 0 else 0
        self._fuel.set(self._fuel_given)
        self._real_times = []
        try:
            return self._called(request)
        except WasmtimeError as error:
            if self._stop:
                raise self._stop from None
            if isinstance(error, ExitTrap):
                raise StoppedError("crash", error.code) from None
            raise StoppedError("crash" if self._fuel.get() else "timeout") from error
        finally:
            self._real_times = None
            used = self._fuel_given - self._fuel.get()
            self._fuel_used += used
            self.last_seconds = used / FUEL_PER_SECOND

    def is_overdue(self, tick_seconds: float) -> bool:
        """Another thread calls this at each tick. A call is charged for working and for waiting.

        It is not charged while other work has the processor, so a busy machine changes nothing.
        """
        if (times := self._real_times) is None:
            return False
        times.append(time.process_time())
        steps = (later - earlier for earlier, later in pairwise(times))
        spent = sum(step if step > _IDLE_SECONDS else tick_seconds for step in steps)
        return spent > _REAL_TIME_FACTOR * self._fuel_given / FUEL_PER_SECOND + _REAL_TIME_EXTRA

    def close(self) -> None:
        self._store.close()

    def _function(self, name: str) -> StringFunction:
        function = self._instance.get_func(self._store, name)
        assert function is not None
        return StringFunction(self._store, function)

    def stop(self, reason: Exception) -> NoReturn:
        """End the running call from a host function. The submission cannot catch this."""
        self._stop = reason
        raise WasmtimeError("stopped by the host")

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
