"""Show how the rows of a class match its roster: who has a mark, who is missing, who is unclear."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ...text.language import Text, listing, same
from ..marks.model import Result
from .identity import Row
from .roster import Person, Roster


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
