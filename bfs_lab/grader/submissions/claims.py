"""The input (`Level`) and the result (`Reading`) of a platform's reader in platforms.py."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...text.language import Text
from .entries import Entry, Parts, Student
from .survey import Survey


class Level(NamedTuple):
    """One folder of a download. The paths of its entries are relative to that folder."""

    title: str
    entries: list[Entry]
    survey: Survey
    around: tuple[Entry, ...] = ()  # lists and notices found in the folders above this one

    def file(self, name: str) -> Entry | None:
        return next((file for file in [*self.entries, *self.around] if file.parts == (name,)), None)


@dataclass
class FileOwners:
    """Which student each file of a folder belongs to, according to one platform's naming."""

    students: dict[tuple[str, str], Student] = field(default_factory=dict)
    claimed: set[Entry] = field(default_factory=set)
    unused: dict[Entry, Text] = field(default_factory=dict)  # claimed but skipped, and why
    is_sure: bool = True  # False if the names may only resemble this platform's

    def claim(self, entry: Entry, name: str, number: str, parts: Parts) -> None:
        """Give an entry to a student. `parts` is its path within that student's work."""
        student = self.students.setdefault((name, number), Student(name, number))
        if parts or entry.read:
            student.entries.append(entry._replace(parts=parts or entry.parts[-1:]))
        self.claimed.add(entry)

    def set_aside(self, entry: Entry, name: str, why: Text) -> None:
        """Skip a file, but still list its student in the results."""
        self.students.setdefault((name, ""), Student(name))
        self.claimed.add(entry)
        self.unused[entry] = why

    def joins_files(self) -> bool:
        """Return whether any student was given more than one file."""
        return any(len(student.entries) > 1 for student in self.students.values())

    def covers_most_of(self, level: Level) -> bool:
        tops = {entry.parts[0] for entry in level.entries}
        return 2 * len({entry.parts[0] for entry in self.claimed}) >= len(tops)
