"""The limits on a submission's run, what it used of them, and what it replied."""

from dataclasses import dataclass
from typing import Any, NamedTuple

STOPS = ("timeout", "memory", "output-limit", "crash")
MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Limits:
    """In the sandbox, a second is a fixed amount of fuel: see wasm.FUEL_PER_SECOND."""

    call_seconds: float
    total_seconds: float = 60
    memory_mb: int = 1024
    output_mb: int = 4  # for each call
    trusted: bool = False  # whether to use a plain child process instead of the sandbox
    extra_loading_seconds: float = 0  # loading may take this much longer than a call


class Reply(NamedTuple):
    kind: str  # value, exception, missing, or one of STOPS
    data: Any = None


class Where(NamedTuple):
    """The line that a program under observation was last seen at."""

    file: str
    line: int
    verdict: str  # see guest/whereabouts.py


@dataclass
class Meter:
    """What a submission's interpreters have used."""

    seconds: float = 0
    longest_call: float = 0  # of those that ended
    last_call: float = 0  # whether it ended or was stopped
    ran_out: bool = False  # of the whole submission's time
    doubtful_line: int = 0  # of a statement that loading was stopped in, and can do without
    where: Where | None = None
