"""Join the pieces of evidence that describe one student: some must agree, and none may conflict.

Each step looks at all the clusters that share a fact at once, so their order makes no difference.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field, replace

from ...text.language import Text, listing, same
from ...text.sheets import normalized
from ..submissions.evidence import FORM, Evidence
from ..submissions.names import (
    FEWEST_FOR_A_TAG,
    is_a_tag,
    may_be_a_date,
    personal_words,
    student_numbers,
)
from .roster import Person
from .roster_index import (
    LISTED_BY_NAME,
    RosterIndex,
    name_key,
    names_agree,
    number_key,
    seat_key,
    section_key,
)

# The facts that can join two clusters, the most reliable first.
_JOINING = ("moodle", "canvas", "manaba", "gradescope", "group", "address", "person", "login")
_JOINING_WEAKLY = ("number", "seat", "name")
# One student may have several values of these. Gradescope gives each submission a new id.
_MAY_DIFFER = ("name", "gradescope")
_MOST_QUOTED = 4

_UNCLEAR_ON_ROSTER = Text(
    "名簿の誰の提出物か決められません（候補: {}）。",
    "The roster does not show for certain whose work this is. It may belong to: {}.",
)
_CONFLICT = Text(
    "同じ学生かどうか決められない提出物があります: {}。",
    "It is not clear whether these are the work of one student or of several: {}.",
)


@dataclass(eq=False)
class Cluster:
    evidence: list[Evidence]
    facts: dict[str, Hashable]
    names: set[tuple[str, str]]  # Each name that the author gave, after the platform it came from.
    person: Person | None = None
    members: set[Person] = field(default_factory=set)  # The authors of group work.
    suspects: set[Person] = field(default_factory=set)  # Those whose work it may be, if in doubt.
    doubts: list[Text] = field(default_factory=list)
    settled: list[Evidence] = field(default_factory=list)  # The work that the teacher put here.
    is_reassigned: bool = False  # The teacher said whose it is, so its own name may be wrong.

    def copy(self) -> "Cluster":
        return replace(
            self,
            evidence=[*self.evidence],
            names={*self.names},
            members={*self.members},
            doubts=[*self.doubts],
        )

    def absorb(self, other: "Cluster") -> None:
        self.evidence += other.evidence
        self.facts = other.facts | self.facts
        self.names |= other.names
        self.person = self.person or other.person
        self.members |= other.members

    def joined_by_name(self) -> frozenset[Evidence]:
        """Return the pieces that give only a name, unless a roster vouched for each as it came in."""
        bare = frozenset(one for one in self.evidence if _is_only_a_name(one))
        return (
            bare
            if not self.is_reassigned and not all(one.listed_as for one in bare)
            else frozenset()
        )

    @property
    def best(self) -> Evidence:
        """Return the evidence that names the student best: a platform's before a file's name."""
        return min(
            self.evidence,
            key=lambda one: (
                not one.platform_id,
                not one.platform,
                not one.name,
                len(one.name),
                one.description,
                one.content,
            ),
        )


def _is_only_a_name(evidence: Evidence) -> bool:
    identifiers = evidence.number, evidence.address, evidence.seat, evidence.account
    return not (any(identifiers) or evidence.platform_id or student_numbers(evidence.name))


def quoted(names: Iterable[str]) -> Text:
    ordered = sorted(names)
    return listing(map(same, ordered[:_MOST_QUOTED] + (["…"] if ordered[_MOST_QUOTED:] else [])))


def first_clusters(
    evidence: Collection[Evidence], roster: RosterIndex, settled_keys: Collection[str]
) -> list[Cluster]:
    """Match each piece to the roster, and put together the pieces that say just the same."""
    described: dict[Hashable, list[Evidence]] = defaultdict(list)
    for one in sorted(evidence, key=lambda one: (one.description, one.content, one.doubts)):
        described[one.description, one.doubts, one.listed_as].append(one)
    alike: dict[Evidence, list[Evidence]] = defaultdict(list)
    contested: dict[Evidence, set[Person]] = {}
    for pieces in described.values():
        # Different work under one name is a resubmission, unless that name has several bearers.
        first = replace(pieces[0], content="")
        is_only_a_name = _is_only_a_name(first)
        is_shared = roster.has_namesakes(first)
        # A second answer under one typed number may come from a namesake who mistyped it.
        is_repeated = pieces[0].content != pieces[-1].content
        is_typed = first.platform == FORM and not first.address
        if is_repeated and is_typed and (absent := roster.absent_namesakes(first, evidence)):
            contested |= dict.fromkeys(pieces, absent)
            is_shared = True
        for one in pieces:
            was_asked_about = settled_keys and is_only_a_name and one.key in settled_keys
            alike[one if is_shared or was_asked_about else first].append(one)
    tags = _tags(alike)
    clusters: dict[Hashable, Cluster] = {}
    for one, pieces in alike.items():
        cluster = _cluster_of(one, roster, tags)
        cluster.evidence = pieces
        if one in contested and cluster.person:
            cluster.suspects = {cluster.person, *contested[one]}
            cluster.doubts.append(
                _UNCLEAR_ON_ROSTER.fill(quoted(map(Person.shown, cluster.suspects)))
            )
            cluster.person = None
        facts = frozenset(cluster.facts.items())
        signature = (
            one if cluster.doubts or not facts else (facts, frozenset(cluster.names), one.content)
        )
        if clusters.setdefault(signature, cluster) is not cluster:
            clusters[signature].absorb(cluster)
    return [*clusters.values()]


def _tags(evidence: Collection[Evidence]) -> set[str]:
    """Find the words and codes that a class shares in file names, such as the task's name."""
    files = {one.name for one in evidence if not one.platform and student_numbers(one.name)}
    numbers_with: dict[str, set[str]] = defaultdict(set)
    names_with: dict[str, set[str]] = defaultdict(set)
    uses: Counter[str] = Counter()
    for file in files:
        number, words = " ".join(student_numbers(file)), personal_words(file)
        names_with[number].add(" ".join(words))
        uses.update({*words})
        for word in words:
            numbers_with[word].add(number)
    tags = {
        number
        for number, names in names_with.items()
        if is_a_tag(number, len(names - {""}), len(names_with) == 1)
    }
    return tags | {
        word
        for word, numbers in numbers_with.items()
        if len(numbers) >= FEWEST_FOR_A_TAG and 2 * uses[word] > len(files)
    }


