"""Put requests to one submission in a fresh interpreter, one at a time and within limits."""

import json
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

from ...text.language import Text
from .guest.kept_state import REPLY_SHAPES
from .guest.shapes import Shape, is_text, list_of, optional, record
from .image import load_image
from .stops import CancelledError, CannotStartError, StoppedError
from .trusted import ChildInterpreter
from .wasm import WasmInterpreter, supervise

STOPS = ("timeout", "memory", "output-limit", "crash")
_OUR_PACKAGES = ("bfs_lab", "exam_ap_r7", "hexagram_port", "knight_checkio")
_MEGABYTE = 1 << 20
_START_SECONDS = 0.005  # counted for each interpreter, so that any number of them has a cost
_encode = json.JSONEncoder(check_circular=False).encode
_decode = json.JSONDecoder().raw_decode  # json.loads takes longer than a short reply is worth
_MESSAGE = re.compile(r"(at|exit) (-?[0-9]{1,9})")
_WHERE = re.compile(r"where ([0-9]{1,9}) (running|repeats|stuck|recursing) (.{1,1000})")


@dataclass(frozen=True)
class Limits:
    """In the sandbox, a second is a fixed amount of fuel: see wasm.FUEL_PER_SECOND."""

    call_seconds: float
    total_seconds: float = 60
    memory_mb: int = 1024
    output_mb: int = 4  # for each call
    trusted: bool = False  # whether to use a plain child process instead of the sandbox
    extra_loading_seconds: float = 0  # loading may take this much longer than a call


class Reply(NamedTuple):
    kind: str  # value, exception, missing, or one of STOPS
    data: Any = None


class Where(NamedTuple):
    """The line that a program under observation was last seen at."""

    file: str
    line: int
    verdict: str  # see guest/whereabouts.py


@dataclass
class Meter:
    """What a submission's interpreters have used."""

    seconds: float = 0
    longest_call: float = 0  # of those that ended
    last_call: float = 0  # whether it ended or was stopped
    ran_out: bool = False  # of the whole submission's time
    doubtful_line: int = 0  # of a statement that loading was stopped in, and can do without
    where: Where | None = None


@dataclass
class Spare:
    """Keeps an interpreter between quick trials of one student's edits, as a fresh one costs more.

    A trial may leave state behind, so whatever passes must be confirmed in a fresh interpreter.
    """

    interpreter: WasmInterpreter | None = None

    def take(self) -> WasmInterpreter | None:
        taken, self.interpreter = self.interpreter, None
        return taken


def prepare(trusted: bool, watch: Callable[[Text], object]) -> None:
    """Build the sandbox if it is needed and missing. Raise CannotStartError if that fails."""
    if not trusted:
        load_image(watch)


def run_requests(
    files: Mapping[str, str],
    harness: str,
    requests: Sequence[list[Any]],
    limits: Limits,
    cancel: threading.Event,
    meter: Meter | None = None,
    data: Mapping[str, bytes] | None = None,
    go_on: Callable[[int, Reply], bool] = lambda index, reply: True,
    spare: Spare | None = None,
    **settings: object,
) -> list[Reply]:
    """Return the reply to loading, then one for each request until the interpreter stopped.

    The first of `files` is the submission. `go_on` gets each request's index and its reply, and
    says whether to send the next request. `settings` go into the guest's job.
    """
    data, main = data or {}, next(iter(files))
    folder = main.rpartition("/")[0]
    job = {
        **settings,
        "file": main,
        # A student runs the program from where its data files are found.
        "folder": folder if folder and all(name.startswith(folder + "/") for name in data) else ".",
        "harness": harness,
        "inspects_variables": any(request[0] in REPLY_SHAPES for request in requests),
        "forbidden": _OUR_PACKAGES,
        "output": limits.output_mb * _MEGABYTE,
    }
    sources = {name: text.encode("utf-8", "replace") for name, text in files.items()}
    reply_shape = import_module(harness).reply_shape

    def converse(is_cancelled: Callable[[], bool]) -> list[Reply]:
        if is_cancelled():  # A running interpreter checks this itself, several times a second.
            raise CancelledError
        if spare and (used := spare.take()):
            with suppress(CannotStartError):  # The trial before this one broke the interpreter.
                return converse_in(used, is_cancelled)
        return converse_in(None, is_cancelled)

    def converse_in(used: WasmInterpreter | None, is_cancelled: Callable[[], bool]) -> list[Reply]:
        conversation = _Conversation(limits, meter or Meter(), is_cancelled, used)
        interpreter = conversation.interpreter
        with ExitStack() as closing:
            closing.callback(interpreter.close)
            interpreter.start(job, {**data, **sources})
            replies = [conversation.ask(None, optional(list_of(_is_error, range(1, 4))))]
            for index, request in enumerate(requests if replies[0].kind == "value" else ()):
                shape = REPLY_SHAPES.get(request[0]) or reply_shape(*request)
                replies.append(reply := conversation.ask(request, shape))
                if not go_on(index, reply) or reply.kind in STOPS:
                    break
            if spare and isinstance(interpreter, WasmInterpreter) and replies[-1].kind not in STOPS:
                interpreter.hand_over(len, bool)  # With no cycle, it is freed with its keeper.
                spare.interpreter = interpreter
                closing.pop_all()
            return replies

    return converse(cancel.is_set) if limits.trusted else supervise(converse, cancel)


