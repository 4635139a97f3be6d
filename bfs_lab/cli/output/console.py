"""Print a command's output: results to stdout, and messages and progress to stderr."""

import json
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from ...api.report import Progress, Report
from ...text.errors import UserError
from ...text.files import write_whole
from ...text.language import Text
from ...text.paths import without_tilde
from ...text.safe import printable
from ...text.width import width
from .streams import send

WROTE = Text("{} に書き出しました。", "Wrote {}.")
_COLOURS = {"green": "\x1b[32m{}\x1b[0m", "red": "\x1b[31m{}\x1b[0m"}


def _shows_colour() -> bool:
    # On Windows, only Windows Terminal understands escape sequences by default.
    supported = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return supported and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


class Console:
    def __init__(self, lang: str, wants_json: bool) -> None:
        self.lang = lang
        self.wants_json = wants_json
        self._next_progress = time.monotonic() + 0.5
        self._progress_width = 0
        self._failures: list[str] = []
        self.is_unread = False  # whether stdout is a pipe that its reader has closed

    def say(self, text: Text | str) -> str:
        return text if isinstance(text, str) else text.say(self.lang)

    def show(self, *lines: Text | str, colour: Literal["green", "red"] | None = None) -> None:
        """Print a result for people. Under --json, stdout holds the JSON alone."""
        if not self.wants_json:
            form = _COLOURS[colour] if colour and _shows_colour() else "{}"
            for line in lines:
                self.write(form.format(printable(self.say(line))) + "\n")

    def write(self, text: str, flush: bool = False) -> None:
        self.clear_progress()
        if not send(sys.stdout, text, flush):
            self.is_unread = True

    def save(self, name: str, content: bytes | Iterable[str]) -> None:
        write_whole(without_tilde(name), content)
        self.tell(WROTE.fill(name))

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """Report a failed write and carry on. `finish` then returns a failing status."""
        try:
            yield
        except UserError as error:
            self._failures.append(self.say(error.text))
            self.tell(error.text)

    def finish(self, report: Report) -> int:
        """Print the report if --json asked for it, and return the exit status."""
        if self.wants_json:
            failed = {"error": "\n".join(self._failures)} if self._failures else {}
            self.data(report.data(self.lang) | failed)
        return max(report.status, 2) if self._failures else report.status

    def data(self, fields: Mapping[str, object]) -> None:
        """Print a result for programs, if --json asked for one."""
        if self.wants_json:
            # Escaped JSON means the same whichever encoding the reader assumes.
            self.write(json.dumps({"format": 1, **fields}) + "\n", flush=True)

    def tell(self, message: Text | str) -> None:
        """Print a message on stderr."""
        self.write("", flush=True)
        send(sys.stderr, printable(self.say(message)) + "\n", flush=True)

    def watch(self, progress: Progress) -> None:
        self.progress(progress.text)

    def progress(self, message: Text) -> None:
        if time.monotonic() >= self._next_progress and sys.stderr.isatty():
            self._next_progress = time.monotonic() + 0.1
            self.clear_progress()
            # A line that wraps cannot be overwritten.
            line, columns = printable(self.say(message)), shutil.get_terminal_size().columns - 1
            while width(line) > columns:
                line = line[:-1]
            self._progress_width = min(columns, 2 * len(line))
            print(line, end="\r", file=sys.stderr, flush=True)

    @contextmanager
    def busy(self, doing: Text | Callable[[], Text]) -> Iterator[None]:
        """Show the elapsed seconds, for work that cannot measure its own progress."""
        began, done = time.monotonic(), threading.Event()

        def tick() -> None:
            while not done.wait(0.5):
                activity = doing if isinstance(doing, Text) else doing()
                elapsed = time.monotonic() - began
                self.progress(Text("{}（{:.0f} 秒）", "{} ({:.0f} s)").fill(activity, elapsed))

        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield
        finally:
            done.set()
            ticker.join()

    def clear_progress(self) -> None:
        if self._progress_width:
            # Erase with spaces, because old Windows consoles do not understand escape sequences.
            print(" " * self._progress_width, end="\r", file=sys.stderr, flush=True)
            self._progress_width = 0
