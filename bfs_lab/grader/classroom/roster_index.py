"""Find the people on a roster whom one piece of evidence may describe."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ...text.sheets import excel_number, normalized
from ..submissions.evidence import FORM, Evidence
from ..submissions.names import may_be_a_date, personal_words, possible_numbers, student_numbers
from .roster import Person, Roster


class Candidates(NamedTuple):
    people: frozenset[Person] = frozenset()
    is_certain: bool = False  # There is one person, and nothing speaks against them.


def name_words(name: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", _folded(name)).replace("_", " "))


def name_key(name: str) -> str:
    """Reduce a name to its letters and digits, because platforms strip punctuation from names."""
    return "".join(name_words(name)) or normalized(name)


def names_agree(first: str, second: str) -> bool:
    """Return whether one name is the other in another order, or a part of it, as Aoki is."""
    short, long = sorted((first, second), key=lambda name: (len(name_key(name)), name))
    words, others = name_words(short), name_words(long)
    if not long.isascii():  # Japanese names are often written without a space.
        return all(word in name_key(long) for word in words) or name_key(short) in _turned(others)
    return {*words} <= _runs(others) or bool(_turned(words) & _turned(others))


def _turned(words: list[str]) -> set[str]:
    """Join the words starting from each one in turn, so that either name may come first."""
    return {"".join(words[start:] + words[:start]) for start in range(min(len(words), 8))}


def section_key(section: str) -> str:
    """Make `2年1組` equal to `2-1`, and `Class A` equal to `a`."""
    text = re.sub("class|section|period|クラス|組|年", " ", _folded(section))
    return "-".join(part.lstrip("0") for part in re.findall(r"[0-9]+|[^\W\d_]+", text))


def seat_key(seat: str) -> str:
    return normalized(seat).removesuffix("番").lstrip("0")


def number_key(number: str) -> str:
    """Return a key that survives saving in Excel, where 0012345 becomes 12345."""
    text = normalized(number)
    return text.lstrip("0") or text


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _runs(words: list[str]) -> set[str]:
    """Join each run of up to four neighbouring words."""
    return {"".join(words[start : start + n]) for start in range(len(words)) for n in range(1, 5)}


def _excel_forms(numbers: Iterable[str]) -> set[str]:
    return {repr(value) for number in numbers if (value := excel_number(number))}


LISTED_BY_NAME = "on the roster"  # for someone whom it gives no number or seat


def listing_of(person: Person) -> str:
    """Return what tells a person from a namesake in another class: a number, or class and seat."""
    numbers = (
        own for own in person.numbers if _digits(own) and "@" not in own and own != person.seat
    )
    seat = f"{section_key(person.section)}/{seat_key(person.seat)}" if person.section else ""
    return next(map(number_key, numbers), seat)


def _is_listed_otherwise(evidence: Evidence, person: Person) -> bool:
    earlier, now = evidence.listed_as, listing_of(person)
    is_comparable = earlier not in ("", LISTED_BY_NAME) and now and ("/" in earlier) == ("/" in now)
    return bool(is_comparable and earlier not in {now, *map(number_key, person.numbers)})


class RosterIndex:
    def __init__(self, roster: Roster | None) -> None:
        self.kind = roster.kind if roster else None
        self._index: dict[tuple[str, str], set[Person]] = {}
        for person in roster.people if roster else ():
            numbers = {*map(normalized, person.numbers)}
            words, section = name_words(person.name), section_key(person.section)
            seat = seat_key(person.seat)
            keys = {
                "id": [person.id],
                "number": [*numbers],
                "login": [number.partition("@")[0] for number in numbers],
                "excel": [*_excel_forms(numbers)],
                "name": [name_key(person.name)],
                "turned": [*_turned(words)],
                "word": words,
                "group": [name_key(person.group)],
                "section": [section],
                "seat": [seat, f"{section}/{seat}"] if seat else [],
            }
            for kind, values in keys.items():
                for value in filter(None, values):
                    self._index.setdefault((kind, value), set()).add(person)

    def _find(self, kind: str, *values: str) -> set[Person]:
        return {person for value in values for person in self._index.get((kind, value), ())}

    def _numbered(self, *numbers: str) -> set[Person]:
        keys = [*map(normalized, numbers)]
        found = self._find("number", *keys) or self._find("login", *keys)
        return found or self._find("excel", *_excel_forms(keys))

    def _named(self, *keys: str) -> set[Person]:
        return self._find("name", *keys) or self._find("turned", *keys)

    def has_namesakes(self, evidence: Evidence) -> bool:
        """Return whether the evidence gives no more than a name that several people bear."""
        if evidence.address or evidence.number or len(named := self._by_name(evidence)) < 2:
            return False
        return len(self.candidates(evidence).people & named) > 1

    def noted_on(self, evidence: Evidence) -> Evidence:
        """Note whom a bare name meant on this roster, so that another class's cannot claim it."""
        has_more = evidence.number or evidence.address or evidence.platform_id or evidence.account
        if has_more or self._numbered(*possible_numbers(evidence.name)):
            return evidence
        people, is_certain = self.candidates(evidence)
        return (
            replace(evidence, listed_as=listing_of(*people) or LISTED_BY_NAME)
            if is_certain
            else evidence
        )

    def absent_namesakes(self, evidence: Evidence, everyone: Iterable[Evidence]) -> set[Person]:
        """Return the other bearers of this name, if nothing at all was handed in for them."""
        if len(named := self._by_name(evidence)) < 2:
            return set()
        same_name = (one for one in everyone if name_key(one.name) == name_key(evidence.name))
        return named.difference(*(self.candidates(one).people for one in same_name))

    def lists(self, file_name: str) -> bool:
        """Return whether the name of a file or folder points to anyone on the roster."""
        return bool(self.candidates(Evidence(file_name)).people)

    def called(self, typed: str) -> set[Person]:
        """Return the people whom a teacher may mean by an id, a number, a name or `class-seat`."""
        section, _, seat = typed.rpartition("-")
        found = self._find("id", normalized(typed)) | self._numbered(typed)
        found = found or self._find("seat", f"{section_key(section)}/{seat_key(seat)}")
        return found or self._named(name_key(typed))

    def group(self, evidence: Evidence) -> set[Person]:
        """Return the members of the Moodle group that handed this in, if it is group work.

        Newer versions of Moodle name it "Team A", and older ones "Team A-Ann", after a member.
        """
        name = name_key(evidence.name)
        for person in self._find("id", evidence.platform_id):
            if person.group and name == name_key(person.group + person.name):
                name = name_key(person.group)
        return self._find("group", name) if evidence.platform != FORM else set()

    def candidates(self, evidence: Evidence) -> Candidates:
        """Return the one person on whom all the evidence agrees, or else everyone it points to."""
        if evidence.platform == self.kind and evidence.platform_id:
            # The id may be a group's, so in group work the name must match too. If the id is not
            # on the roster, anyone there with this name is someone else.
            people = frozenset(
                person
                for person in self._find("id", evidence.platform_id)
                if not person.group or name_key(person.name) in name_key(evidence.name)
            )
            return Candidates(people, len(people) == 1)
        by_address = self._numbered(evidence.address)
        by_address = by_address or self._find(
            "number", normalized(evidence.address).partition("@")[0]
        )
        by_number = self._numbered(evidence.number)
        if evidence.account:
            by_number = next(filter(None, map(self._numbered, evidence.tokens)), set())
        elif not evidence.number and evidence.platform != FORM:
            by_number = self._numbered(evidence.name, *possible_numbers(evidence.name))
        by_name = {
            one for one in self._by_name(evidence) if not _is_listed_otherwise(evidence, one)
        }
        clues = [clue for clue in (by_address, by_number, by_name, self._by_seat(evidence)) if clue]
        in_file = self._numbered(*evidence.tokens)
        if not clues:
            clues = [in_file]
        found = set.intersection(*clues)
        if not found:
            return Candidates(frozenset().union(*clues))
        section = section_key(evidence.section)
        in_section = {person for person in found if section_key(person.section) == section}
        found = in_section or found
        found = found & in_file or found
        if len(found) > 1:
            return Candidates(frozenset(found))
        (person,) = found
        if by_address or by_number:
            others = set() if by_name or by_address else self._others_named(evidence, person)
            return Candidates(frozenset({person, *others}), not others)
        return Candidates(frozenset(found), not self._speaks_against(evidence, person))

    def _by_name(self, evidence: Evidence) -> set[Person]:
        found = self._named(name_key(evidence.name))
        if found or evidence.platform:
            return found
        words = personal_words(evidence.name)
        return self._named("".join(words)) or self._named(*_runs(words))

    def _by_seat(self, evidence: Evidence) -> set[Person]:
        seat, section = seat_key(evidence.seat), section_key(evidence.section)
        if not seat:
            return set()
        # Every class has this seat, so without the class it counts only if the name fits.
        return self._find("seat", f"{section}/{seat}") or {
            person
            for person in self._find("seat", seat)
            if not (section and person.section) and names_agree(evidence.name, person.name)
        }

    def _others_named(self, evidence: Evidence, person: Person) -> set[Person]:
        """Return those whose name is partly given, if no part of this person's name is."""
        words = name_words(evidence.name) if evidence.platform else personal_words(evidence.name)
        if (
            evidence.account
            or evidence.name == evidence.number
            or {*words} & {*name_words(person.name)}
        ):
            return set()
        return self._find("word", *(word for word in words if len(word) > 1))

    def _speaks_against(self, evidence: Evidence, person: Person) -> bool:
        """Look for a reason to doubt a match that rests only on a name, a seat or a file's name."""
        in_name = [code for code in student_numbers(evidence.name) if not may_be_a_date(code)]
        stated = [evidence.number] if evidence.platform else in_name
        listed = [
            number for number in person.numbers if "@" not in number and number != person.seat
        ]
        has_other_number = any(
            _digits(number) and _digits(own) and abs(_digits(number) - _digits(own)) < 2
            for number in stated
            for own in listed
        )
        domain = normalized(evidence.address).partition("@")[2]
        has_other_address = any(normalized(own).endswith(f"@{domain}") for own in person.numbers)
        section = section_key(evidence.section)
        is_in_other_class = ("section", section) in self._index and section != section_key(
            person.section
        )
        has_other_seat = (
            evidence.seat and person.seat and seat_key(evidence.seat) != seat_key(person.seat)
        )
        return bool(
            has_other_number
            or has_other_address
            or is_in_other_class
            or has_other_seat
            or (
                evidence.seat
                and not names_agree(evidence.name, person.name)
                and self._others_named(evidence, person)
            )
        )
