"""Marks from the alignment: for the source's statements, and for parts that exist and are used."""

import math
from collections.abc import Collection

from ...text.language import Text
from ...text.safe import shorten
from ..marks.model import Check, CheckResult, Failure
from .alignment import Alignment

# Any search has a loop, a queue and a test, and any translation departs from a line or two.
BY_CHANCE, FAITHFUL = 0.45, 0.75
_A_TRANSLATION = 0.55  # from here, the marks that are lost do not fail the work
_WORKING_METHODS = {"Queue": "poll", "List": "add"}
_WHOLE = Text("元のプログラムの各行に対応する文", "a statement for each line of the source")


def structure_check(weight: float, title: Text) -> Check:
    """It has no group of cases: judge_structure marks it."""
    return Check(
        "structure", "fidelity", weight, title, "", lambda case, value: None, lambda case: _WHOLE
    )


def judge_structure(check: Check, alignment: Alignment) -> CheckResult:
    lines = [line for line in alignment.lines if line.counts]
    kept, missing = (sum(line.status == status for line in lines) for status in ("kept", "missing"))
    if alignment.share >= FAITHFUL:
        return CheckResult(check, "passed", kept, len(lines), check.weight)
    earned = _earned(alignment.share)
    if alignment.original.marks_apart:
        parts = alignment.worth_by_function()
        apart = sum(len(each) * _earned(sum(each) / len(each)) for each in parts) / sum(
            map(len, parts)
        )
        earned = max(earned, apart)
    found = Text(
        "{} 行のうち、そのまま {} 行、変更 {} 行、対応なし {} 行",
        "of its {} lines, {} are kept, {} changed and {} missing",
    )
    lacking = [
        match.source
        for match in alignment.counted()
        if match.status == "missing" and not alignment.original.is_optional(match.source)
    ]
    places = alignment.original.places_of(lacking)
    where = (
        Text("対応する文がない箇所: {}", "Without a counterpart: {}").fill(places)
        if lacking
        else None
    )
    failure = Failure(
        "", _WHOLE, found.fill(len(lines), kept, len(lines) - kept - missing, missing), where
    )
    score = math.floor(100 * check.weight * earned) / 100
    return CheckResult(
        check, "failed", kept, len(lines), score, failure, excused=alignment.share >= _A_TRANSLATION
    )


def _earned(share: float) -> float:
    return min(1, max(0, share - BY_CHANCE) / (FAITHFUL - BY_CHANCE))


def unused_part(
    check: Check, alignment: Alignment, called: Collection[str] | None, cases: int
) -> CheckResult | None:
    """The check's result if its function or class is absent or idle. `called` is by a real search."""
    name = check.part or ""
    own = alignment.defines(name)
    if own is None:
        actual = Text("{} が定義されていません", "{} is not defined").fill(name)
    elif not alignment.reaches(name) or (
        called is not None and _is_idle(name, own, alignment, called)
    ):
        actual = Text(
            "{} はありますが、探索で使われていません", "{} is there, but the search does not use it"
        ).fill(shorten(own, 60))
    else:
        return None
    failure = Failure("", Text("探索が使う {}", "a {} that the search uses").fill(name), actual)
    return CheckResult(check, "failed", 0, cases, 0, failure, excused=check.is_optional)


def _is_idle(name: str, own: str, alignment: Alignment, called: Collection[str]) -> bool:
    """Only where a call would have been seen: of a function or a method written in Python."""
    functions = alignment.code.functions
    if name in _WORKING_METHODS:
        methods = [
            each.name for each in functions if each.owner == own and not each.name.startswith("__")
        ]
        working = alignment.own_name(_WORKING_METHODS[name], sign=".")
        return working in methods and not any(f"{own}.{method}" in called for method in methods)
    return (
        name in ("getSpace", "checkGoal", "checkSameBoard")
        and own not in called
        and any(each.name == own for each in functions)
    )
