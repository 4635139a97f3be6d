"""Run work that the teacher trusts in a plain child process, with only a limit on real time."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from .stops import CancelledError, StoppedError

# The current folder leaves sys.path before anything is imported: it may hold a json.py.
_START = "import sys; sys.path[0] = sys.argv[1]; from bfs_lab.grader.sandbox.guest.main import serve; serve()"
_SETUP_SECONDS = 60


class ChildInterpreter:
    def __init__(
        self, on_message: Callable[[str], object], is_cancelled: Callable[[], bool]
    ) -> None:
        self._on_message, self._is_cancelled = on_message, is_cancelled
        self.last_seconds = 0.0
        self._folder = tempfile.TemporaryDirectory(prefix="bfs-lab-", ignore_cleanup_errors=True)
        self._child = subprocess.Popen(
            [sys.executable, "-c", _START, str(Path(__file__).resolve().parents[3])],
            cwd=self._folder.name,
            env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "Agg"},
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

    def start(self, job: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            path = Path(self._folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        try:
            self.ask(json.dumps(job), _SETUP_SECONDS)
        except StoppedError as stop:
            raise OSError(f"Python did not start ({stop.kind})") from None

    def ask(self, request: str, seconds: float) -> str:
        began = time.monotonic()
        try:
            with suppress(OSError):  # if the child has ended, its output says so
                print(request, file=self._child.stdin, flush=True)
            while time.monotonic() < began + seconds:
                if self._is_cancelled():
                    raise CancelledError
                with suppress(queue.Empty, subprocess.TimeoutExpired):
                    line = self._lines.get(timeout=0.05)
                    if line.startswith("reply "):
                        return line.removeprefix("reply ")
                    if not line:
                        self._lines.put(line)
                        raise StoppedError("crash", self._child.wait(0.05))
                    self._on_message(line.rstrip())
            raise StoppedError("timeout")
        finally:
            self.last_seconds = time.monotonic() - began

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        with suppress(OSError):
            self._child.stdin.close()  # type: ignore[union-attr]
        self._folder.cleanup()

    def _read(self) -> None:
        assert self._child.stdout is not None
        with self._child.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put("")
