"""Run calls in worker processes, because a process can always be stopped and a thread cannot."""

import json
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

_ROOT = Path(__file__).parents[3]
_Process = subprocess.Popen[bytes]


class Workers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle = [_start_worker()]
        self._busy: dict[str, _Process] = {}

    def messages(self, ticket: str, request: object) -> Generator[bytes, None, None]:
        """Yield the progress messages and then the reply. A stopped call yields no reply."""
        with self._lock:
            process = self._busy[ticket] = self._idle.pop() if self._idle else _start_worker()
        assert process.stdin and process.stdout
        is_done = False
        try:
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            while not is_done and (message := process.stdout.readline()):
                is_done = not message.startswith(b'{"progress"')
                yield message
        finally:
            with self._lock:
                if self._busy.pop(ticket, None) is process and is_done:
                    self._idle.append(process)
                else:
                    _end_worker(process)

    def stop(self, ticket: str) -> None:
        with self._lock:
            if process := self._busy.pop(ticket, None):
                process.kill()

    def close(self) -> None:
        for ticket in [*self._busy]:
            self.stop(ticket)
        while self._idle:
            _end_worker(self._idle.pop())


def _start_worker() -> _Process:
    command = [sys.executable, "-m", f"{__package__}.worker"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=_ROOT, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _end_worker(process: _Process) -> None:
    with suppress(OSError), process:
        process.kill()
