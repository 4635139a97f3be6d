"""Every edit worth trying on failing work, the likeliest first."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from ..alignment.alignment import Alignment
from ..alignment.code import TOP_LEVEL, Code, Function
from .catalogue import Catalogue
from .edits import Edit, Weighed
from .guided import guided_edits
from .line_slips import line_edits
from .typing_slips import typing_edits

_MOST_EDITS = 2_000
_BY_STATUS = {"kept": -2, "changed": 5}
_LAYOUT = re.compile(r"(?<=\S) +")  # but not the indent
_NEVER_A_SLIP = re.compile(r"\s*(assert|raise)\b")


class Evidence(NamedTuple):
    """What the failed run showed. The parts are the submission's own functions and classes."""

    failed_parts: Collection[str]
    passed_parts: Collection[str]
    errors: Collection[tuple[str, int]]  # the file and line of each exception


def suspects(
    code: Code, alignment: Alignment | None, evidence: Evidence, more: Iterable[Weighed] = ()
) -> list[Edit]:
    if code.broken:
        file, error = next(iter(code.broken.items()))
        return list(dict.fromkeys(typing_edits(code.sources[file], error)))
    guides = (
        [Alignment(guide, code, alignment) for guide in alignment.original.guides]
        if alignment
        else []
    )
    of_line = _line_suspicion(alignment, guides, evidence)
    of_function = _function_suspicion(code, alignment, evidence)
    weighed = [*more]
    for function in code.functions:
        edits = [
            *Catalogue(function, code, bool(alignment and alignment.original.rebases)).edits(),
            *line_edits(function, code),
        ]
        weighed += [
            (weight + of_line[edit.file, edit.line] + of_function(function), edit)
            for weight, edit in edits
        ]
    for each in [alignment, *guides] if alignment else []:
        doubt = 0 if each is alignment else 2 + 4 * (1 - each.likeness)
        weighed += [
            (weight - doubt + of_function(code.function_at(edit.file, edit.line)), edit)
            for weight, edit in guided_edits(each)
        ]
    weighed.sort(key=lambda pair: (-pair[0], pair[1]))
    return _distinct(code, [edit for _, edit in weighed[:_MOST_EDITS]])


def _line_suspicion(
    alignment: Alignment | None, guides: list[Alignment], evidence: Evidence
) -> Counter[tuple[str, int]]:
    by_line: dict[tuple[str, int], int] = {}
    closest = sorted(
        (each for each in guides if each.likeness > 0.7), key=lambda each: each.likeness
    )
    for each in [*closest, alignment] if alignment else []:  # the later know better
        lines: dict[tuple[str, int], int] = {}
        for match in (match for matches in each.matches.values() for match in matches):
            if match.own:
                weight = _BY_STATUS[
                    "kept" if each.original.is_loose(match.source) else match.status
                ]
                place = match.own.function.file, match.own.line
                lines[place] = max(lines.get(place, weight), weight)
        for (
            matches
        ) in each.matches.values():  # part of a condition may be missing from a line beside it
            for one, other in (pair for two in pairwise(matches) for pair in (two, two[::-1])):
                if one.own and not other.own and one.source.kind == other.source.kind == "test":
                    lines[one.own.function.file, one.own.line] = _BY_STATUS["changed"]
        by_line |= lines
    suspicion = Counter(dict.fromkeys(evidence.errors, 2))
    suspicion.update(by_line)
    return suspicion


def _function_suspicion(
    code: Code, alignment: Alignment | None, evidence: Evidence
) -> Callable[[Function], int]:
    raising = {code.function_at(*place) for place in evidence.errors}

    def suspicion(function: Function) -> int:
        names = {function.name, function.owner}
        if names & {*evidence.failed_parts}:
            return 4
        is_idle = (
            alignment is not None and function.name != TOP_LEVEL and not names & alignment.used
        )
        return (function in raising) - 4 * bool(names & {*evidence.passed_parts}) - 3 * is_idle

    return suspicion


def _distinct(code: Code, edits: list[Edit]) -> list[Edit]:
    """Where two give the same text, the one that can name its kind of slip takes the first's place."""
    found: dict[object, Edit] = {}
    for edit in edits:
        source = code.sources[edit.file]
        before, after = (
            _LAYOUT.sub("", text).replace('"', "'") for text in source.before_and_after(edit)
        )
        result = edit.file, source.line_of(edit.start), before, after
        if (
            before != after
            and not _NEVER_A_SLIP.match(source.text, source.line_start(edit.line))
            and (result not in found or found[result].kind == "changed-line")
        ):
            found[result] = edit
    return list(found.values())
