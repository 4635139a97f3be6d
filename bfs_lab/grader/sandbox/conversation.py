"""Put requests to one interpreter, one at a time and within limits, and check each reply."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import Any, Protocol

from .guest.kept_state import REPLY_SHAPES
from .guest.shapes import Shape, is_text, list_of, optional, record
from .limits import MEGABYTE, STOPS, Limits, Meter, Reply, Where
from .stops import StoppedError

Request = list[Any] | None  # None loads the submission.

_encode = json.JSONEncoder(check_circular=False).encode
_decode = json.JSONDecoder().raw_decode  # json.loads takes longer than a short reply is worth
_MESSAGE = re.compile(r"(at|exit) (-?[0-9]{1,9})")
_WHERE = re.compile(r"where ([0-9]{1,9}) (running|repeats|stuck|recursing) (.{1,1000})")


class Interpreter(Protocol):
    last_seconds: float  # what the last call used

    def start(self, job: Mapping[str, Any], on_message: Callable[[str], object]) -> None: ...
    def ask(self, request: str, seconds: float) -> str: ...


class Conversation:
    """Everything that the interpreter sends is untrusted, because the submission can forge it."""

    def __init__(
        self, interpreter: Interpreter, job: Mapping[str, Any], limits: Limits, meter: Meter
    ) -> None:
        self._interpreter, self._limits, self._meter = interpreter, limits, meter
        self._reply_shape = import_module(job["harness"]).reply_shape
        self._is_loading = True
        meter.doubtful_line = 0
        interpreter.start(job, self._on_message)

    def ask_all(self, requests: Iterable[Request]) -> list[Reply]:
        """Return a reply for each request, until the submission is stopped or fails to load."""
        replies = []
        for request in requests:
            if request is None:
                shape = optional(list_of(_is_error, range(1, 4)))
            else:
                shape = REPLY_SHAPES.get(request[0]) or self._reply_shape(*request)
            replies.append(reply := self._ask(request, shape))
            if reply.kind in STOPS or (request is None and reply.kind != "value"):
                break
        return replies

    def _ask(self, request: Request, has_shape: Shape) -> Reply:
        limits, meter, interpreter = self._limits, self._meter, self._interpreter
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
        if len(text) > (8 + 6 * self._limits.output_mb) * MEGABYTE:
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
