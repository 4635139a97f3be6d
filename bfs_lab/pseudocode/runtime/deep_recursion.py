"""Allow deep recursion. With Python's usual limit, pseudocode can recurse only about 150 deep."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ..syntax.expression_parser import MAX_CHAIN
from ..syntax.lexer import MAX_NESTING
from .machine import Limits, Machine

# From Python 3.11, a call between Python functions does not use the C stack.
_NEEDS_THREAD = sys.version_info < (3, 11)
_THREAD_FRAMES, _THREAD_BYTES = 150_000, 240 << 20
_FRAMES_PER_CALL = 2 * (MAX_NESTING + MAX_CHAIN)  # two closures for each block and each operation

_Error = TypeVar("_Error", bound=BaseException)
_lock = threading.Lock()
_limits: list[int] = []  # the original limit, followed by the limit that each active run needs


def recursion_limit_for(limits: Limits) -> int:
    return _THREAD_FRAMES if _NEEDS_THREAD else max(_THREAD_FRAMES, limits.depth * _FRAMES_PER_CALL)


def run_with_deep_stack(work: Callable[[], object], machine: Machine) -> None:
    with _recursion_limit(min(recursion_limit_for(machine.limits), 2**30)):
        if _NEEDS_THREAD:
            _in_thread(work, machine)
        else:
            work()


def without_traceback(error: _Error) -> _Error:
    """Drop a traceback frame by frame. Freeing it at once could overflow a browser's stack."""
    levels, level = [], error.__traceback__
    while level:
        levels.append(level)
        level, levels[-1].tb_next = level.tb_next, None
    error.__traceback__ = None
    while levels:
        levels.pop()
    return error


@contextmanager
def _recursion_limit(frames: int) -> Iterator[None]:
    """Raise the process's recursion limit. The last run to end restores the original limit."""
    with _lock:
        _limits.extend([frames] if _limits else [sys.getrecursionlimit(), frames])
        sys.setrecursionlimit(max(_limits))
    try:
        yield
    finally:
        with _lock:
            del _limits[_limits.index(frames, 1)]
            sys.setrecursionlimit(max(_limits))
            if len(_limits) == 1:
                _limits.clear()


def _in_thread(work: Callable[[], object], machine: Machine) -> None:  # pragma: no cover (3.10)
    raised: list[BaseException] = []
    done = threading.Event()  # Thread.is_alive() can be wrong after an interrupted join()

    def run_and_catch() -> None:
        try:
            work()
        except BaseException as error:
            raised.append(without_traceback(error))
        finally:
            done.set()

    thread = threading.Thread(target=run_and_catch, daemon=True)
    try:
        with _lock:
            usual = threading.stack_size(_THREAD_BYTES)
            try:
                thread.start()
            finally:
                threading.stack_size(usual)
        while not done.wait(0.1):  # Without a time-out, Windows would not deliver Ctrl-C.
            pass
    except KeyboardInterrupt:
        while thread.ident and not done.wait(0.01):
            machine.halt()
        raise
    finally:
        if done.is_set():
            thread.join()
    if raised:
        raise raised[0]
