"""Find the student whom a teacher means by a name, an id, a number or the key of some work."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ...text.language import Text
from ...text.sheets import excel_number, normalized
from ..submissions.evidence import FORM, Evidence
from ..submissions.names import possible_numbers
from .clusters import Cluster, quoted
from .roster import Person
from .roster_index import RosterIndex, listing_of, name_key, number_key

_NOBODY = Text("{} という学生がいません。", "There is no student {}.")
_SEVERAL = Text(
    "{} は一人に決まりません（{}）。id の列か、提出物の記号で区別してください。",
    "{} matches several students ({}). Add an id column, or give the key of the work instead.",
)


def why_not_found(typed: str, found: Sequence[Cluster | Person]) -> Text:
    names = [
        f"{one.best.shown()} [{one.best.key}]" if isinstance(one, Cluster) else one.shown()
        for one in found
    ]
    return _SEVERAL.fill(typed, quoted(names)) if found else _NOBODY.fill(typed)


class Directory:
    """Looks up what a teacher typed, among the clusters and on the roster."""

    def __init__(self, clusters: list[Cluster], roster: RosterIndex) -> None:
        self._roster = roster
        self._own = {one.person: one for one in clusters if one.person and not one.doubts}
        self._all = clusters

    @cached_property
    def _index(self) -> dict[tuple[str, object], dict[Cluster, None]]:
        index: dict[tuple[str, object], dict[Cluster, None]] = defaultdict(dict)
        for cluster in self._all:
            pieces = cluster.evidence + cluster.settled
            keys: list[tuple[str, object]] = [("key", one.key) for one in pieces]
            for one in {one.description: one for one in cluster.evidence}.values():
                ids = [one.platform_id, one.number, one.address, one.shown_id]
                numbers = possible_numbers(one.name)
                keys += [
                    ("name", name_key(one.name)),
                    ("name", name_key(one.twin)),
                ]
                keys += [("name", name_key(one.section + one.name))]
                keys += [("id", number_key(value)) for value in ids]
                keys += [("token", excel_number(number) or number) for number in numbers]
            for key in keys:
                if key[1]:
                    index[key][cluster] = None
        return index

    def _clusters(self, kind: str, value: object) -> list[Cluster]:
        return [*self._index.get((kind, value), ())]

    def find(self, name: str, student_id: str = "") -> list[Cluster | Person]:
        by_name = self._matches(name) if name else []
        if not student_id:
            return by_name
        by_id = self._matches(student_id)
        # A name and an id that belong to different students are a slip, so report both.
        return [one for one in by_id if one in by_name] or (by_id and by_id + by_name)

    def _matches(self, typed: str) -> list[Cluster | Person]:
        text = normalized(typed)
        if by_key := self._clusters("key", text):
            return [*by_key]
        by_name = self._clusters("name", name_key(typed))
        if people := self._roster.called(typed):
            # Work that only may be this person's must not get their mark or comment.
            strangers = [one for one in by_name if not (one.person or one.doubts)]
            return [*(self._own.get(person, person) for person in sorted(people)), *strangers]
        by_id = self._clusters("id", number_key(typed))
        return [*(by_id or by_name or self._clusters("token", excel_number(text) or text))]

    def evidence_for(self, person: Person) -> Evidence:
        if person.id and self._roster.kind:
            return Evidence(person.name, self._roster.kind, person.id)
        number = next((number for number in person.numbers if number != person.seat), "")
        evidence = Evidence(
            person.name, FORM, number=number, section=person.section, seat=person.seat
        )
        return replace(evidence, listed_as=listing_of(person))
