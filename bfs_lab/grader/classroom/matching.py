"""Match submissions to the roster: by id, then by student number, then by exact name.

A submission that could belong to several people is reported, and never assigned by a guess.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...text.language import Text, listing, same
from ...text.sheets import excel_number, normalized
from ..marks.model import Result
from .identity import Row
from .roster import Person, Roster

_PLATFORM_IDS = ("moodle", "canvas", "gradescope")  # Their ids are not student numbers.


class Identity(NamedTuple):
    """What a submission says about its student."""

    name: str
    id: str = ""
    layout: str = ""
    file: str = ""

    @staticmethod
    def of(result: Result) -> "Identity":
        return Identity(result.student, result.student_id, result.layout, result.file)

    def shown(self) -> str:
        return self.name if self.id in ("", self.name) else f"{self.name} ({self.id})"

    @property
    def numbers(self) -> set[str]:
        return numbers_in(self.name) | numbers_in("" if self.layout in _PLATFORM_IDS else self.id)


def numbers_in(text: str) -> set[str]:
    """Return the possible student numbers in a text: all of it, and its long parts with digits.

    Short parts are left out, because they may be a task's number.
    """
    text = unicodedata.normalize("NFKC", text).casefold()
    forms = r"[a-z0-9.+-]+@[a-z0-9.-]+", "[a-z0-9-]+", "[a-z0-9]+", "[0-9][a-z0-9]*[0-9]", "[0-9]+"
    parts = (part for form in forms for part in re.findall(form, text))
    long_parts = {part for part in parts if len(part) > 4 and re.search("[0-9@]", part)}
    return {normalized(text), *long_parts} - {""}


def excel_forms(numbers: Iterable[str]) -> set[str]:
    """Return keys that survive saving in Excel, where 0012345 becomes 12345."""
    return {repr(value) for number in numbers if (value := excel_number(number))}


class RosterIndex:
    """Finds people on the roster by id, student number, name or group."""

    def __init__(self, people: Iterable[Person], kind: str = "") -> None:
        self._kind = kind
        self._index: dict[tuple[str, str], list[Person]] = {}
        for person in people:
            logins = (number.partition("@")[0] for number in person.numbers)
            numbers = {*map(normalized, [*person.numbers, *logins])}
            keys = [("id", person.id), *(("number", number) for number in numbers)]
            keys += [("name", normalized(person.name)), ("group", normalized(person.group))]
            keys += [("excel", number) for number in excel_forms(numbers)]
            for key in keys:
                if key[1]:
                    self._index.setdefault(key, []).append(person)

    def _find(self, key_type: str, values: Iterable[str]) -> list[Person]:
        return sorted(
            {person for value in values for person in self._index.get((key_type, value), [])}
        )

    def _find_by_number(self, numbers: set[str]) -> list[Person]:
        return self._find("number", numbers) or self._find("excel", excel_forms(numbers))

    def group(self, student: Identity) -> list[Person]:
        """Return the members of the group that made this submission, if it is group work.

        Newer versions of Moodle name it "Team A", and older ones "Team A-Ann", after a member.
        """
        name = normalized(student.name)
        for person in self._find("id", [student.id]):
            if person.group and name == normalized(f"{person.group}-{person.name}"):
                name = normalized(person.group)
        return self._find("group", [name])

    def candidates(self, student: Identity) -> list[Person]:
        """Return the people on the roster to whom this submission may belong."""
        by_id = self._find("id", [student.id]) if student.layout == self._kind else []
        # In group work the id may be a group's, so the name must match too.
        by_id = [
            person
            for person in by_id
            if not person.group or normalized(person.name) in normalized(student.name)
        ]
        by_name = self._find("name", [normalized(student.name)])
        in_file = self._find_by_number(numbers_in(re.split("/|_file_", student.file)[-1]))
        found = by_id or self._find_by_number(student.numbers)
        if student.layout == self._kind and student.id and not by_id:
            return []  # The id is not on the roster, so anyone with this name is someone else.
        if student.layout == "responses" and found and by_name and not {*found} & {*by_name}:
            return found + by_name  # The typed number and the name belong to different students.
        for narrower in (by_name, in_file):
            if len(found) != 1:
                found = [person for person in found if person in narrower] or found or narrower
        return found


@dataclass
class RosterMatch:
    """Which result belongs to each person on the roster, and who could not be matched."""

    roster: Roster
    results: dict[Person, Result] = field(default_factory=dict)
    missing: list[Person] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    # Maps a submission or a person to its several matches.
    ambiguous: dict[str, list[str]] = field(default_factory=dict)

    def people_by_result(self) -> dict[int, list[Person]]:
        """Map the id() of each result to the people who get its marks."""
        people: dict[int, list[Person]] = {}
        for person, result in self.results.items():
            people.setdefault(id(result), []).append(person)
        return people

    def notes(self) -> list[Text]:
        counts = Text(
            "名簿（{}）の {} 人のうち、{} 人と対応が付きました。",
            "Roster ({0}): {2} of {1} matched.",
        )
        doubts = [f"{one} → {' / '.join(many)}" for one, many in self.ambiguous.items()]
        lists = {
            Text("未提出", "Missing"): [person.shown() for person in self.missing],
            Text("名簿にない提出", "Unknown"): self.unknown,
            Text("一人に決められない", "Ambiguous"): doubts,
        }
        notes = [counts.fill(self.roster.kind, len(self.roster.people), len(self.results))]
        for title, names in lists.items():
            if names:
                notes.append(same("{}: {}").fill(title, listing(map(same, names))))
        return notes

    def data(self) -> dict[str, object]:
        return {
            "kind": self.roster.kind,
            "matched": [
                {
                    "name": person.name,
                    "id": person.id or None,
                    "student_number": next(iter(person.numbers), None),
                    "student": result.student,
                }
                for person, result in self.results.items()
            ],
            "missing": [person.name or person.shown() for person in self.missing],
            "unknown": [*self.unknown],
            "ambiguous": [{"name": one, "matches": many} for one, many in self.ambiguous.items()],
        }


def match_roster(
    roster: Roster, results: Sequence[Result], unreached: Sequence[Identity] = ()
) -> RosterMatch:
    """Match the results to the roster. A student's own work is preferred to the group's."""
    index, register = RosterIndex(roster.people, roster.kind), RosterMatch(roster)
    individual_work: dict[Person, list[Result]] = {}
    group_work: dict[Person, list[Result]] = {}
    in_doubt = {
        person
        for student in unreached
        for person in index.group(student) or index.candidates(student)
    }
    for result in results:
        student = Identity.of(result)
        for member in (members := index.group(student)):
            group_work.setdefault(member, []).append(result)
        people = index.candidates(student)
        if len(people) == 1 and (
            not members
            or (people[0] in members and normalized(people[0].name) in normalized(student.name))
        ):
            individual_work.setdefault(people[0], []).append(result)
        elif people and not members:
            register.ambiguous[student.shown()] = [person.shown() for person in people]
            in_doubt.update(people)
        elif not members:
            register.unknown.append(student.shown())
    for person in roster.people:
        claims = individual_work.get(person) or group_work.get(person, [])
        if len(claims) == 1 or (
            person not in individual_work and len({claim.work for claim in claims}) == 1
        ):
            register.results[person] = claims[0]
        elif claims:
            register.ambiguous[person.shown()] = [Identity.of(claim).shown() for claim in claims]
        elif person not in in_doubt:
            register.missing.append(person)
    return register


def match_rows(roster: Roster, rows: Iterable[tuple[Row, Result | None]]) -> RosterMatch:
    """Give each row's result to its people. A row that an interrupted run left out has none."""
    register = RosterMatch(roster)
    claims: dict[Person, list[tuple[Row, Result]]] = {}
    not_missing: set[Person] = set()
    for row, result in rows:
        not_missing.update(row.people, row.suspects)
        if result is None:
            continue
        for person in row.people:
            claims.setdefault(person, []).append((row, result))
        if row.suspects:
            title = row.shown()
            title += f" [{row.key}]" if title in register.ambiguous else ""
            register.ambiguous[title] = [person.shown() for person in row.suspects]
        elif not row.people:
            register.unknown.append(row.shown())
    for person in roster.people:
        # Older versions of Moodle give each member of a group a copy of the same work.
        works = {result.work for _, result in claims.get(person, [])}
        if len(works) == 1:
            register.results[person] = claims[person][0][1]
        elif works:
            register.ambiguous[person.shown()] = [row.shown() for row, _ in claims[person]]
        elif person not in not_missing:
            register.missing.append(person)
    return register
