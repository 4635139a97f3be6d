"""Keep the standard streams working in any encoding, and when they are closed."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from typing import TextIO

_ASCII_SUBSTITUTES = {
    "★": "#",
    "☆": "o",
    "□": "_",
    "█": "#",
    "×": "x",
    "←": "<-",
    "→": "->",
    "│": "|",
}
_ASCII_SUBSTITUTES |= {"├": "+", "└": "+", "─": "-", "—": "-", "–": "-"}


def _substitute_or_escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    substitute = _ASCII_SUBSTITUTES.get(character) or unicodedata.normalize("NFKC", character)
    return substitute if substitute.isascii() else ascii(character)[1:-1], error.start + 1


def survive_any_encoding() -> None:
    """Make stdout and stderr print an ASCII substitute for a character that they cannot encode."""
    codecs.register_error("bfs_lab.plain", _substitute_or_escape)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="bfs_lab.plain")


class _ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        raise OSError(errno.EBADF, "stdin is closed")


def replace_closed_streams() -> None:
    """Replace the None that Python gives for a stream that was closed before it started."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_ClosedInput()))
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()


def send(stream: TextIO, text: str, flush: bool) -> bool:
    """Write text, and return False if the reader has closed the pipe, which is not an error."""
    try:
        stream.write(text)
        if flush:
            stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes on exit
        if error.errno not in (errno.EPIPE, errno.EBADF, errno.EINVAL):  # Windows gives EINVAL
            raise
        return False
    return True