def _cluster_of(evidence: Evidence, roster: RosterIndex, tags: Collection[str]) -> Cluster:
    name, number = evidence.name, evidence.number
    if not evidence.platform and not number:
        number, words = " ".join(student_numbers(name)), personal_words(name)
        name = " ".join(word for word in words if word not in tags or may_be_a_date(number))
        number = "" if number in tags else number
    section, seat = section_key(evidence.section), seat_key(evidence.seat)
    facts: dict[str, Hashable] = {
        evidence.platform: evidence.platform_id,
        "address": normalized(evidence.address),
        "login": evidence.account,
        "number": number_key(number),
        "section": section,
        "seat": seat and (section, seat),
        "name": name_key(evidence.name) if evidence.platform else normalized(evidence.name),
    }
    names = {(evidence.platform, name)} if name else set()
    cluster = Cluster([evidence], {}, names, doubts=[*evidence.doubts])
    if evidence.group:
        _match_members(cluster, evidence, roster)
        authors = (number_key(one.number or one.address) or one.name for one in evidence.group)
        facts, cluster.names = {"group": frozenset(authors)}, set()
    else:
        cluster.members = roster.group(evidence)
        people, is_certain = roster.candidates(evidence)
        if cluster.members and facts["name"] == name_key(min(cluster.members).group):
            facts, cluster.names = {"group": facts["name"]}, set()
        elif is_certain and not cluster.doubts:
            (cluster.person,) = people
            # The roster may list several numbers for one person.
            facts |= {"person": cluster.person, "number": ""}
        elif people:
            cluster.suspects = {*people}
            if not is_certain:
                cluster.doubts.append(_UNCLEAR_ON_ROSTER.fill(quoted(map(Person.shown, people))))
        elif evidence.listed_as not in ("", LISTED_BY_NAME):
            facts["person"] = evidence.listed_as  # This is someone on another class's roster.
        elif evidence.platform_id and evidence.platform == roster.kind:
            facts["person"] = evidence.platform_id  # This is someone who is not on the roster.
    # A platform numbers the copies of a file, so for the only bearer of a name the last one counts.
    if evidence.twin and not (evidence.platform and cluster.person):
        facts["twin"] = evidence.twin
    cluster.facts = {kind: value for kind, value in facts.items() if value}
    return cluster


