"""What a download or a form says about the author of some work. classroom/identity.py weighs it."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...text.language import Text
from .names import class_named, possible_numbers

FORM = "responses"  # The platform of a row of a form.
_PLATFORMS_WITH_IDS = ("moodle", "canvas", "gradescope", "manaba")


class Member(NamedTuple):
    """One of the students who handed in a piece of work together."""

    name: str
    number: str = ""
    address: str = ""


@dataclass(frozen=True)
class Evidence:
    name: str = ""  # A person's or group's name or, if there is no platform, a file's or folder's.
    platform: str = ""
    platform_id: str = ""
    account: str = ""  # Blackboard's `assignment_login`, whole, since either part may hold a `_`.
    address: str = ""  # The address that the student signed in with.
    number: str = ""  # A student number or login, from a field that is meant for one.
    section: str = ""  # The class, such as 2組.
    seat: str = ""
    group: tuple[Member, ...] = ()  # Empty unless the platform lists several authors.
    tokens: tuple[str, ...] = ()  # Parts of a file's name that merely look like student numbers.
    twin: str = ""  # Tells this work from other work of the same name in the same download.
    content: str = ""  # A digest of the work. Nothing else tells the work of two namesakes apart.
    doubts: tuple[Text, ...] = ()
    # The number, or class and seat, that the roster gave for this name when the work came in.
    listed_as: str = ""

    @property
    def description(self) -> tuple[str, ...]:
        """Return all that is said about the author, which leaves out the work's content."""
        account = self.platform, self.platform_id, self.account, self.address
        members = (field for member in self.group for field in member)
        return (
            self.name,
            *account,
            self.number,
            self.section,
            self.seat,
            self.twin,
            *self.tokens,
            *members,
        )

    @cached_property
    def key(self) -> str:
        """Return a short name for this evidence. Its first letter stops Excel from changing it."""
        return (
            "w" + hashlib.sha256(ascii((self.description, self.content)).encode()).hexdigest()[:9]
        )

    @property
    def shown_id(self) -> str:
        seat = "-".join(filter(None, [self.section, self.seat])) if self.seat else ""
        number = "" if self.number == self.name and self.platform != FORM else self.number
        return self.platform_id or number or seat or self.address

    @property
    def shown_name(self) -> str:
        return self.name or self.number or self.address or self.shown_id

    def shown(self) -> str:
        name, detail = self.shown_name, self.shown_id or self.section
        return name if detail in ("", name) else f"{name} ({detail})"


def tokens_of(file: str) -> tuple[str, ...]:
    """Return the possible student numbers in the last part of a path."""
    return tuple(sorted(possible_numbers(re.split(r"[/\\]|_file_", file)[-1])))


def evidence_from(name: str, student_id: str, layout: str, file: str = "") -> Evidence:
    """Make evidence from a name, an id and a layout, which is all that format 1 stored."""
    if layout == FORM:
        if "@" in student_id:
            return Evidence("" if name == student_id else name, FORM, address=student_id)
        return Evidence("" if name == student_id else name, FORM, number=student_id)
    if layout in _PLATFORMS_WITH_IDS and student_id:
        number = name if layout == "manaba" else ""
        return Evidence(name, layout, student_id, number=number, tokens=tokens_of(file))
    if layout in ("teams", "forms", "blackboard"):
        number = name if layout == "blackboard" else ""
        return Evidence(name, layout, number=number, tokens=tokens_of(file))
    folder, _, own_name = name.rpartition("/")
    if section := class_named(folder):
        return Evidence(own_name, section=section, tokens=tokens_of(file))
    return Evidence(name, number=student_id, tokens=tokens_of(file))
