"""What a platform's reader is given, and what it makes of the names."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...text.language import Text
from .entries import Entry, Parts, Student
from .survey import Survey


class Level(NamedTuple):
    """One folder of a download."""

    title: str
    entries: list[Entry]
    survey: Survey
    around: tuple[Entry, ...] = ()  # the paperwork of the folders above

    def file(self, name: str) -> Entry | None:
        return next((e for e in [*self.entries, *self.around] if e.parts == (name,)), None)


@dataclass
class Reading:
    students: dict[tuple[str, str], Student] = field(default_factory=dict)
    claimed: set[Entry] = field(default_factory=set)
    unused: dict[Entry, Text] = field(default_factory=dict)  # claimed, but passed over
    is_sure: bool = True  # or else the names only look like this platform's

    def claim(self, entry: Entry, name: str, number: str, parts: Parts) -> None:
        """`parts` is the entry's path within that student's work."""
        student = self.students.setdefault((name, number), Student(name, number))
        if parts or entry.read:
            student.entries.append(entry._replace(parts=parts or entry.parts[-1:]))
        self.claimed.add(entry)

    def set_aside(self, entry: Entry, name: str, why: Text) -> None:
        """The student has a row, but not this file."""
        self.students.setdefault((name, ""), Student(name))
        self.claimed.add(entry)
        self.unused[entry] = why

    def joins_files(self) -> bool:
        return any(len(student.entries) > 1 for student in self.students.values())

    def covers_most_of(self, level: Level) -> bool:
        tops = {entry.parts[0] for entry in level.entries}
        return 2 * len({entry.parts[0] for entry in self.claimed}) >= len(tops)
