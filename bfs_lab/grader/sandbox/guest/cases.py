"""Run the grader's requests one by one, and record what happened as plain data.

Each line of the journal is [number, kind, data]. Number -1 is the loading of the submission. During
loading, the kind "at" gives the line of a statement that can be skipped if it never ends.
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
    """Collect stdout or stderr. Too much output ends the process, which `except` cannot stop."""

    def __init__(self, limit: int, overflow: Callable[[], object]) -> None:
        self.data = bytearray()
        self._limit, self._overflow = limit, overflow

    def writable(self) -> bool:
        return True

    def write(self, data: "Any") -> int:
        if len(self.data) + len(data) > self._limit:
            self._overflow()
        self.data += data
        return len(data)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open. Students often rewrap sys.stdout.buffer, which would otherwise close it."""

    def take(self) -> str:
        sys.stdout.flush()
        text = self.data.decode("utf-8", "replace")
        self.data.clear()
        return text


def _as_json(data: object) -> str:
    if data is None or type(data) is int:  # importing json is slow, so avoid it if possible
        return "null" if data is None else str(data)
    import json

    return json.dumps(data)


def answer_all(
    job: "Any", harness: "Any", write: Callable[[bytes], object], leave: Callable[[], object]
) -> None:
    """Load the submission and answer each request in `job`. `leave` ends the process."""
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
        submission.input_calls = 0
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
        return [describe(error, submission.root) for error in submission.setup_errors[:3]] or None

    def request(name: str, *arguments: object) -> tuple[str, object]:
        return attempt(getattr(harness, name), submission, *arguments)

    def note_skippable(line: int) -> None:
        if number < 0:
            note("at", line)

    spare = bytearray(1 << 20)  # freed after a MemoryError, so that it can be reported
    streams = [Output(job["output"], lambda: reply("output-limit")) for _ in range(2)]
    kept = [io.TextIOWrapper(stream, "utf-8", "replace", write_through=True) for stream in streams]  # type: ignore[type-var]
    sys.stdout, sys.stderr = kept
    entry = job.get("entry") or harness.ENTRY
    submission = Submission(
        job["file"], streams[0].take, streams[1].take, entry, job, note_skippable
    )
    submission.input_text, submission.allows_input_in_calls = (
        harness.INPUT_TEXT,
        harness.ALLOWS_INPUT_IN_CALLS,
    )
    builtins.input = submission.fake_input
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
    """Describe an exception, with its innermost position in the student's own files."""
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
