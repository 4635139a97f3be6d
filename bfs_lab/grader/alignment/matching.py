"""Match one function's steps with another's, and learn from the matches what was renamed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from .steps import END, Step
from .terms import Terms

Status = Literal["kept", "changed", "missing"]

UNKNOWN = {"$": "$?", ".": ".?"}  # a name that the other side lacks
_ALIKE, _ALIKE_ANYWHERE = 0.5, 0.8
_KINSHIP = {
    ("store", "call"): 0.85,
    ("call", "store"): 0.85,
    ("test", "loop"): 0.8,
    ("loop", "test"): 0.8,
    ("test", "store"): 0.8,
}


class Worded(NamedTuple):
    """A step in the source's names."""

    step: Step
    terms: Terms
    bag: frozenset[tuple[str, int]]


class Match(NamedTuple):
    source: Step
    own: Step | None
    status: Status


def worded(steps: Sequence[Step], names: Mapping[str, str]) -> list[Worded]:
    """A name that is not in `names` becomes unknown."""
    found = []
    for step in steps:
        terms = tuple(names.get(term) or UNKNOWN.get(term[0], term) for term in step.terms)
        counts: dict[str, int] = {}
        bag = []
        for term in terms:
            counts[term] = counts.get(term, 0) + 1
            if term not in ("=", "["):  # these would make all stores alike
                bag.append((term, counts[term]))
        found.append(Worded(step, terms, frozenset(bag)))
    return found


def likeness(source: Worded, own: Worded) -> float:
    kinds = source.step.kind, own.step.kind
    kinship = 1 if kinds[0] == kinds[1] else _KINSHIP.get(kinds, 0)
    if not kinship:
        return 0
    share = 2 * len(source.bag & own.bag) / (len(source.bag) + len(own.bag) or 1)
    if kinds[0] == kinds[1] and (kinds[0] == "loop" or source.terms in (("return",), ("print",))):
        share = max(share, _ALIKE + 0.05)
    if kinds == ("store", "store") and _has_same_target(source, own):
        share = max(share, _ALIKE + 0.05)
    same_place = (source.step.loops == own.step.loops) + (source.step.offset == own.step.offset)
    return kinship * share + 0.01 * same_place + 0.05 * (source.terms == own.terms)


def _has_same_target(source: Worded, own: Worded) -> bool:
    target = source.terms[: source.terms.index("=") + 1] if "=" in source.terms else ()
    if END in own.terms:
        target = target[:1]
    return (
        bool(target) and own.terms[: len(target)] == target and not {*target} & {*UNKNOWN.values()}
    )


def pair_up(source: list[Worded], own: list[Worded]) -> dict[int, int]:
    """The best pairing that keeps both orders, and then the close pairs that are out of order."""
    alike = [[likeness(theirs, ours) for ours in own] for theirs in source]
    best = [[0.0] * (len(own) + 1)]
    for scores in alike:
        above, row = best[-1], [0.0]
        for n, score in enumerate(scores):
            row.append(max(row[n], above[n + 1], above[n] + score - 0.3 if score >= _ALIKE else 0))
        best.append(row)
    pairs, i, j = {}, len(source), len(own)
    while i and j:
        if best[i][j] == best[i][j - 1]:
            j -= 1
        elif best[i][j] == best[i - 1][j]:
            i -= 1
        else:
            i, j = i - 1, j - 1
            pairs[i] = j
    # An exact twin elsewhere is better than a near one in turn.
    for i, theirs in enumerate(source):
        if i not in pairs or own[pairs[i]].terms != theirs.terms:
            exact = {j for k, j in pairs.items() if own[j].terms == source[k].terms}
            taken = {*pairs.values()}
            free = [
                j
                for j in range(len(own))
                if j not in taken or (j not in exact and own[j].terms == theirs.terms)
            ]
            j = max(free, key=alike[i].__getitem__, default=-1)
            if j >= 0 and alike[i][j] >= max(
                _ALIKE_ANYWHERE, alike[i][pairs[i]] + 0.05 if i in pairs else 0
            ):
                pairs = {k: other for k, other in pairs.items() if other != j} | {i: j}
    return pairs


