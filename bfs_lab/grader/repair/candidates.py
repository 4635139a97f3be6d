"""List the edits that are worth trying on a failing program, with the most likely first."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from ..alignment.alignment import Alignment
from ..alignment.code import TOP_LEVEL, ParsedCode, ParsedFunction
from ..marks.model import KnownSlips
from .catalogue import Catalogue
from .edits import Edit, WeightedEdit
from .guided import guided_edits
from .line_slips import line_edits
from .loop_counters import counter_edits
from .typing_slips import typing_edits

_MOST_EDITS = 2_000
_BY_STATUS = {"kept": -2, "changed": 5}
_INNER_SPACES = re.compile(r"(?<=\S) +")  # spaces that are not indentation
_NEVER_A_SLIP = re.compile(r"\s*(assert|raise)\b")


class Clues(NamedTuple):
    """What the failed run showed. A part is one of the student's functions or classes."""

    failed_parts: Collection[str]
    passed_parts: Collection[str]
    errors: Collection[tuple[str, int]]  # the file and line of each exception


def candidate_edits(
    code: ParsedCode,
    alignment: Alignment | None,
    clues: Clues,
    known: KnownSlips,
    extra_edits: Iterable[WeightedEdit],
) -> list[Edit]:
    """Return distinct edits. Those on suspicious lines and in suspicious functions come first."""
    if code.broken:
        file, error = next(iter(code.broken.items()))
        return list(dict.fromkeys(typing_edits(code.sources[file], error)))
    originals = alignment.original.guides if alignment else []
    guides = [Alignment(guide, code, alignment) for guide in originals]
    line_bonus = _line_suspicion(alignment, guides, clues)
    function_bonus = _function_suspicion(code, alignment, clues)
    weighted, takes_size = [*extra_edits], bool(alignment and alignment.original.rebases)
    for function in code.functions:
        edits = [*Catalogue(function, code, known, takes_size).edits(), *line_edits(function, code)]
        edits += counter_edits(function, code)
        weighted += [
            (weight + line_bonus[edit.file, edit.line] + function_bonus(function), edit)
            for weight, edit in edits
        ]
    for model in [alignment, *guides] if alignment else []:
        penalty = 0 if model is alignment else 2 + 4 * (1 - model.likeness)
        weighted += [
            (weight - penalty + function_bonus(code.function_at(edit.file, edit.line)), edit)
            for weight, edit in guided_edits(model)
        ]
    weighted.sort(key=lambda pair: (-pair[0], pair[1]))
    return _distinct(code, [edit for _, edit in weighted[:_MOST_EDITS]])


def _line_suspicion(
    alignment: Alignment | None, guides: list[Alignment], clues: Clues
) -> Counter[tuple[str, int]]:
    by_line: dict[tuple[str, int], int] = {}
    closest = [guide for guide in guides if guide.likeness > 0.7]
    closest.sort(key=lambda guide: guide.likeness)
    for model in [*closest, alignment] if alignment else []:  # later models take precedence
        lines: dict[tuple[str, int], int] = {}
        for match in (match for matches in model.matches.values() for match in matches):
            if match.own:
                is_loose = model.original.is_loose(match.source)
                weight = _BY_STATUS["kept" if is_loose else match.status]
                place = match.own.function.file, match.own.line
                lines[place] = max(lines.get(place, weight), weight)
        # If a test is missing, suspect the neighbouring test: it may lack part of its condition.
        for matches in model.matches.values():
            for one, other in (pair for two in pairwise(matches) for pair in (two, two[::-1])):
                if one.own and not other.own and one.source.kind == other.source.kind == "test":
                    lines[one.own.function.file, one.own.line] = _BY_STATUS["changed"]
        by_line |= lines
    suspicion = Counter(dict.fromkeys(clues.errors, 2))
    suspicion.update(by_line)
    return suspicion


def _function_suspicion(
    code: ParsedCode, alignment: Alignment | None, clues: Clues
) -> Callable[[ParsedFunction], int]:
    raising = {code.function_at(*place) for place in clues.errors}

    def suspicion(function: ParsedFunction) -> int:
        names = {function.name, function.owner}
        if names & {*clues.failed_parts}:
            return 4
        is_unused = bool(alignment and function.name != TOP_LEVEL and not names & alignment.used)
        return (function in raising) - 4 * bool(names & {*clues.passed_parts}) - 3 * is_unused

    return suspicion


def _distinct(code: ParsedCode, edits: list[Edit]) -> list[Edit]:
    """Drop edits with the same result, keeping the one that names a specific kind of slip."""
    found: dict[object, Edit] = {}
    for edit in edits:
        source = code.sources[edit.file]
        before, after = (
            _INNER_SPACES.sub("", text).replace('"', "'") for text in source.before_and_after(edit)
        )
        result = edit.file, source.line_of(edit.start), before, after
        if (
            before != after
            and not _NEVER_A_SLIP.match(source.text, source.line_start(edit.line))
            and (result not in found or found[result].kind == "changed-line")
        ):
            found[result] = edit
    return list(found.values())
