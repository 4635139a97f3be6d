"""Where a command's words go: results to stdout, messages and progress to stderr."""

import codecs
import io
import json
import os
import sys
import threading
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from ..text.files import write_whole
from ..text.language import Text
from ..text.safe import printable

_COLOURS = {"green": "\x1b[32m{}\x1b[0m", "red": "\x1b[31m{}\x1b[0m"}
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


def _shows_colour() -> bool:
    # Of Windows' consoles, only Windows Terminal takes escape sequences without being asked.
    able = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return able and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


class Console:
    def __init__(self, lang: str, wants_json: bool) -> None:
        self.lang = lang
        self.wants_json = wants_json
        self._next_progress = time.monotonic() + 0.5
        self._progress_width = 0

    def say(self, text: Text | str) -> str:
        return text if isinstance(text, str) else text.say(self.lang)

    def show(self, *lines: Text | str, colour: Literal["green", "red"] | None = None) -> None:
        """Print a result for people. Under --json, stdout holds the JSON alone."""
        if not self.wants_json:
            self.clear_progress()
            form = _COLOURS[colour] if colour and _shows_colour() else "{}"
            for line in lines:
                print(form.format(printable(self.say(line))))

    def save(self, name: str, content: str | Iterable[str]) -> None:
        write_whole(name, content)
        self.tell(Text("{} に書き出しました。", "Wrote {}.").fill(name))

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

    @contextmanager
    def busy(self, doing: Text | Callable[[], Text]) -> Iterator[None]:
        """Show the seconds go by, for work that cannot count its own progress."""
        began, done = time.monotonic(), threading.Event()

        def tick() -> None:
            while not done.wait(0.5):
                now = doing if isinstance(doing, Text) else doing()
                self.progress(
                    Text("{}（{:.0f} 秒）", "{} ({:.0f} s)").fill(now, time.monotonic() - began)
                )

        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield
        finally:
            done.set()
            ticker.join()

    def clear_progress(self) -> None:
        if self._progress_width:
            # Spaces, because old Windows consoles print escape sequences as they stand.
            print(" " * self._progress_width, end="\r", file=sys.stderr, flush=True)
            self._progress_width = 0
