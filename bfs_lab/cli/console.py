"""Where a command's words go: results to stdout, messages and progress to stderr."""

import codecs
import io
import json
import sys
import time
import unicodedata
from collections.abc import Mapping

from ..text.language import Text
from ..text.safe import printable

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


class Console:
    def __init__(self, lang: str, wants_json: bool) -> None:
        self.lang = lang
        self.wants_json = wants_json
        self._next_progress = time.monotonic() + 0.5
        self._progress_width = 0

    def say(self, text: Text | str) -> str:
        return text if isinstance(text, str) else text.say(self.lang)

    def show(self, *lines: Text | str) -> None:
        """Print a result for people. Under --json, stdout holds the JSON alone."""
        if not self.wants_json:
            self.clear_progress()
            for line in lines:
                print(printable(self.say(line)))

    def data(self, fields: Mapping[str, object]) -> None:
        """Print a result for programs, if --json asked for one."""
        if self.wants_json:
            self.clear_progress()
            # Escaped JSON means the same whichever encoding the reader assumes.
            print(json.dumps({"format": 1, **fields}), flush=True)

    def tell(self, message: Text | str) -> None:
        self.clear_progress()
        sys.stdout.flush()
        print(printable(self.say(message)), file=sys.stderr)

    def progress(self, message: Text) -> None:
        if time.monotonic() >= self._next_progress and sys.stderr.isatty():
            self._next_progress = time.monotonic() + 0.1
            self.clear_progress()
            line = printable(self.say(message))
            self._progress_width = min(79, 2 * len(line))
            print(line, end="\r", file=sys.stderr, flush=True)

    def clear_progress(self) -> None:
        if self._progress_width:
            # Spaces, because old Windows consoles print escape sequences as they stand.
            print(" " * self._progress_width, end="\r", file=sys.stderr, flush=True)
            self._progress_width = 0
