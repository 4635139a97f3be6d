"""Match the steps of a source function with the student's, and find which names were changed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from .steps import END, CodeStep
from .terms import Terms

Status = Literal["kept", "changed", "missing"]

UNKNOWN = {"$": "$?", ".": ".?"}  # stands for a name that the other program does not have
_ALIKE, _ALIKE_ANYWHERE = 0.5, 0.8
_KIND_SIMILARITY = {
    ("store", "call"): 0.85,
    ("call", "store"): 0.85,
    ("test", "loop"): 0.8,
    ("loop", "test"): 0.8,
    ("test", "store"): 0.8,
}


class RenamedStep(NamedTuple):
    """A step whose terms use the source's names. `bag` holds the terms without their order."""

    step: CodeStep
    terms: Terms
    bag: frozenset[tuple[str, int]]


class Match(NamedTuple):
    source: CodeStep
    own: CodeStep | None
    status: Status


def rename_steps(steps: Sequence[CodeStep], names: Mapping[str, str]) -> list[RenamedStep]:
    """Rename the terms of each step. A name that is not in `names` becomes UNKNOWN."""
    found = []
    for step in steps:
        terms = tuple(names.get(term) or UNKNOWN.get(term[0], term) for term in step.terms)
        # "=" and "[" would make all assignments look similar.
        counts = Counter(term for term in terms if term not in ("=", "["))
        bag = ((term, repeat + 1) for term, count in counts.items() for repeat in range(count))
        found.append(RenamedStep(step, terms, frozenset(bag)))
    return found


def similarity(source: RenamedStep, own: RenamedStep) -> float:
    """Score how similar two steps are, from 0 to about 1."""
    kinds = source.step.kind, own.step.kind
    kind_factor = 1 if kinds[0] == kinds[1] else _KIND_SIMILARITY.get(kinds, 0)
    if not kind_factor:
        return 0
    share = 2 * len(source.bag & own.bag) / (len(source.bag) + len(own.bag) or 1)
    if kinds[0] == kinds[1] and (kinds[0] == "loop" or source.terms in (("return",), ("print",))):
        share = max(share, _ALIKE + 0.05)
    if kinds == ("store", "store") and _has_same_target(source, own):
        share = max(share, _ALIKE + 0.05)
    same_place = (source.step.loops == own.step.loops) + (source.step.offset == own.step.offset)
    return kind_factor * share + 0.01 * same_place + 0.05 * (source.terms == own.terms)


def _has_same_target(source: RenamedStep, own: RenamedStep) -> bool:
    target = source.terms[: source.terms.index("=") + 1] if "=" in source.terms else ()
    if END in own.terms:
        target = target[:1]
    is_known = bool(target) and not {*target} & {*UNKNOWN.values()}
    return is_known and own.terms[: len(target)] == target


def pair_up(source: list[RenamedStep], own: list[RenamedStep]) -> dict[int, int]:
    """Map source indexes to the student's: the best pairs in order, then close pairs anywhere."""
    similarities = [
        [similarity(source_step, own_step) for own_step in own] for source_step in source
    ]
    best = [[0.0] * (len(own) + 1)]
    for scores in similarities:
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
    # Prefer an identical step elsewhere to a similar step in the expected place.
    for i, source_step in enumerate(source):
        if i not in pairs or own[pairs[i]].terms != source_step.terms:
            exact = {j for k, j in pairs.items() if own[j].terms == source[k].terms}
            taken = {*pairs.values()}
            free = [
                j
                for j in range(len(own))
                if j not in taken or (j not in exact and own[j].terms == source_step.terms)
            ]
            j = max(free, key=similarities[i].__getitem__, default=-1)
            if j >= 0 and similarities[i][j] >= max(
                _ALIKE_ANYWHERE, similarities[i][pairs[i]] + 0.05 if i in pairs else 0
            ):
                pairs = {k: other for k, other in pairs.items() if other != j} | {i: j}
    return pairs


def name_pairs(source: RenamedStep, own: RenamedStep) -> Iterator[tuple[str, str]]:
    """Yield (student's name, source's name) for unknown names at the same place in two steps."""
    if UNKNOWN["$"] in own.terms or UNKNOWN["."] in own.terms:
        matcher = SequenceMatcher(None, source.terms, own.terms, autojunk=False)
        for i, j, size in matcher.get_matching_blocks():
            for n in range(size):
                if own.terms[j + n] in UNKNOWN.values():
                    yield own.step.terms[j + n], source.step.terms[i + n]


def classify_steps(
    source: list[RenamedStep], own: list[RenamedStep], pairs: dict[int, int], rebases: bool
) -> Iterator[Match]:
    """Decide for each source step whether the student kept it, changed it or left it out."""
    shifts = Counter(
        source[i].step.offset - own[j].step.offset
        for i, j in pairs.items()
        if source[i].terms[:1] == ("<",)
    )
    # If the student's arrays start at 0, every bound is one less than the source's.
    shift = int(rebases and shifts[1] > shifts[0])
    for i, source_step in enumerate(source):
        if i in pairs and _is_out_of_order(i, source, pairs):
            yield Match(source_step.step, own[pairs[i]].step, "changed")
        elif i in pairs and _is_kept(source_step, own[pairs[i]], shift):
            yield Match(source_step.step, own[pairs[i]].step, "kept")
        elif host := _step_with_inlined_value(source_step, own):
            yield Match(source_step.step, host, "kept")
        elif i in pairs and _is_related(source_step, own[pairs[i]]):
            yield Match(source_step.step, own[pairs[i]].step, "changed")
        else:
            yield Match(source_step.step, None, "missing")


def _is_out_of_order(i: int, source: list[RenamedStep], pairs: dict[int, int]) -> bool:
    """Check whether step i was swapped with a nearby step, and one uses the other's result."""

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


def _is_related(source: RenamedStep, own: RenamedStep) -> bool:
    """Check whether two steps have more in common than unknown names."""
    shared = [term for term, _ in source.bag & own.bag if term not in UNKNOWN.values()]
    if _has_same_target(source, own):
        return True
    return source.step.kind in ("loop", "print", "return") or len(shared) >= 0.3 * len(source.bag)


def _is_kept(source: RenamedStep, own: RenamedStep, shift: int) -> bool:
    source_step, own_step = source.step, own.step
    if source_step.kind != own_step.kind or (
        source_step.loops != own_step.loops and source_step.kind not in ("test", "store")
    ):
        return False
    if source_step.kind == "test":
        is_negated = {source_step.holds, own_step.holds} == {True, False}
        offset = own_step.offset + shift * (source.terms[:1] == ("<",))
        return source.terms == own.terms and offset == source_step.offset and not is_negated
    if END in own.terms and _has_same_target(source, own):
        return source.terms[source.terms.index("=") :] == own.terms[own.terms.index("=") :]
    if source_step.kind == "loop" and ("range" in source.terms) != ("range" in own.terms):
        return True  # one loops over elements and the other over indexes
    return source.terms == own.terms or source.terms == own.terms[:1] in (("return",), ("print",))


def _step_with_inlined_value(source: RenamedStep, own: list[RenamedStep]) -> CodeStep | None:
    """Find the student's step that uses an assigned value directly, without the variable."""
    size = len(source.step.value)
    value = source.terms[-size:]
    has_unknown_name = any(term in UNKNOWN.values() for term in value)
    is_assigned = any(other.terms[:2] == source.terms[:2] != ("$?", "=") for other in own)
    if size < 2 or has_unknown_name or is_assigned:
        return None
    for candidate in own:
        if any(candidate.terms[n : n + size] == value for n in range(len(candidate.terms))):
            return candidate.step
    return None
