"""Give a submission its stdin, stdout and stderr, by every way that programs reach them."""

import builtins
import io
import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_NAMES = ("stdin", "stdout", "stderr")
_DEVICES = {f"/dev/{name}": descriptor for descriptor, name in enumerate(_NAMES)}
_by_descriptor: dict[int, Any] = {}


class _Input(io.BytesIO):
    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        """Stay open for the next case."""


class _Output(io.RawIOBase):
    """Collect stdout or stderr. Too much output ends the run, which `except` cannot stop."""

    def __init__(self, descriptor: int, limit: int, overflow: Callable[[], object]) -> None:
        self.data = bytearray()
        self._descriptor, self._limit, self._overflow = descriptor, limit, overflow

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if len(self.data) + len(data) > self._limit:
            self._overflow()
            return len(data)
        self.data += data
        return len(data)

    def fileno(self) -> int:
        return self._descriptor

    def close(self) -> None:
        """Stay open. Students often rewrap sys.stdout.buffer, which would otherwise close it."""

    def take(self) -> str:
        with suppress(ValueError, AttributeError):  # It may now be a closed file, or anything.
            sys.stdout.flush()
        text = self.data.decode("utf-8", "replace")
        self.data.clear()
        return text


class Streams:
    """Each stream stays the same object, as a program may keep it: `input = sys.stdin.readline`."""

    def __init__(self, output_limit: int, overflow: Callable[[], object]) -> None:
        self._stdin = _Input()
        self.stdout, self.stderr = (_Output(number, output_limit, overflow) for number in (1, 2))
        _by_descriptor.update(enumerate([self._stdin, self.stdout, self.stderr]))
        self._wrappers: list[Any] = [io.TextIOWrapper.__new__(io.TextIOWrapper) for _ in _NAMES]
        self.reset()

    def reset(self) -> None:
        """Make the streams as they are when a program starts."""
        for descriptor in _by_descriptor:
            self._reset(descriptor)

    def undo_redirection(self) -> None:
        """Bring back each stream that now leads somewhere else, such as to a file."""
        for descriptor, name in enumerate(_NAMES):
            with suppress(ValueError, OSError, AttributeError):
                if getattr(sys, name).fileno() == descriptor:
                    continue
            self._reset(descriptor)

    def type_in(self, text: str) -> None:
        """Make this text all that stdin holds."""
        _Input.__init__(self._stdin, text.encode("utf-8", "replace"))
        self._reset(0)

    def _reset(self, descriptor: int) -> None:
        wrapper, name = self._wrappers[descriptor], _NAMES[descriptor]
        wrapper.__init__(_by_descriptor[descriptor], "utf-8", "replace", write_through=True)
        vars(sys).update({name: wrapper, f"__{name}__": wrapper})


def connect_descriptors() -> None:
    """Lead `open(0)`, `os.write(1, …)` and their like to the latest Streams."""
    open_file, read, write, fstat = builtins.open, os.read, os.write, os.fstat

    def open_stream(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        number = _DEVICES.get(file, file) if type(file) in (int, str) else -1
        if (stream := _by_descriptor.get(number)) is None:
            return open_file(file, mode, *arguments, **options)
        return stream if "b" in mode else io.TextIOWrapper(stream, "utf-8", write_through=True)

    def status(descriptor: int) -> os.stat_result:
        if descriptor != 0:
            return fstat(descriptor)
        size = len(_by_descriptor[0].getvalue())
        return os.stat_result((stat.S_IFREG | 0o444, 0, 0, 1, 0, 0, size, 0, 0, 0))

    vars(builtins)["open"] = vars(io)["open"] = open_stream
    vars(os).update(
        fstat=status,
        read=lambda number, size: read(number, size) if number else _by_descriptor[0].read(size),
        write=lambda number, data: (
            _by_descriptor[number].write(data) if number in (1, 2) else write(number, data)
        ),
    )
