"""Decide who is who, for downloads, forms, rosters, overrides and saved results alike.

`identify` is given the evidence of every attempt, old and new, and returns one row for each
student. Work whose author is unclear gets a row of its own, with a question for the teacher.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...text.language import Text
from ...text.sheets import excel_number, normalized
from ..submissions.evidence import FORM, Evidence
from ..submissions.names import possible_numbers
from .clusters import Cluster, first_clusters, joined, quoted
from .roster import Person, Roster
from .roster_index import RosterIndex, name_key, number_key

_APART = re.compile("apart|keepapart|separate|someoneelse|別人|別の学生")
_HOW_TO_SETTLE = Text(
    "{} 誰の提出物ですか。教員の指定の表で、work の列に {} を、student の列に学籍番号・氏名・ほかの提出物の記号のどれかを書いてください。誰とも別なら「別人」と書きます。",
    "{} Whose work is this? In the overrides sheet, put {} in the column `work`. In the column `student`, put the student's number or name, the key of their other work, or `apart` if it is someone else.",
)
_ALSO_IN_A_GROUP = Text(
    "{} は、ほかの提出物にも名前があります。", "{} is also named as an author of other work."
)
_NOBODY = Text("{} という学生がいません。", "There is no student {}.")
_SEVERAL = Text(
    "{} は一人に決まりません（{}）。id の列か、提出物の記号で区別してください。",
    "{} matches several students ({}). Add an id column, or give the key of the work instead.",
)
_DRAFT = Text(
    "ワークシートでは下書きのままで、提出されていません。採点してよいか確かめてください。",
    "The worksheet says that this is a draft, which was not handed in. Check whether it should count.",
)


class Settlement(NamedTuple):
    """The teacher's answer to a doubt. Of several for the same work, the last one counts."""

    work: str  # The key that the question quoted.
    student: str  # A name, a number, the key of other work, or a word such as "apart".


@dataclass(frozen=True)
class Row:
    attempts: tuple[int, ...]  # Indexes into the evidence that `identify` was given, ascending.
    evidence: Evidence  # The piece that names the student best.
    name: str
    id: str
    people: tuple[Person, ...]  # Those on the roster who get this row's mark. None, if in doubt.
    suspects: tuple[Person, ...]  # Those on the roster whose work it may be, if in doubt.
    doubts: tuple[Text, ...]

    @property
    def key(self) -> str:
        return self.evidence.key

    @property
    def holds(self) -> list[Text]:
        """Return the roster's reasons to keep the mark back, which a teacher's score may lift."""
        is_draft = self.evidence.platform == "moodle" and any(one.has_draft for one in self.people)
        return [_DRAFT] if is_draft else []

    def shown(self) -> str:
        return self.name if self.id in ("", self.name) else f"{self.name} ({self.id})"


class Found(NamedTuple):
    """Whom the teacher means. Someone on the roster with no work of their own has no row."""

    row: Row | None = None
    evidence: Evidence | None = None  # Given to `identify`, this leads to the same student.
    problem: Text | None = None  # Set if there is no evidence.
    is_ambiguous: bool = False


class Identities:
    """The rows of a class, in the order of their first attempts."""

    def __init__(
        self, rows: list[Row], directory: "_Directory", row_of: dict[Cluster, Row]
    ) -> None:
        self.rows, self._directory, self._row_of = rows, directory, row_of

    def find(self, name: str, student_id: str = "") -> Found:
        """Find the student whom the teacher calls by a name, an id, a number or a key."""
        found = self._directory.find(name, student_id)
        if len(found) != 1:
            return Found(problem=_why_not(name or student_id, found), is_ambiguous=bool(found))
        if isinstance(target := found[0], Cluster):
            return Found(self._row_of[target], self._row_of[target].evidence)
        return Found(evidence=self._directory.evidence_for(target))


def identify(
    evidence: Sequence[Evidence], roster: Roster | None, settlements: Sequence[Settlement] = ()
) -> Identities:
    """Sort attempts into rows. Who shares a row does not depend on the order of the attempts."""
    index = RosterIndex(roster)
    attempts: dict[Evidence, list[int]] = defaultdict(list)
    for position, one in enumerate(evidence):
        attempts[one].append(position)
    clusters = _settled(first_clusters(attempts, index), settlements, index)
    _share_out_group_work(clusters)
    row_of = {cluster: _row(cluster, attempts) for cluster in clusters}
    rows = sorted(row_of.values(), key=lambda row: row.attempts)
    return Identities(rows, _Directory(clusters, index), row_of)