def _match_members(cluster: Cluster, evidence: Evidence, roster: RosterIndex) -> None:
    for name, number, address in evidence.group:
        people, is_certain = roster.candidates(Evidence(name, FORM, address=address, number=number))
        if is_certain:
            cluster.members |= people
        elif people:
            cluster.suspects |= people
            cluster.doubts.append(_UNCLEAR_ON_ROSTER.fill(quoted(map(Person.shown, people))))


def joined(clusters: list[Cluster]) -> list[Cluster]:
    """Join clusters on each kind of fact in turn. One that is in doubt joins no other."""
    for kind in (*_JOINING, *_JOINING_WEAKLY):
        sharing: dict[Hashable, list[Cluster]] = defaultdict(list)
        kept = []
        for cluster in clusters:
            if kind in cluster.facts and not cluster.doubts:
                sharing[cluster.facts[kind]].append(cluster)
            else:
                kept.append(cluster)
        for group in sharing.values():
            if len(group) == 1:
                kept += group
            else:
                kept += _join_namesakes(group) if kind == "name" else _join_or_doubt(group, kind)
        clusters = kept
    return clusters


def _differences(group: list[Cluster]) -> list[str]:
    """List the kinds of fact on which these clusters disagree."""
    values = {fact for cluster in group for fact in cluster.facts.items()}
    counts = Counter(kind for kind, _ in values if kind not in _MAY_DIFFER)
    return [kind for kind, count in counts.items() if count > 1]


def _names_conflict(group: list[Cluster]) -> bool:
    """Compare names only within a platform, because another may write them in another script."""
    names = {name for cluster in group for name in cluster.names}
    fullest = dict(sorted(names, key=lambda pair: (len(name_key(pair[1])), pair)))
    return not all(names_agree(name, fullest[platform]) for platform, name in names)


def _merged(group: list[Cluster]) -> Cluster:
    for other in group[1:]:
        group[0].absorb(other)
    return group[0]


def _doubt(doubted: list[Cluster], group: list[Cluster]) -> None:
    question = _CONFLICT.fill(quoted(f"{one.best.shown()} [{one.best.key}]" for one in group))
    for cluster in doubted:
        cluster.doubts.append(question)


def _join_or_doubt(group: list[Cluster], kind: str) -> list[Cluster]:
    differences = _differences(group)
    if (
        kind == "seat"
        and not group[0].facts.get("section")
        and {"person", "number", "address"} & {*differences}
    ):
        return group  # They have the same seat in different classes.
    if differences or _names_conflict(group):
        _doubt(group, group)
        return group
    return [_merged(group)]


def _join_namesakes(group: list[Cluster]) -> list[Cluster]:
    """Join clusters of one name. If it has several bearers, ask about work that could be either's."""
    differences = _differences(group)
    bearers: dict[Hashable, list[Cluster]] = defaultdict(list)
    for cluster in group:
        bearers[tuple(cluster.facts.get(kind) for kind in differences)].append(cluster)
    group = [*map(_merged, bearers.values())]
    counts = Counter(fact for cluster in group for fact in cluster.facts.items())
    # A fact tells a cluster from the others only if they all have one of its kind.
    telling = [
        kind for kind in differences if kind != "twin" and all(kind in one.facts for one in group)
    ]

    def is_distinct(cluster: Cluster) -> bool:
        facts = cluster.facts
        if cluster.person or any(counts[kind, facts[kind]] == 1 for kind in telling):
            return True
        return "twin" not in facts and all(kind in facts for kind in differences)

    if differences:
        _doubt([cluster for cluster in group if not is_distinct(cluster)], group)
    return group
