"""Make Python in WebAssembly act as it does on a student's computer, wherever marks depend on it."""

import asyncio
import concurrent.futures
import functools
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_MOST_C_RECURSION = 2000  # the C stack holds a little more than this many calls through a cache


def imitate_a_desktop(tell: Callable[[str], object]) -> None:
    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        tell(f"sleep {round(min(seconds, 10**9) * 10**9)}")  # the host burns fuel, and returns

    sys.maxsize = 2**63 - 1  # students use it for infinity
    random.seed(0)
    replacements: list[tuple[object, str, object]] = [
        (time, "sleep", sleep),
        (time, "process_time", time.monotonic),
        (time, "process_time_ns", time.monotonic_ns),
        (os, "_exit", lambda status: tell(f"exit {status:d}")),
        (os, "system", lambda command: 127),  # as if `clear` or `cls` had not been found
        (sys, "setrecursionlimit", functools.partial(_set_recursion_limit, sys.setrecursionlimit)),
        (threading, "stack_size", lambda size=0: 0),
        (threading.Thread, "start", _start_thread),
        (threading.Thread, "join", _run_thread),
        (concurrent.futures.ThreadPoolExecutor, "submit", _submit),
        (asyncio.events, "new_event_loop", _EventLoop),
        (asyncio, "new_event_loop", _EventLoop),
    ]
    for owner, name, replacement in replacements:
        setattr(owner, name, replacement)


def _set_recursion_limit(set_limit: Callable[[int], None], limit: int) -> None:
    if limit > _MOST_C_RECURSION:
        # A cache that is written in Python needs no C stack, but adds a frame to each call.
        vars(functools)["_lru_cache_wrapper"] = sys.modules["_pyfunctools"]._lru_cache_wrapper
        limit = min(2 * limit, 2**31 - 1)
    set_limit(limit)


def _start_thread(thread: threading.Thread) -> None:
    """Run a thread at once, since there is only one. Background work waits until it is joined."""
    if not (thread.daemon or isinstance(thread, threading.Timer)):
        _run_thread(thread)


def _run_thread(thread: threading.Thread, timeout: float | None = None) -> None:
    if "_has_run" not in vars(thread):
        vars(thread)["_has_run"] = True
        try:
            with suppress(SystemExit):
                thread.run()
        except MemoryError:
            raise
        except Exception:
            traceback.print_exc()


def _submit(executor: object, work: Any, /, *arguments: object, **options: object) -> object:
    future: concurrent.futures.Future[object] = concurrent.futures.Future()
    try:
        future.set_result(work(*arguments, **options))
    except Exception as error:
        future.set_exception(error)
    return future


class _EventLoop(asyncio.BaseEventLoop):
    """An event loop without sockets, for a notebook that uses await."""

    @property
    def _selector(self) -> "_EventLoop":
        return self

    def select(self, timeout: float | None) -> None:
        time.sleep(10**9 if timeout is None else timeout)

    def _process_events(self, events: object) -> None:
        """There are never any events from outside."""

    def _write_to_self(self) -> None:
        """There is no other thread to wake."""