def votes(source: Worded, own: Worded) -> Iterator[tuple[str, str]]:
    """The own and the source's names that stand in the same place, both unknown to the other."""
    if UNKNOWN["$"] in own.terms or UNKNOWN["."] in own.terms:
        for i, j, size in SequenceMatcher(
            None, source.terms, own.terms, autojunk=False
        ).get_matching_blocks():
            for n in range(size):
                if own.terms[j + n] in UNKNOWN.values():
                    yield own.step.terms[j + n], source.step.terms[i + n]


def statuses(
    source: list[Worded], own: list[Worded], pairs: dict[int, int], rebases: bool
) -> Iterator[Match]:
    shifts = Counter(
        source[i].step.offset - own[j].step.offset
        for i, j in pairs.items()
        if source[i].terms[:1] == ("<",)
    )
    shift = int(
        rebases and shifts[1] > shifts[0]
    )  # every bound is one less where arrays start at 0
    for i, theirs in enumerate(source):
        if i in pairs and _is_out_of_turn(i, source, pairs):
            yield Match(theirs.step, own[pairs[i]].step, "changed")
        elif i in pairs and _is_kept(theirs, own[pairs[i]], shift):
            yield Match(theirs.step, own[pairs[i]].step, "kept")
        elif host := _host(theirs, own):
            yield Match(theirs.step, host, "kept")
        elif i in pairs and _is_related(theirs, own[pairs[i]]):
            yield Match(theirs.step, own[pairs[i]].step, "changed")
        else:
            yield Match(theirs.step, None, "missing")


def _is_out_of_turn(i: int, source: list[Worded], pairs: dict[int, int]) -> bool:
    """Whether it has changed places with a step nearby, and one stores what the other uses."""

    def feeds(one: Terms, other: Terms) -> bool:
        return (
            "=" in one
            and one[0] in other
            and one[0] not in UNKNOWN.values()
            and not (one[0] == other[0] and "=" in other)
        )

    near = (
        k
        for k in range(i - 3, i + 4)
        if k in pairs
        and source[k].step.loops == source[i].step.loops
        and (k < i) != (pairs[k] < pairs[i])
        and abs(pairs[k] - pairs[i]) < 4
    )
    return any(
        feeds(source[i].terms, source[k].terms) or feeds(source[k].terms, source[i].terms)
        for k in near
    )


def _is_related(source: Worded, own: Worded) -> bool:
    """By more than names that are unknown on both sides."""
    shared = [term for term, _ in source.bag & own.bag if term not in UNKNOWN.values()]
    if _has_same_target(source, own):
        return True
    return source.step.kind in ("loop", "print", "return") or len(shared) >= 0.3 * len(source.bag)


def _is_kept(source: Worded, own: Worded, shift: int) -> bool:
    theirs, ours = source.step, own.step
    if theirs.kind != ours.kind or (
        theirs.loops != ours.loops and theirs.kind not in ("test", "store")
    ):
        return False
    if theirs.kind == "test":
        is_turned = None not in (theirs.holds, ours.holds) and theirs.holds != ours.holds
        offset = ours.offset + shift * (source.terms[:1] == ("<",))
        return source.terms == own.terms and offset == theirs.offset and not is_turned
    if END in own.terms and _has_same_target(source, own):
        return source.terms[source.terms.index("=") :] == own.terms[own.terms.index("=") :]
    if theirs.kind == "loop" and ("range" in source.terms) != ("range" in own.terms):
        return True  # by element for by index, or the reverse
    return source.terms == own.terms or source.terms == own.terms[:1] in (("return",), ("print",))


def _host(source: Worded, own: list[Worded]) -> Step | None:
    """The step that has a variable's value written out in it, in place of the variable."""
    size = len(source.step.value)
    value = source.terms[-size:]
    is_vague = any(term in UNKNOWN.values() for term in value)
    if (
        size < 2
        or is_vague
        or any(each.terms[:2] == source.terms[:2] != ("$?", "=") for each in own)
    ):
        return None
    return next(
        (
            each.step
            for each in own
            if any(each.terms[n : n + size] == value for n in range(len(each.terms)))
        ),
        None,
    )
