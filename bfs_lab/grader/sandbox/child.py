"""A child process that runs one of our modules, and exchanges lines of text with us."""

import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from .stops import CancelledError

# The current folder leaves sys.path before anything is imported: it may hold a json.py.
_START = "import sys; sys.path[0] = sys.argv.pop(1); from {} import serve; serve()"
_PROJECT = Path(__file__).resolve().parents[3]


class Child:
    def __init__(self, module: str, folder: str | Path, **variables: str) -> None:
        """Call the module's `serve` in this folder, with these environment variables added."""
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START.format(module), str(_PROJECT)],
            cwd=folder,
            env={**os.environ, **variables},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
            errors="replace",
            # Out of reach of the teacher's Ctrl-C, which would count as the student's error.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, line: str) -> None:
        with suppress(OSError):  # If the child has ended, `receive` says so.
            print(line, file=self.process.stdin, flush=True)

    def receive(self, cancel: threading.Event, deadline: float = float("inf")) -> str | None:
        """Return the next line, "" if the child has ended, or None at the deadline."""
        while time.monotonic() < deadline:
            if cancel.is_set():
                raise CancelledError
            with suppress(queue.Empty):
                return self._lines.get(timeout=0.05)
        return None

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()  # type: ignore[union-attr]

    def _read(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put("")
