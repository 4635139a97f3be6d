"""The classes in the teacher's folder. Each is a file of saved results, as `grade` writes them.

Beside NAME.json, the folder NAME-files holds the roster, the files that were dropped in, and
class.json (format 1), which has what a command would be given as options.
"""

import heapq
import json
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from ...grader.classroom.desk import Desk
from ...grader.classroom.gradebook import Gradebook
from ...grader.classroom.record_json import from_data, refusing_damage, to_data
from ...grader.classroom.roster import Roster, read_roster
from ...grader.classroom.saved import KIND
from ...grader.classroom.saved_formats import read_saved
from ...text.errors import UserError
from ...text.files import MAX_RESULTS_BYTES, read_bytes, write_whole
from ...text.language import Text
from ...text.results_file import save_results
from ...text.sheets import MAX_SHEET_BYTES
from ..classes import File, Records
from .folder import Folder, NotFoundError, checked_name

_BLANKS = " blanks"  # It ends the task's name in the results of a form.
_HEADER = re.compile(
    rf'\{{\s*"kind":\s*"{KIND}".{{0,40}}?"task":\s*("(?:[^"\\]|\\.)*")'.encode(), re.DOTALL
)


@dataclass
class Drop:
    """Files that were dropped in together, or a regrading, and what was said about it."""

    folder: str  # It is empty for a regrading.
    files: list[str]
    is_done: bool
    notes: list[Text]


@dataclass
class Options:
    task: str
    roster: str = ""  # The name of its file.
    column: str = ""
    task_version: str = ""  # Of the task's files at the last grading.
    drops: list[Drop] = field(default_factory=list)


class Class:
    def __init__(self, folder: Folder, name: str) -> None:
        self.folder, self.name = folder, name
        self._lock = threading.RLock()
        self._desk: Desk | None = None
        self._content = b""
        self._opened: object = None  # The state of the files that the desk was made from.

    @property
    def results_path(self) -> Path:
        return self.folder.path(f"{self.name}.json")

    def path(self, *parts: str) -> Path:
        return self.folder.path(f"{self.name}-files", *parts)

    @property
    def saved_task(self) -> str:
        """Return the task's name as the saved results have it, or "" if there are none."""
        with suppress(OSError, ValueError), self.results_path.open("rb") as file:
            found = _HEADER.search(file.read(2000))
            return json.loads(found[1]) if found else ""
        return ""

    @property
    def is_a_form(self) -> bool:
        return self.saved_task.endswith(_BLANKS)

    def options(self) -> Options:
        if not (path := self.path("class.json")).exists():
            return Options(self.saved_task.removesuffix(_BLANKS))
        with refusing_damage(path.name):
            data = json.loads(read_bytes(path, MAX_SHEET_BYTES))
            if data["format"] != 1:
                raise ValueError("a later format")
            return from_data(data, Options)

    @contextmanager
    def changing_options(self) -> Iterator[Options]:
        with self._lock:
            yield (options := self.options())
            self.folder.make(self.path())
            write_whole(self.path("class.json"), json.dumps({"format": 1, **to_data(options)}))

    def set_roster(self, name: str, content: bytes) -> None:
        read_roster(name, content)  # A bad one must not replace a good one.
        with self.changing_options() as options:
            options.roster = (
                f"roster{Path(name).suffix.lower() if Path(name).suffix[1:].isalnum() else '.csv'}"
            )
            self.folder.make(self.path())
            write_whole(self.path(options.roster), content)

    def records(self) -> Records:
        options, results = self.options(), self.results_path
        roster = options.roster and File(
            options.roster, read_bytes(self.path(options.roster), MAX_SHEET_BYTES)
        )
        saved = (
            File(results.name, read_bytes(results, MAX_RESULTS_BYTES)) if results.exists() else None
        )
        return Records(roster or None, saved, column=options.column or None)

    def roster(self) -> Roster | None:
        name = self.options().roster
        return read_roster(name, read_bytes(self.path(name), MAX_SHEET_BYTES)) if name else None

    def gradebook(self) -> Gradebook | None:
        roster = self.roster()
        return roster and Gradebook(roster, self.options().column or None)

    def _state(self) -> object:
        options = self.options()
        paths = [self.results_path, *([self.path(options.roster)] if options.roster else [])]
        stats = (path.stat() for path in paths if path.exists())
        return options.column, [(one.st_mtime_ns, one.st_size, one.st_ino) for one in stats]

    def _open(self, content: bytes) -> Desk:
        saved = read_saved(self.results_path.name, content, self.saved_task)
        return Desk(saved, self.roster(), self.options().column or None)

    @contextmanager
    def reading(self) -> Iterator[Desk | None]:
        """Give the marks as they are on the disk now, or None if nothing has been graded."""
        with self._lock:
            if (state := self._state()) != self._opened:
                self._content = (
                    read_bytes(self.results_path, MAX_RESULTS_BYTES)
                    if self.results_path.exists()
                    else b""
                )
                self._desk, self._opened = (
                    self._open(self._content) if self._content else None,
                    state,
                )
            yield self._desk

    def decide(self, action: Callable[[Desk], object]) -> None:
        """Act on the marks and save them, while no other grader can."""

        def merge(present: bytes | None) -> str:
            if not present or self._desk is None:
                raise NotFoundError(self.results_path.name)
            if present != self._content:
                self._desk = self._open(present)
            action(self._desk)
            self._content = (text := self._desk.saved.text()).encode()
            return text

        with self.reading():
            self._opened = None  # If saving fails, the desk holds what the file does not.
            save_results(str(self.results_path), merge)
            state = self._state()
            if read_bytes(self.results_path, MAX_RESULTS_BYTES) == self._content:
                self._opened = state


class Classes:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._known: dict[str, Class] = {}

    def _class(self, name: str) -> Class:
        return self._known.setdefault(name, Class(self._folder, name))

    def all(self) -> list[Class]:
        saved = [
            path.stem
            for path in self._folder.entries("*.json")
            if self._class(path.stem).saved_task
        ]
        begun = [
            path.parent.name.removesuffix("-files")
            for path in self._folder.entries("*-files/class.json")
        ]
        return [self._class(name) for name in sorted({*saved, *begun})]

    def open_the_latest(self) -> None:
        """Read the class that was saved last, so that its page is ready when it is asked for."""
        with suppress(OSError, UserError):  # The class's own page reports the problem.
            saved = (one for one in self.all() if one.saved_task)
            for one in heapq.nlargest(1, saved, lambda one: one.results_path.stat().st_mtime):
                with one.reading():
                    pass

    def named(self, name: str) -> Class:
        if found := [one for one in self.all() if one.name == name]:
            return found[0]
        raise NotFoundError(name)

    def unused_name(self, wanted: str) -> str:
        names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
        return next(
            name
            for name in names
            if not (self._class(name).results_path.exists() or self._class(name).path().exists())
        )

    def create(self, name: str, task: str) -> Class:
        """Begin a class. If the name is taken, a number is added to it."""
        made = self._class(self.unused_name(checked_name(name)))
        with made.changing_options() as options:
            options.task = task
        return made
