"""The ways in which an interpreter stops, whether it is in the sandbox or in a child process."""

from ...text.errors import UserError


class StoppedError(Exception):
    """The submission can answer no more. `kind` is timeout, memory, output-limit or crash."""

    def __init__(self, kind: str, exit_status: int = 1) -> None:
        self.kind, self.exit_status = kind, exit_status


class CancelledError(Exception):
    """The whole run is being stopped."""


class CannotStartError(UserError):
    """The interpreter did not start. That is never the fault of a submission."""
