"""Put requests to one interpreter, one at a time and within limits, and check each reply."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, Protocol

from .guest.kept_state import REPLY_SHAPES
from .guest.shapes import Shape, is_text, list_of, optional, record
from .limits import MEGABYTE, STOPS, Limits, Meter, Reply, Where
from .stops import StoppedError

Request = list[Any] | None  # None loads the submission.
_Answer = str | StoppedError

_SHORT_ANSWER = 1000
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

    def ask_all(self, requests: Sequence[Request]) -> list[Reply]:
        """Return a reply for each request, until the submission is stopped or fails to load."""
        replies: list[Reply] = []
        texts = iter(_each_as_json(requests))
        while len(replies) < len(requests):
            self._is_loading = requests[len(replies)] is None
            extra_seconds = self._limits.extra_loading_seconds if self._is_loading else 0
            for_call = self._limits.call_seconds + extra_seconds
            for answer, seconds in self._ask_in_a_row(texts, for_call):
                reply = self._checked(requests[len(replies)], answer, seconds, for_call)
                replies.append(reply)
                if reply.kind in STOPS or (self._is_loading and reply.kind != "value"):
                    return replies
        return replies

    def _ask_in_a_row(self, texts: Iterator[str], for_call: float) -> list[tuple[_Answer, float]]:
        """Go on asking while the answers are short values, and leave checking them until later.

        Any work between two calls pushes the sandbox out of the processor's caches.
        """
        answers: list[tuple[_Answer, float]] = []
        interpreter, spent = self._interpreter, self._meter.seconds
        for text in texts:
            try:
                answer = interpreter.ask(text, min(for_call, self._limits.total_seconds - spent))
            except StoppedError as stop:
                return [*answers, (stop, interpreter.last_seconds)]
            answers.append((answer, interpreter.last_seconds))
            if self._is_loading or len(answer) > _SHORT_ANSWER or not answer.startswith('["value"'):
                break
            spent += interpreter.last_seconds
        return answers

    def _checked(self, request: Request, answer: _Answer, seconds: float, for_call: float) -> Reply:
        """Turn an answer into a reply, and put its time on the meter."""
        limits, meter = self._limits, self._meter
        left = limits.total_seconds - meter.seconds
        meter.last_call = seconds
        meter.seconds += seconds
        try:
            if isinstance(answer, StoppedError):
                raise answer
            reply = self._parse(answer, self._shape(request))  # It may say that it was stopped.
        except StoppedError as stop:
            if stop.kind != "timeout":
                return Reply(stop.kind, stop.exit_status if stop.kind == "crash" else None)
            meter.ran_out = left < for_call
            return Reply("timeout", limits.total_seconds if meter.ran_out else limits.call_seconds)
        meter.longest_call = max(meter.longest_call, seconds)
        return reply

    def _shape(self, request: Request) -> Shape:
        if request is None:
            return optional(list_of(_is_error, range(1, 4)))
        return REPLY_SHAPES.get(request[0]) or self._reply_shape(*request)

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


def _each_as_json(requests: Sequence[Request]) -> list[str]:
    """Encode them together and cut the text up, since starting the encoder is the slow part."""
    whole, start, texts = json.dumps(requests), len("["), []
    for _ in requests:
        end = _decode(whole, start)[1]
        texts.append(whole[start:end])
        start = end + len(", ")
    return texts


_is_error = record(
    type=is_text,
    message=is_text,
    file=optional(is_text),
    line=optional(lambda line: type(line) is int and 0 <= line < 10**9),
)
_ERROR_SHAPES = {"exception": _is_error, "missing": is_text}
