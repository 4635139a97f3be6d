"""Whose is a submission? By id, then by student number, then by exact name, and never by a guess."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...text.language import Text, listing, same
from ...text.sheets import excels_number, squeezed
from ..marks.model import Result
from .roster import Person, Roster

_PLATFORM_IDS = ("moodle", "canvas", "gradescope")  # whose ids are not student numbers


class Who(NamedTuple):
    """What a submission says about its student."""

    name: str
    id: str = ""
    layout: str = ""
    file: str = ""

    @staticmethod
    def of(result: Result) -> "Who":
        return Who(result.student, result.student_id, result.layout, result.file)

    def shown(self) -> str:
        return self.name + f" ({self.id})" * (self.id not in ("", self.name))

    @property
    def numbers(self) -> set[str]:
        return numbers_in(self.name) | numbers_in("" if self.layout in _PLATFORM_IDS else self.id)


def numbers_in(text: str) -> set[str]:
    """All of it, and each part that is long enough not to be a task's number."""
    text = unicodedata.normalize("NFKC", text).casefold()
    forms = r"[a-z0-9.+-]+@[a-z0-9.-]+", "[a-z0-9-]+", "[a-z0-9]+", "[0-9][a-z0-9]*[0-9]", "[0-9]+"
    parts = (part for form in forms for part in re.findall(form, text))
    return {squeezed(text), *(x for x in parts if len(x) > 4 and re.search("[0-9@]", x))} - {""}


def as_excel_has(numbers: Iterable[str]) -> set[str]:
    """By these, 12345 in a sheet that Excel saved is still 0012345, and 2.4E+102 is 24E101."""
    return {repr(value) for each in numbers if (value := excels_number(each))}


class Directory:
    def __init__(self, people: Iterable[Person], kind: str = "") -> None:
        self._kind = kind
        self._index: dict[tuple[str, str], list[Person]] = {}
        for person in people:
            numbers = {
                squeezed(x) for each in person.numbers for x in (each, each.partition("@")[0])
            }
            keys = [
                ("id", person.id),
                ("name", squeezed(person.name)),
                ("group", squeezed(person.group)),
            ]
            keys += [("excel", each) for each in as_excel_has(numbers)]
            for key in [*keys, *(("number", each) for each in numbers)]:
                if key[1]:
                    self._index.setdefault(key, []).append(person)

    def _having(self, what: str, values: Iterable[str]) -> list[Person]:
        return sorted({x for value in values for x in self._index.get((what, value), [])})

    def _numbered(self, numbers: set[str]) -> list[Person]:
        return self._having("number", numbers) or self._having("excel", as_excel_has(numbers))

    def group(self, who: Who) -> list[Person]:
        """Newer Moodles name the group, with an id of its own. Older ones put it before a member."""
        name = squeezed(who.name)
        for person in self._having("id", [who.id]):
            if person.group and name == squeezed(f"{person.group}-{person.name}"):
                name = squeezed(person.group)
        return self._having("group", [name])

    def candidates(self, who: Who) -> list[Person]:
        by_id = self._having("id", [who.id]) if who.layout == self._kind else []
        # Among groups, an id may be another group's, so the name has to agree.
        by_id = [
            x for x in by_id if not x.group or not x.name or squeezed(x.name) in squeezed(who.name)
        ]
        by_name = self._having("name", [squeezed(who.name)])
        in_file = self._numbered(numbers_in(re.split("/|_file_", who.file)[-1]))
        found = by_id or self._numbered(who.numbers)
        if who.layout == self._kind and who.id and not by_id:
            return []  # the platform knows this id as nobody here, so a namesake is someone else
        if who.layout == "responses" and found and by_name and not {*found} & {*by_name}:
            return found + by_name  # a typed number that is one student's, under another's name
        for narrower in (by_name, in_file):
            if len(found) != 1:
                found = [x for x in found if x in narrower] or found or narrower
        return found


@dataclass
class Register:
    """The results, joined to the roster."""

    roster: Roster
    results: dict[Person, Result] = field(default_factory=dict)
    missing: list[Person] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    ambiguous: dict[str, list[str]] = field(
        default_factory=dict
    )  # a submission or a person, and its matches

    def people_of(self) -> dict[int, list[Person]]:
        """By the identity of each result."""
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
            Text("未提出", "Missing"): [each.shown() for each in self.missing],
            Text("名簿にない提出", "Unknown"): self.unknown,
            Text("一人に決められない", "Ambiguous"): doubts,
        }
        return [
            counts.fill(self.roster.kind, len(self.roster.people), len(self.results)),
            *(
                same("{}: {}").fill(t, listing(map(same, names)))
                for t, names in lists.items()
                if names
            ),
        ]

    def data(self) -> dict[str, object]:
        return {
            "kind": self.roster.kind,
            "matched": [
                {
                    "name": p.name,
                    "id": p.id or None,
                    "student_number": next(iter(p.numbers), None),
                    "student": r.student,
                }
                for p, r in self.results.items()
            ],
            "missing": [each.name or each.shown() for each in self.missing],
            "unknown": [*self.unknown],
            "ambiguous": [{"name": one, "matches": many} for one, many in self.ambiguous.items()],
        }


def join(roster: Roster, results: Sequence[Result], unreached: Sequence[Who] = ()) -> Register:
    directory, register = Directory(roster.people, roster.kind), Register(roster)
    own: dict[Person, list[Result]] = {}
    shared: dict[Person, list[Result]] = {}
    in_doubt = {x for who in unreached for x in directory.group(who) or directory.candidates(who)}
    for result in results:
        who = Who.of(result)
        for member in (members := directory.group(who)):
            shared.setdefault(member, []).append(result)
        people = directory.candidates(who)
        if len(people) == 1 and (
            not members or (people[0] in members and squeezed(people[0].name) in squeezed(who.name))
        ):
            own.setdefault(people[0], []).append(result)
        elif people and not members:
            register.ambiguous[who.shown()] = [each.shown() for each in people]
            in_doubt.update(people)
        elif not members:
            register.unknown.append(who.shown())
    for person in roster.people:
        claims = own.get(person) or shared.get(person, [])
        if len(claims) == 1 or (person not in own and len({x.work for x in claims}) == 1):
            register.results[person] = claims[0]
        elif claims:
            register.ambiguous[person.shown()] = [Who.of(each).shown() for each in claims]
        elif person not in in_doubt:
            register.missing.append(person)
    return register