def _settled(
    clusters: list[Cluster], settlements: Sequence[Settlement], index: RosterIndex
) -> list[Cluster]:
    """Join the work that the teacher has said nothing about, then put the rest where they said."""
    by_key = {one.key: cluster for cluster in clusters for one in cluster.evidence}
    answers = {
        by_key[key]: student for work, student in settlements if (key := normalized(work)) in by_key
    }
    free = joined([cluster for cluster in clusters if cluster not in answers])
    if not answers:
        return free
    directory = _Directory(free, index)
    homes: dict[Cluster | Person | str, Cluster] = {cluster: cluster for cluster in free}
    for cluster in filter(answers.__contains__, clusters):
        last, visited = cluster, {cluster}  # An answer may be the key of other settled work.
        while (other := by_key.get(normalized(answers[last]))) in answers and other not in visited:
            assert other
            visited.add(last := other)
        answer = answers[last]
        found: list[Cluster | Person | str] = []
        if other in visited:
            found.append(min(one.best.key for one in visited))
        elif _APART.fullmatch(normalized(answer)):
            found.append(last.best.key)
        else:
            found += directory.find(answer)
            if not found and index.kind is None:  # Without a roster, any name may be a student's.
                found.append(name_key(answer))
        cluster.person, cluster.members = None, set()
        if len(found) != 1:
            cluster.doubts = [_why_not(answer, [one for one in found if not isinstance(one, str)])]
            homes[cluster] = cluster
            continue
        cluster.doubts, cluster.suspects = [], set()
        cluster.person = found[0] if isinstance(found[0], Person) else None
        home = homes.setdefault(found[0], cluster)
        if home is not cluster:
            home.settled += cluster.evidence
    return [*homes.values()]


def _share_out_group_work(clusters: list[Cluster]) -> None:
    """In a Moodle group, prefer a member's own work. Ask about someone who is in two pairs."""
    own = {cluster.person for cluster in clusters if not cluster.doubts}
    pairs: dict[Person, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        if not cluster.best.group:
            cluster.members -= own
        elif not cluster.doubts:
            for person in cluster.members:
                pairs[person].append(cluster)
    for person in sorted(pairs):
        if len(pairs[person]) > 1:
            for cluster in pairs[person]:
                cluster.doubts.append(_ALSO_IN_A_GROUP.fill(person.shown()))
        elif person in own:
            pairs[person][0].members.remove(person)


def _row(cluster: Cluster, attempts: dict[Evidence, list[int]]) -> Row:
    best = cluster.best
    people = cluster.members | ({cluster.person} if cluster.person else set())
    return Row(
        tuple(sorted(n for one in cluster.evidence + cluster.settled for n in attempts[one])),
        best,
        best.shown_name if best.platform or not best.twin else best.twin,
        best.shown_id,
        () if cluster.doubts else tuple(sorted(people)),
        tuple(sorted(people | cluster.suspects)) if cluster.doubts else (),
        tuple(_HOW_TO_SETTLE.fill(doubt, best.key) for doubt in cluster.doubts),
    )


def _why_not(typed: str, found: Sequence[Cluster | Person]) -> Text:
    names = [
        f"{one.best.shown()} [{one.best.key}]" if isinstance(one, Cluster) else one.shown()
        for one in found
    ]
    return _SEVERAL.fill(typed, quoted(names)) if found else _NOBODY.fill(typed)


class _Directory:
    """Looks up what a teacher typed, among the clusters and on the roster."""

    def __init__(self, clusters: list[Cluster], roster: RosterIndex) -> None:
        self._roster = roster
        self._own = {one.person: one for one in clusters if one.person and not one.doubts}
        self._index: dict[tuple[str, object], dict[Cluster, None]] = defaultdict(dict)
        for cluster in clusters:
            keys: list[tuple[str, object]] = [("key", one.key) for one in cluster.settled]
            for one in cluster.evidence:
                ids = [one.platform_id, one.number, one.address, one.shown_id]
                numbers = possible_numbers(one.name)
                keys += [
                    ("key", one.key),
                    ("name", name_key(one.name)),
                    ("name", name_key(one.twin)),
                ]
                keys += [("id", number_key(value)) for value in ids]
                keys += [("token", excel_number(number) or number) for number in numbers]
            for key in keys:
                if key[1]:
                    self._index[key][cluster] = None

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
        people = self._roster.called(typed)
        clusters = self._clusters("id", number_key(typed)) or self._clusters(
            "name", name_key(typed)
        )
        if not clusters and not people:
            clusters = self._clusters("token", excel_number(text) or text)
        found: list[Cluster | Person] = [self._own.get(one, one) for one in sorted(people)]
        # Work that only may be this person's must not get their mark or comment.
        return found + [one for one in clusters if one not in found and not (people and one.doubts)]

    def evidence_for(self, person: Person) -> Evidence:
        if person.id and self._roster.kind:
            return Evidence(person.name, self._roster.kind, person.id)
        number = next((number for number in person.numbers if number != person.seat), "")
        return Evidence(person.name, FORM, number=number, section=person.section, seat=person.seat)
