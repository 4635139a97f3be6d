"""Run work that the teacher trusts in a plain child process, with only a limit on real time."""

import json
import subprocess
import tempfile
import threading
import time
from base64 import b64decode
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from .child import Child
from .stops import StoppedError

_GUEST = "bfs_lab.grader.sandbox.guest.main"
_VARIABLES = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "Agg"}
_SETUP_SECONDS = 60


class ChildInterpreter:
    def __init__(self, cancel: threading.Event) -> None:
        self._cancel, self.last_seconds = cancel, 0.0
        self._folder = tempfile.TemporaryDirectory(prefix="bfs-lab-", ignore_cleanup_errors=True)
        self._child = Child(_GUEST, self._folder.name, **_VARIABLES)

    def start(self, job: Mapping[str, Any], on_message: Callable[[str], object]) -> None:
        self._on_message = on_message
        for name, content in job["files"].items():
            path = Path(self._folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b64decode(content))
        try:
            self.ask(json.dumps({**job, "files": None}), _SETUP_SECONDS)
        except StoppedError as stop:
            raise OSError(f"Python did not start ({stop.kind})") from None

    def ask(self, request: str, seconds: float) -> str:
        began = time.monotonic()
        try:
            self._child.send(request)
            while line := self._child.receive(self._cancel, began + seconds):
                if line.startswith("reply "):
                    return line.removeprefix("reply ")
                self._on_message(line.rstrip())
            if line is not None:
                with suppress(subprocess.TimeoutExpired):
                    raise StoppedError("crash", self._child.process.wait(min(seconds, 5)))
            raise StoppedError("timeout")
        finally:
            self.last_seconds = time.monotonic() - began

    def close(self) -> None:
        self._child.close()
        self._folder.cleanup()
