"""Decide who is who, for downloads, forms, rosters, overrides and saved results alike.

`identify` is given the evidence of every attempt, old and new, and returns one row for each
student. Work whose author is unclear gets a row of its own, with a question for the teacher.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...text.language import Text
from ...text.sheets import normalized
from ..submissions.evidence import Evidence
from .advice import with_advice
from .clusters import Cluster, first_clusters, joined
from .directory import Directory, why_not_found
from .roster import Person, Roster
from .roster_index import RosterIndex, name_key

_APART = re.compile("apart|keepapart|separate|someoneelse|別人|別の学生")
_WHOSE = Text("{} 誰の提出物ですか。", "{} Whose work is this?")
_HOW_TO_SETTLE = Text(
    "教員の指定の表で、work の列に {} を、student の列に学籍番号・氏名・ほかの提出物の記号のどれかを書いてください。誰とも別なら「別人」と書きます。",
    "In the overrides sheet, put {} in the column `work`. In the column `student`, put the student's number or name, the key of their other work, or `apart` if it is someone else.",
)
_ALSO_IN_A_GROUP = Text(
    "{} は、ほかの提出物にも名前があります。", "{} is also named as an author of other work."
)
_DRAFT = Text(
    "ワークシートでは下書きのままで、提出されていません。採点してよいか確かめてください。",
    "The worksheet says that this is a draft, which was not handed in. Check whether it should count.",
)


class Settlement(NamedTuple):
    """The teacher's answer to a doubt. Of several for the same work, the last one counts."""

    work: str  # The key that the question quoted.
    student: str  # A name, a number, the key of other work, or a word such as "apart".
    listed_as: str = ""  # Whom that meant on the roster of the day, which may be another class's.


@dataclass(frozen=True)
class Row:
    attempts: tuple[int, ...]  # Indexes into the evidence that `identify` was given, ascending.
    evidence: Evidence  # The piece that names the student best.
    name: str
    id: str
    people: tuple[Person, ...]  # Those on the roster who get this row's mark. None, if in doubt.
    suspects: tuple[Person, ...]  # Those on the roster whose work it may be, if in doubt.
    doubts: tuple[Text, ...]
    joined_by_name: frozenset[Evidence]  # The pieces that may also be the work of namesakes.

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

    def __init__(self, rows: list[Row], directory: Directory, row_of: dict[Cluster, Row]) -> None:
        self.rows, self._directory, self._row_of = rows, directory, row_of

    def find(self, name: str, student_id: str = "") -> Found:
        """Find the student whom the teacher calls by a name, an id, a number or a key."""
        found = self._directory.find(name, student_id)
        if len(found) != 1:
            return Found(problem=why_not_found(name or student_id, found), is_ambiguous=bool(found))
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
    settled_keys = {normalized(settlement.work) for settlement in settlements}
    clusters = _settled(first_clusters(attempts, index, settled_keys), settlements, index)
    _share_out_group_work(clusters)
    row_of = {cluster: _row(cluster, attempts) for cluster in clusters}
    namesakes = Counter((row.name, row.id) for row in row_of.values())
    for cluster, row in row_of.items():
        if namesakes[row.name, row.id] > 1 and not row.id:
            section = row.evidence.section
            row_of[cluster] = (
                replace(row, name=f"{section}/{row.name}") if section else replace(row, id=row.key)
            )
    rows = sorted(row_of.values(), key=lambda row: row.attempts)
    return Identities(rows, Directory(clusters, index), row_of)


def _settled(
    clusters: list[Cluster], settlements: Sequence[Settlement], index: RosterIndex
) -> list[Cluster]:
    """Join the work that the teacher has said nothing about, then put the rest where they said."""
    by_key = {one.key: cluster for cluster in clusters for one in cluster.evidence}
    latest = {by_key.get(normalized(work)): student for work, student, _ in settlements}
    listed = {one.student: one.listed_as for one in settlements}
    answers = {cluster: latest[cluster] for cluster in clusters if cluster in latest}
    if not answers:
        return joined(clusters)
    unsettled = joined([*map(Cluster.copy, clusters)])
    first_doubts = {one: cluster.doubts for cluster in unsettled for one in cluster.evidence}
    free = joined([cluster for cluster in clusters if cluster not in answers])
    directory = Directory(free, index)
    homes: dict[Cluster | Person | str, Cluster] = {cluster: cluster for cluster in free}
    for cluster in answers:
        answer, named = _last_answer(cluster, answers, by_key)
        found: list[Cluster | Person | str] = [named] if named else [*directory.find(answer)]
        if not found and index.kind is None:  # Without a roster, any name may be a student's.
            found = [name_key(answer)]
        if not found and listed.get(answer):
            found = [listed[answer]]
        cluster.person, cluster.members = None, set()
        if len(found) != 1:
            cluster.doubts = [why_not_found(answer, directory.find(answer))]
            homes[cluster] = cluster
            continue
        (owner,) = found
        if (
            isinstance(owner, Cluster)
            and first_doubts[owner.best]
            and normalized(answer) not in by_key
        ):
            # Saying that this work is Ann's does not say that its rival for her number is too.
            owner.doubts, owner = first_doubts[owner.best], owner.person or name_key(answer)
        cluster.doubts, cluster.suspects = [], set()
        cluster.person = owner if isinstance(owner, Person) else None
        cluster.is_reassigned = True
        if homes.setdefault(owner, cluster) is not cluster:
            homes[owner].settled += cluster.evidence
    return [*homes.values()]


def _last_answer(
    cluster: Cluster, answers: dict[Cluster, str], by_key: dict[str, Cluster]
) -> tuple[str, str]:
    """Follow answers that are keys of other settled work, and return the answer at the end.

    If they end in "apart" or go round in a circle, also return a key that stands for the student.
    """
    path = [cluster]
    while (other := by_key.get(normalized(answers[path[-1]]))) and other in answers:
        if other in path:
            return "", min(one.best.key for one in path[path.index(other) :])
        path.append(other)
    answer = answers[path[-1]]
    return answer, path[-1].best.key if _APART.fullmatch(normalized(answer)) else ""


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
    name, shown_id = best.shown_name if best.platform or not best.twin else best.twin, best.shown_id
    if cluster.is_reassigned and (person := cluster.person) and not best.platform_id:
        name, shown_id = person.name or person.shown(), next(iter(person.numbers), person.id)
    return Row(
        tuple(sorted(n for one in cluster.evidence + cluster.settled for n in attempts[one])),
        best,
        name,
        shown_id,
        () if cluster.doubts else tuple(sorted(people)),
        tuple(sorted(people | cluster.suspects)) if cluster.doubts else (),
        tuple(
            with_advice(_WHOSE.fill(doubt), _HOW_TO_SETTLE.fill(best.key))
            for doubt in cluster.doubts
        ),
        cluster.joined_by_name(),
    )
