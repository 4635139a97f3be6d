"""Answer the grader's requests one by one, each with the JSON text [kind, data].

While it works, the guest may also tell the host one of these:
- "at 12": loading is in the statement on line 12, which can be skipped if it never ends.
- "at 0": that statement has ended.
- "where 12 running main.py": the line that an observed program is at; see whereabouts.py.
- "output-limit" or "exit 1": the host must stop this interpreter.
"""

import builtins
import json
import os
from collections.abc import Callable
from typing import Any

from .kept_state import KeptState
from .loader import Submission
from .names import MissingNameError
from .streams import Streams
from .whereabouts import Whereabouts

# Kept here, so that a submission which changes the json module does not spoil its own replies.
_decode, _encode = json.JSONDecoder().scan_once, json.JSONEncoder().encode  # type: ignore[attr-defined]
_OUT_OF_MEMORY = '["memory", null]'


class Session:
    def __init__(self, job: dict[str, Any], harness: Any, tell: Callable[[str], object]) -> None:
        self._harness, self._tell, self._is_loading = harness, tell, False
        streams = Streams(job["output"], lambda: tell("output-limit"))
        self._stdout, self._stderr = streams.stdout.data, streams.stderr.data
        entry = job.get("entry") or harness.ENTRY
        self._submission = Submission(job["file"], streams, tuple(entry), job, self._note_skippable)
        self._submission.input_text = harness.INPUT_TEXT
        self._submission.allows_input_in_calls = harness.ALLOWS_INPUT_IN_CALLS
        builtins.input = self._submission.fake_input
        self._kept_state = KeptState(self._submission) if job.get("inspects_variables") else None
        if job.get("is_observed"):
            self._submission.instrument = Whereabouts(self._submission.root, tell).instrument

    def answer(self, text: str) -> str:
        """Answer a request: null to load, or a harness function's name and then its arguments."""
        request, submission = _decode(text, 0)[0], self._submission
        if self._stdout or self._stderr:
            del self._stdout[:], self._stderr[:]
        submission.input_calls, self._is_loading = 0, request is None
        try:
            if request is None:
                return _encode(["value", self._load()])
            name, request[0] = request[0], submission
            if self._kept_state and hasattr(self._kept_state, name):
                return _encode(["value", getattr(self._kept_state, name)(*request[1:])])
            value = getattr(self._harness, name)(*request)
            # Setting up the encoder takes longer than many a call does.
            return f'["value", {value}]' if type(value) is int else _encode(["value", value])
        except MissingNameError as error:
            return _encode(["missing", str(error)])
        except BaseException as error:
            if _is_out_of_memory(error):
                return _OUT_OF_MEMORY
            return _encode(["exception", describe(submission.cause_of(error), submission.root)])

    def _load(self) -> object:
        self._submission.load()
        errors = self._submission.setup_errors
        if any(map(_is_out_of_memory, errors)):
            raise MemoryError
        return [describe(error, self._submission.root) for error in errors[:3]] or None

    def _note_skippable(self, line: int) -> None:
        if self._is_loading:
            self._tell(f"at {line}")


def _is_out_of_memory(error: BaseException) -> bool:
    """WebAssembly has 32-bit sizes, so there `[0] * 10**10` raises OverflowError."""
    is_too_long = type(error) is OverflowError and "index-sized integer" in str(error)
    return is_too_long or isinstance(error, MemoryError)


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
