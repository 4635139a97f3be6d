"""Keep the processes that run the sandbox, and build the sandbox first if the cache lacks it.

Only ending a process can stop WebAssembly before its fuel runs out. wasmtime's own way, epochs,
makes Python about a third slower. Processes also copy memory pages far more cheaply than threads.
"""

import atexit
import json
import os
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ...text.errors import UserError
from ...text.language import Text
from .build import build, build_name
from .cache import cached_file, sandbox_folder
from .child import Child
from .conversation import Request
from .limits import Limits, Meter, Reply, Where
from .stops import CancelledError, CannotStartError

_WORKER = "bfs_lab.grader.sandbox.worker"
_BUILDING = Text(
    "サンドボックスを作成中（初回のみ、1 分ほど）",
    "building the sandbox (first use only, about a minute)",
)
_CANNOT_START = Text(
    "サンドボックスを起動できないため、何も実行していません: {}。サンドボックスの保存先は {} です（BFS_LAB_CACHE で変えられます）。",
    "The sandbox could not start, so nothing was run: {}. It is kept in {} (set BFS_LAB_CACHE to use another folder).",
)
_BROKE_DOWN = Text(
    "サンドボックスが途中で終了しました（{}）。プログラムの誤りとは限らないので、実行し直してください。",
    "The sandbox broke down ({}). That may be no fault of the program, so run it again.",
)
_idle: list[Child] = []
_is_prepared = False


class Spare:
    """Keeps an interpreter between quick trials of one student's edits, as a fresh one costs more.

    A trial may leave state behind, so whatever passes must be confirmed in a fresh interpreter.
    """

    def __init__(self) -> None:
        self.workers: list[Child] = []  # It holds the one that has the interpreter, if any.
        weakref.finalize(self, _release, self.workers)


def prepare(trusted: bool, watch: Callable[[Text], object]) -> None:
    """Build the sandbox if it is needed and missing. Raise CannotStartError if that fails."""
    if not trusted:
        _idle.append(_take(_idle) or _new_worker(lambda: watch(_BUILDING)))


def is_prepared() -> bool:
    return _is_prepared


@contextmanager
def conversation_in_a_worker(
    job: Mapping[str, Any],
    limits: Limits,
    meter: Meter,
    cancel: threading.Event,
    spare: Spare | None,
) -> Iterator[Callable[[Sequence[Request]], list[Reply]]]:
    """Yield the method `ask_all` of a Conversation that a worker holds."""

    def check_cancel() -> None:
        if cancel.is_set():
            raise CancelledError

    check_cancel()
    kept = _take(spare.workers) if spare else None
    worker = kept or _take(_idle) or _new_worker(check_cancel)
    opening = {"job": job, "limits": vars(limits), "meter": vars(meter), "reuses": bool(kept)}

    def ask_all(requests: Sequence[Request]) -> list[Reply]:
        answer = _exchange(worker, {**opening, "requests": requests}, cancel)
        opening.clear()
        if "error" in answer:
            raise CannotStartError(_BROKE_DOWN.fill(answer["error"]))
        where = answer["meter"]["where"]
        vars(meter).update(answer["meter"], where=where and Where(*where))
        return [Reply(*reply) for reply in answer["replies"]]

    try:
        yield ask_all
    except BaseException:
        worker.close()
        raise
    if spare:
        spare.workers.append(worker)
    else:
        _release([worker])


def _release(workers: list[Child]) -> None:
    for worker in workers:
        worker.send("{}")  # It frees its interpreter, and does not answer.
        _idle.append(worker)


@atexit.register
def close_idle_workers() -> None:
    while worker := _take(_idle):
        worker.close()


if hasattr(os, "register_at_fork"):  # A forked copy of this process must not share them.
    os.register_at_fork(after_in_child=_idle.clear)


def _take(workers: list[Child]) -> Child | None:
    with suppress(IndexError):
        while (worker := workers.pop()).process.poll() is not None:
            worker.close()
        return worker
    return None


def _exchange(worker: Child, message: Mapping[str, Any], cancel: threading.Event) -> Any:
    worker.send(json.dumps(message))
    if not ((line := worker.receive(cancel)) and line.endswith("\n")):
        return {"error": f"exit status {worker.process.wait()}"}
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"error": f"{type(error).__name__}: {error}"}


def _new_worker(tick: Callable[[], object]) -> Child:
    """Start a worker. While the sandbox is being built, `tick` is called and may raise."""
    global _is_prepared
    started: list[Child] = []

    def can_load(path: Path) -> bool:
        worker = Child(_WORKER, path.parent, PYTHONIOENCODING="ascii")
        answer = _exchange(worker, {"machine_code": path.name}, threading.Event())
        if answer.get("is_loaded"):
            started.append(worker)
            return True
        worker.close()
        if "error" in answer:
            raise OSError(answer["error"])
        return False  # It was built for a processor with other features.

    try:
        path = cached_file(f"{build_name()}.bin", lambda: build(tick), tick, can_load)
        if not (started or can_load(path)):
            raise OSError("wasmtime cannot load what it has just built")
    except (OSError, UserError) as error:
        cause = error.text if isinstance(error, UserError) else str(error)[-400:]
        raise CannotStartError(_CANNOT_START.fill(cause, sandbox_folder())) from None
    _is_prepared = True
    return started[0]
