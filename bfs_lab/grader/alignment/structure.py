"""Give marks for following the source's lines, and for defining and using its parts."""

import math
from collections.abc import Collection

from ...text.language import Text
from ...text.safe import shorten
from ..marks.model import Check, CheckResult, Failure
from .alignment import Alignment

# An unrelated program matches up to BY_CHANCE of the source, because loops and tests look alike.
# FAITHFUL earns full marks, because every translation changes a few lines.
BY_CHANCE, FAITHFUL = 0.45, 0.75
_PASSING_SHARE = 0.55  # work that matches this much loses marks but can still pass
_EXPECTED = Text("元のプログラムの各行に対応する文", "a statement for each line of the source")


def structure_check(weight: float, title: Text) -> Check:
    """Make the structure check. It has no cases, because judge_structure marks it."""
    return Check(
        "structure", "fidelity", weight, title, "", lambda case, value: None, lambda case: _EXPECTED
    )


def judge_structure(check: Check, alignment: Alignment) -> CheckResult:
    lines = [line for line in alignment.lines if line.counts]
    kept, missing = (sum(line.status == status for line in lines) for status in ("kept", "missing"))
    if alignment.share >= FAITHFUL:
        return CheckResult(check, "passed", kept, len(lines), check.weight)
    earned = _fraction_earned(alignment.share)
    if alignment.original.marks_apart:
        parts = alignment.credits_by_function()
        apart = sum(
            len(credits) * _fraction_earned(sum(credits) / len(credits)) for credits in parts
        ) / sum(map(len, parts))
        earned = max(earned, apart)
    found = Text(
        "{} 行のうち、そのまま {} 行、変更 {} 行、対応なし {} 行",
        "of the source's {} lines, {} are translated faithfully, {} are changed and {} are missing",
    )
    lacking = [
        match.source
        for match in alignment.counted_matches()
        if match.status == "missing" and not alignment.original.is_optional(match.source)
    ]
    places = alignment.original.places_of(lacking)
    where = Text("対応する文がない箇所: {}", "No matching statement was found for: {}")
    actual = found.fill(len(lines), kept, len(lines) - kept - missing, missing)
    failure = Failure("", _EXPECTED, actual, where.fill(places) if lacking else None)
    score = math.floor(100 * check.weight * earned) / 100
    return CheckResult(
        check, "failed", kept, len(lines), score, failure, excused=alignment.share >= _PASSING_SHARE
    )


def _fraction_earned(share: float) -> float:
    return min(1, max(0, share - BY_CHANCE) / (FAITHFUL - BY_CHANCE))


def judge_unused_part(
    check: Check, alignment: Alignment, called: Collection[str] | None, cases: int
) -> CheckResult | None:
    """Fail a check whose function or class is missing or unused. Otherwise return None.

    `called` holds the functions that a real run called, if that is known.
    """
    name = check.part or ""
    own = alignment.defines(name)
    if own is None:
        actual = Text("{} が定義されていません", "{} is not defined").fill(name)
    elif not alignment.reaches(name) or (
        called is not None and _was_never_called(name, own, alignment, called)
    ):
        actual = Text(
            "{} はありますが、探索で使われていません",
            "{} is defined, but the search does not use it",
        ).fill(shorten(own, 60))
    else:
        return None
    failure = Failure("", Text("探索が使う {}", "a {} that the search uses").fill(name), actual)
    return CheckResult(check, "failed", 0, cases, 0, failure, excused=check.is_optional)


def _was_never_called(name: str, own: str, alignment: Alignment, called: Collection[str]) -> bool:
    """Check whether a real run never called this part. Only Python functions can be seen."""
    functions, original = alignment.code.functions, alignment.original
    if name in original.working_methods:
        methods = [
            function.name
            for function in functions
            if function.owner == own and not function.name.startswith("__")
        ]
        working = alignment.own_name(original.working_methods[name], sign=".")
        return working in methods and not any(f"{own}.{method}" in called for method in methods)
    return name in original.watched and own not in called and own in alignment.code.function_names
