"""Save results in a file that other graders may be using at the same time."""

import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from .errors import UserError
from .files import MAX_RESULTS_BYTES, read_bytes, reason_for, too_many_bytes, write_whole
from .language import Text
from .paths import user_path

_SECONDS_TO_WAIT = 60
_CANNOT_WRITE = Text("{} に書き込めません: {}", "Cannot write {}: {}")
_BUSY = Text("ほかの採点が保存中のままです", "another grader has not finished saving it")


def save_results(name: str, merge: Callable[[bytes | None], str]) -> None:
    """Lock the file, read it again, and replace it with what `merge` makes of its content."""
    path = Path(os.path.realpath(user_path(name)))  # Two names of one file must share a lock.
    if path.exists() and not path.is_file():  # A device such as /dev/null has nothing to merge.
        write_whole(user_path(name), merge(None))
        return
    try:
        # The system releases this lock if the process is killed.
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=_SECONDS_TO_WAIT):
            present = read_bytes(path, MAX_RESULTS_BYTES) if path.exists() else None
            if len(text := merge(present)) > MAX_RESULTS_BYTES:  # It could not be opened again.
                raise too_many_bytes(name, MAX_RESULTS_BYTES)
            if text.encode() != present:
                write_whole(path, text)
    except OSError as error:
        reason = _BUSY if isinstance(error, Timeout) else reason_for(error)
        raise UserError(_CANNOT_WRITE.fill(name, reason)) from None
