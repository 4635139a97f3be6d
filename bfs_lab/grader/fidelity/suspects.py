"""Every edit worth trying on failing work, the likeliest first."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from .alignment import Alignment
from .catalogue import Catalogue
from .code import TOP_LEVEL, Code, Function
from .edits import Edit, Weighed
from .guided import guided_edits
from .line_slips import line_edits
from .typing_slips import typing_edits

_MOST_EDITS = 2_000
_BY_STATUS = {"kept": -2, "changed": 5}
_NEVER_A_SLIP = re.compile(r"\s*(assert|raise)\b")


class Evidence(NamedTuple):
    """What the failed run showed. The parts are the submission's own functions and classes."""

    failed_parts: Collection[str]
    passed_parts: Collection[str]
    errors: Collection[tuple[str, int]]  # the file and line of each exception


def suspects(code: Code, alignment: Alignment | None, evidence: Evidence, more: Iterable[Weighed] = ()) -> list[Edit]:
    if code.broken:
        file, error = next(iter(code.broken.items()))
        return list(dict.fromkeys(typing_edits(code.sources[file], error)))
    guides = [Alignment(guide, code, alignment) for guide in alignment.original.guides] if alignment else []
    of_line = _line_suspicion(alignment, guides, evidence)
    of_function = _function_suspicion(code, alignment, evidence)
    weighed = [*more]
    for function in code.functions:
        edits = [*Catalogue(function, code).edits(), *line_edits(function, code)]
        weighed += [(weight + of_line[edit.file, edit.line] + of_function(function), edit) for weight, edit in edits]
    for each in [alignment, *guides] if alignment else []:
        doubt = 0 if each is alignment else 2 + 4 * (1 - each.likeness)
        weighed += [(weight - doubt + of_function(code.function_at(edit.file, edit.line)), edit) for weight, edit in guided_edits(each)]
    weighed.sort(key=lambda pair: (-pair[0], pair[1]))
    return list(_distinct(code, (edit for _, edit in weighed)))[:_MOST_EDITS]


def _line_suspicion(alignment: Alignment | None, guides: list[Alignment], evidence: Evidence) -> Counter[tuple[str, int]]:
    suspicion = Counter(dict.fromkeys(evidence.errors, 2))
    closest = [each for each in guides if each.likeness > 0.8]
    for each in [alignment, *closest] if alignment else []:
        lines: dict[tuple[str, int], int] = {}
        for match in (match for matches in each.matches.values() for match in matches):
            if match.own:
                place, weight = (match.own.function.file, match.own.line), _BY_STATUS[match.status]
                lines[place] = max(lines.get(place, -9), min(weight, 0) if each.original.is_loose(match.source) else weight)
        suspicion.update(lines)
    return suspicion


def _function_suspicion(code: Code, alignment: Alignment | None, evidence: Evidence) -> Callable[[Function], int]:
    raising = {code.function_at(*place) for place in evidence.errors}

    def suspicion(function: Function) -> int:
        names = {function.name, function.owner}
        if names & {*evidence.failed_parts}:
            return 4
        is_idle = alignment is not None and function.name != TOP_LEVEL and not names & alignment.used
        return (function in raising) - 4 * bool(names & {*evidence.passed_parts}) - 3 * is_idle

    return suspicion


def _distinct(code: Code, edits: Iterable[Edit]) -> Iterator[Edit]:
    seen = set()
    for edit in edits:
        source = code.sources[edit.file]
        is_new = (edit.file, edit.start, edit.end, edit.new) not in seen and source.text[edit.start : edit.end] != edit.new
        if is_new and not _NEVER_A_SLIP.match(source.text, source.line_start(edit.line)):
            seen.add((edit.file, edit.start, edit.end, edit.new))
            yield edit