class _Conversation:
    """Everything that the interpreter sends is untrusted, because the submission can forge it."""

    def __init__(
        self,
        limits: Limits,
        meter: Meter,
        is_cancelled: Callable[[], bool],
        used: WasmInterpreter | None,
    ) -> None:
        self._limits, self._meter = limits, meter
        self._is_loading = True
        meter.doubtful_line = 0
        meter.seconds += _START_SECONDS
        if used:
            used.hand_over(self._on_message, is_cancelled)
        self.interpreter = used or (
            ChildInterpreter(self._on_message, is_cancelled)
            if limits.trusted
            else WasmInterpreter(limits.memory_mb * _MEGABYTE, self._on_message, is_cancelled)
        )

    def ask(self, request: list[Any] | None, has_shape: Shape) -> Reply:
        """Send a request, or None to load the submission. A value must have the given shape."""
        limits, meter, interpreter = self._limits, self._meter, self.interpreter
        self._is_loading = request is None
        for_call = limits.call_seconds + (limits.extra_loading_seconds if self._is_loading else 0)
        left = limits.total_seconds - meter.seconds
        try:
            text = interpreter.ask(_encode(request), min(for_call, left))
            reply = self._parse(text, has_shape)  # first, since a reply may say that it was stopped
            meter.longest_call = max(meter.longest_call, interpreter.last_seconds)
            return reply
        except StoppedError as stop:
            if stop.kind != "timeout":
                return Reply(stop.kind, stop.exit_status if stop.kind == "crash" else None)
            meter.ran_out = left < for_call
            return Reply("timeout", limits.total_seconds if meter.ran_out else limits.call_seconds)
        finally:
            meter.last_call = interpreter.last_seconds
            meter.seconds += meter.last_call

    def _parse(self, text: str, has_shape: Shape) -> Reply:
        # JSON takes up to six characters for each byte that was printed.
        if len(text) > (8 + 6 * self._limits.output_mb) * _MEGABYTE:
            raise StoppedError("output-limit")
        try:
            (kind, data), _ = _decode(text)
            if kind == "memory":
                raise StoppedError(kind)
            if (has_shape if kind == "value" else _ERROR_SHAPES[kind])(data):
                return Reply(kind, data)
        except (ValueError, TypeError, KeyError, RecursionError):
            pass
        raise StoppedError("crash")

    def _on_message(self, message: str) -> None:
        if message == "output-limit":
            raise StoppedError(message)
        if where := _WHERE.fullmatch(message):
            self._meter.where = Where(where[3], int(where[1]), where[2])
            return
        if not (match := _MESSAGE.fullmatch(message)):
            raise StoppedError("crash")
        if match[1] == "exit":
            raise StoppedError("crash", int(match[2]))
        if self._is_loading:
            self._meter.doubtful_line = max(0, int(match[2]))


_is_error = record(
    type=is_text,
    message=is_text,
    file=optional(is_text),
    line=optional(lambda line: type(line) is int and 0 <= line < 10**9),
)
_ERROR_SHAPES = {"exception": _is_error, "missing": is_text}
