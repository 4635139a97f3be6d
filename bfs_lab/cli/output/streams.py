"""The standard streams, whatever their encoding, and also when they are closed."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from typing import TextIO

_PLAIN = {"★": "#", "☆": "o", "□": "_", "█": "#", "×": "x", "←": "<-", "→": "->", "│": "|"}
_PLAIN |= {"├": "+", "└": "+", "─": "-", "—": "-", "–": "-"}


def _plain_or_escaped(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    plain = _PLAIN.get(character) or unicodedata.normalize("NFKC", character)
    return plain if plain.isascii() else ascii(character)[1:-1], error.start + 1


def survive_any_encoding() -> None:
    codecs.register_error("bfs_lab.plain", _plain_or_escaped)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="bfs_lab.plain")


class _ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        raise OSError(errno.EBADF, "stdin is closed")


def replace_closed_streams() -> None:
    """Python has None for a stream that was closed before it started."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_ClosedInput()))
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()


def send(stream: TextIO, text: str, flush: bool) -> bool:
    """False if the reader has gone. That is no failure, so the command keeps its own status."""
    try:
        stream.write(text)
        if flush:
            stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes on exit
        if error.errno not in (
            errno.EPIPE,
            errno.EBADF,
            errno.EINVAL,
        ):  # the last is Windows' EPIPE
            raise
        return False
    return True
