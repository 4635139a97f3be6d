"""Run one submission's requests in a child process, within limits."""

import json
import marshal
import math
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

_ROOT = Path(__file__).resolve().parents[3]
_OURS = [str(_ROOT / name) for name in ("bfs_lab", "exam_ap_r7", "hexagram_port", "knight_checkio")]
# The current folder leaves sys.path before anything is imported: it may hold a json.py.
_START = "import sys; sys.path[0] = sys.argv[1]; from bfs_lab.grader.sandbox.guest.main import main; main()"
_PASSED_ON = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_MARK = "BFS_LAB_SCRATCH"
_MEGABYTE = 1 << 20
KNOWS_WAITING = os.path.exists("/proc/self/schedstat")
"""Whether the system says how long a process has waited for a core, as Linux does."""
STOPS = ("timeout", "memory", "output-limit", "crash")


@dataclass(frozen=True)
class Limits:
    call_seconds: float
    total_seconds: float = 60
    memory_mb: int = 1024
    output_mb: int = 4  # for each call


class Reply(NamedTuple):
    kind: str  # value, exception, missing, or one of STOPS
    data: Any = None


@dataclass
class Meter:
    """What a submission's processes have used. Time spent waiting for a core does not count."""

    seconds: float = 0
    longest_call: float = 0  # of those that ended
    ran_out: bool = False  # of the whole submission's time
    doubtful_line: int = 0  # of a statement that loading was stopped in, and can do without


class CancelledError(Exception):
    """The whole run is being stopped."""


def run_requests(
    files: Mapping[str, str],
    harness: str,
    requests: Sequence[list[Any]],
    limits: Limits,
    deadline: float,
    cancel: threading.Event,
    meter: Meter | None = None,
    data: Mapping[str, bytes] | None = None,
    **settings: object,
) -> list[Reply]:
    """The reply to loading, then one for each request until the process stopped.

    The first of `files` is the submission. `settings` go into the child's job.
    """
    meter, data, main = meter or Meter(), data or {}, next(iter(files))
    folder = main.rpartition("/")[0]
    file_size = (32 + 16 * limits.output_mb) * _MEGABYTE  # the journal has to fit
    job = {
        **settings,
        "file": main,
        # A student runs the program from where its data files are found.
        "folder": folder if folder and all(name.startswith(folder + "/") for name in data) else ".",
        "harness": harness,
        "requests": requests,
        "forbidden": _OURS,
        "memory": limits.memory_mb * _MEGABYTE,
        "output": limits.output_mb * _MEGABYTE,
        "file_size": file_size,
        "cpu_seconds": math.ceil(limits.total_seconds) + 10,
    }
    with tempfile.TemporaryDirectory(prefix="bfs-lab-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        sources = {relative: text.encode("utf-8", "replace") for relative, text in files.items()}
        for relative, content in {**data, **sources}.items():
            path = scratch / "work" / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        (scratch / "job").write_bytes(marshal.dumps(job))  # json is slow for the child to import
        with (scratch / "journal").open("w+b") as journal:
            ending = _supervise(scratch, journal.fileno(), limits, deadline, cancel, meter)
            written = journal.read(file_size)
    replies = _read_replies(written, len(requests), meter)
    if cancel.is_set():
        raise CancelledError
    if not written and ending.kind == "crash":
        raise OSError(f"Python did not start ({ending.kind}: {ending.data})")
    is_over = replies and (replies[-1].kind in STOPS or replies[0].kind != "value")
    return replies if is_over or len(replies) > len(requests) else [*replies, ending]


def _supervise(
    scratch: Path,
    journal: int,
    limits: Limits,
    deadline: float,
    cancel: threading.Event,
    meter: Meter,
) -> Reply:
    """Run the child to its end. Return what to say if it had not finished by then."""
    work = str(scratch / "work")
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment |= dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP", _MARK), work)
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
    child = subprocess.Popen(
        [sys.executable, "-s", "-S", "-c", _START, str(_ROOT)],
        cwd=work,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Out of reach of the teacher's Ctrl-C, which would count as the student's error.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    ended = threading.Event()
    exceeded: list[float] = []
    began, waited = time.monotonic(), 0.0

    def clock() -> float:
        """The time that the child would have taken with a core to itself."""
        nonlocal waited
        with suppress(OSError, IndexError):
            waited = int(Path(f"/proc/{child.pid}/schedstat").read_bytes().split()[1]) / 1e9
        return time.monotonic() - began - waited

    def watch() -> None:
        # The clock is out here, where the student's `except` cannot catch it.
        size, grew = 0, 0.0
        while not ended.wait(0.1):
            now, new_size = clock(), os.fstat(journal).st_size
            if new_size != size:
                meter.longest_call = max(meter.longest_call, now - grew - 0.1)
                size, grew = new_size, now
            meter.ran_out = now > deadline - began
            if meter.ran_out or now - grew > limits.call_seconds or cancel.is_set():
                exceeded.append(limits.total_seconds if meter.ran_out else limits.call_seconds)
                _kill_family(child)
                return

    watchdog = threading.Thread(target=watch, daemon=True)
    watchdog.start()
    try:
        if KNOWS_WAITING:
            os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)  # its figures can still be read
        else:
            child.wait()
        meter.seconds += clock()
    finally:
        ended.set()
        watchdog.join()
        _kill_family(child)
        child.wait()
        if (scratch / "spawned").exists():
            _kill_strays(work)
    return Reply("timeout", exceeded[0]) if exceeded else Reply("crash", child.returncode)


def _kill_family(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            child.kill()  # Windows ends its children: see guest/limits.py
        else:
            os.killpg(child.pid, signal.SIGKILL)


def _kill_strays(work: str) -> None:
    """A process that left the group still has this scratch folder's mark in its environment (Linux)."""
    mark = os.fsencode(f"{_MARK}={work}")
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if mark in environment.read_bytes().split(b"\0"):
                os.kill(int(environment.parent.name), 9)


def _read_replies(journal: bytes, requests: int, meter: Meter) -> list[Reply]:
    """Parse the journal, ignoring unexpected lines, because the submission can write to it too."""
    lines = journal.splitlines()
    try:
        records = json.loads(b"[" + b",".join(lines) + b"]")  # much faster than line by line
    except (ValueError, RecursionError):
        records = []
        for line in lines:
            with suppress(ValueError, RecursionError):
                records.append(json.loads(line))
    replies: list[Reply] = []
    meter.doubtful_line = 0
    for record in records:
        in_turn = (
            type(record) is list and len(record) == 3 and record[0] == len(replies) - 1 < requests
        )
        if in_turn and record[1] == "at" and type(record[2]) is int:
            meter.doubtful_line = max(0, record[2])
        elif in_turn and record[1] in ("value", "exception", "missing", "memory", "output-limit"):
            replies.append(Reply(record[1], record[2]))
    return replies
