"""Run the requests one by one, and describe what happened as plain data.

A line of the journal is [number, kind, data]. Number -1 is the loading of the submission, during
which the kind "at" gives the line of a statement that the parent may have us skip next time.
"""

import builtins
import io
import os
import sys
from collections.abc import Callable

from .loader import Submission
from .names import MissingNameError
from .trials import Trials

TYPE_CHECKING = False  # importing typing would add to every submission's start-up
if TYPE_CHECKING:
    from typing import Any


class Output(io.RawIOBase):
    """Where stdout and stderr go. Past the limit the process ends, which no `except` can stop."""

    def __init__(self, most: int, overflow: Callable[[], object]) -> None:
        self.data = bytearray()
        self._most, self._overflow = most, overflow

    def writable(self) -> bool:
        return True

    def write(self, data: "Any") -> int:
        if len(self.data) + len(data) > self._most:
            self._overflow()
        self.data += data
        return len(data)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Wrapping sys.stdout.buffer again is common, and would close it for every later case."""

    def take(self) -> str:
        sys.stdout.flush()
        text = self.data.decode("utf-8", "replace")
        self.data.clear()
        return text


def _as_json(data: object) -> str:
    if data is None or type(data) is int:  # all that a right knight needs, so json is not imported
        return "null" if data is None else str(data)
    import json

    return json.dumps(data)


def answer_all(
    job: "Any", harness: "Any", write: Callable[[bytes], object], leave: Callable[[], object]
) -> None:
    number = -1

    def note(kind: str, data: object = None) -> None:
        write(f'[{number}, "{kind}", {_as_json(data)}]\n'.encode())

    def reply(kind: str, data: object = None) -> None:
        note(kind, data)
        if kind in ("memory", "output-limit"):
            leave()

    def attempt(work: "Callable[..., object]", *arguments: object) -> tuple[str, object]:
        for stream in streams:
            stream.data.clear()
        submission.questions = 0
        try:
            return "value", work(*arguments)
        except MemoryError:
            spare.clear()
            return "memory", None
        except MissingNameError as error:
            return "missing", str(error)
        except BaseException as error:
            return "exception", describe(submission.cause_of(error), submission.root)

    def load() -> object:
        submission.load()
        return [describe(each, submission.root) for each in submission.setup_errors[:3]] or None

    def request(name: str, *arguments: object) -> tuple[str, object]:
        return attempt(getattr(harness, name), submission, *arguments)

    def doubtful(line: int) -> None:
        if number < 0:
            note("at", line)

    spare = bytearray(1 << 20)  # room to report that memory ran out
    streams = [Output(job["output"], lambda: reply("output-limit")) for _ in range(2)]
    kept = [io.TextIOWrapper(each, "utf-8", "replace", write_through=True) for each in streams]  # type: ignore[type-var]
    sys.stdout, sys.stderr = kept
    entry = job.get("entry") or harness.ENTRY
    submission = Submission(job["file"], streams[0].take, streams[1].take, entry, job, doubtful)
    submission.typed, submission.answers_calls = harness.TYPED, harness.ANSWERS_CALLS
    builtins.input = submission.answer
    if job.get("trial_seconds"):
        note("value")
        trials = Trials(submission.root, job["trial_seconds"])
        for number, (file, text, requests) in enumerate(job["requests"]):  # noqa: B007 (note reads it)
            note("value", trials.run(file, text, lambda: attempt(load), request, requests))
        return
    reply(*(loading := attempt(load)))
    if loading[0] == "value":
        for number, arguments in enumerate(job["requests"]):  # noqa: B007
            reply(*request(*arguments))


def describe(error: BaseException, folder: str) -> dict[str, object]:
    """The exception, and the innermost place in the student's own files."""
    file, line = None, None
    trace = error.__traceback__
    while trace is not None:
        if trace.tb_frame.f_code.co_filename.startswith(folder):
            file, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
        trace = trace.tb_next
    try:
        message = str(error)
    except Exception:
        message = ""
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(folder):
        file, line, message = error.filename, error.lineno, error.msg
    return {
        "type": type(error).__name__,
        "message": message.replace(folder, ".")[:300],
        "file": file and os.path.relpath(file, folder).replace(os.sep, "/"),
        "line": line,
    }
