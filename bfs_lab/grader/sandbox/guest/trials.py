"""Try many edits of the submission in one process, each with a short limit on processor time."""

from __future__ import annotations

import _thread
import os
import time
from collections.abc import Callable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Reply = tuple[str, object]

_LOADING_SECONDS = 1


class Trials:
    def __init__(self, root: str, seconds: float) -> None:
        import signal

        self._root, self._seconds, self._deadline = root, seconds, float("inf")
        signal.signal(signal.SIGINT, self._interrupt)
        _thread.start_new_thread(self._watch, ())

    def run(
        self,
        file: str,
        text: str,
        load: Callable[[], Reply],
        request: Callable[..., Reply],
        requests: list[Any],
    ) -> list[Reply]:
        """Put `text` in the file and return the replies, stopping at the first that is an error."""
        path = os.path.join(self._root, file)
        original = _replace_content(path, text.encode("utf-8", "replace"))
        replies: list[Reply] = []
        try:
            self._deadline = time.process_time() + self._seconds + _LOADING_SECONDS
            if load()[0] == "value":
                for arguments in requests:
                    self._deadline = time.process_time() + self._seconds
                    replies.append(request(*arguments))
                    if replies[-1][0] != "value":
                        break
            self._deadline = float("inf")
        except KeyboardInterrupt:
            self._deadline = float("inf")
        _replace_content(path, original)
        return replies

    def _watch(self) -> None:
        while True:
            time.sleep(0.01)
            if time.process_time() > self._deadline:
                _thread.interrupt_main()

    def _interrupt(self, *signal: object) -> None:
        if time.process_time() > self._deadline:
            # the program may catch the interrupt
            self._deadline = time.process_time() + self._seconds
            raise KeyboardInterrupt


def _replace_content(path: str, content: bytes) -> bytes:
    with open(path, "r+b") as file:
        before = file.read()
        file.seek(0)
        file.write(content)
        file.truncate()
    return before
