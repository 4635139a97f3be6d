"""What a class has in common: the spread of its marks, its mistakes, and the lines that it gets wrong."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...text.language import Text, same
from ..marks.model import Failure, Result
from ..repair.edits import KINDS
from .feedback import main_failed_check

_MOST_BANDS, _MOST_LISTED = 10, 15


class Band(NamedTuple):
    label: str
    students: int


class CommonMistake(NamedTuple):
    title: Text
    example: Failure | None  # What happened to the first of the students.
    students: list[Result]


class MistranslatedLine(NamedTuple):
    number: str
    code: str
    students: int


def spread(results: Sequence[Result]) -> list[Band]:
    """Count the marks in equal bands. Full marks have a band of their own."""
    marks = [result.marks() for result in results if result.is_graded]
    if not marks or not (maximum := marks[0][1]):
        return []
    count = min(_MOST_BANDS, max(1, int(maximum)))
    counts = Counter(int(count * score / maximum + 1e-9) for score, _ in marks)
    is_exact = count == maximum and all(score == int(score) for score, _ in marks)
    return [
        Band(f"{n * maximum / count:.3g}{'' if is_exact or n == count else '–'}", counts[n])
        for n in range(count + 1)
    ]


def common_mistakes(results: Sequence[Result]) -> list[CommonMistake]:
    """Group the students by the kind of their slip, or else by what their program did."""
    found: dict[Hashable, CommonMistake] = {}
    for result in results:
        for title, example in dict(_mistakes(result) if result.is_graded else ()).items():
            key = title, None if result.repair or not example else example[:3]
            found.setdefault(key, CommonMistake(title, example, [])).students.append(result)
    return sorted(found.values(), key=lambda mistake: -len(mistake.students))[:_MOST_LISTED]


def _mistakes(result: Result) -> Iterator[tuple[Text, Failure | None]]:
    check = main_failed_check(result)
    if result.repair:
        yield from ((KINDS[slip.kind], check.failure if check else None) for slip in result.repair)
    elif result.message:
        yield result.message, None
    elif not result.listings:  # These are answers to blanks, each of which is a mistake of its own.
        for outcome in result.checks:
            if outcome.failure and outcome.failure.input:
                yield (
                    same("{} {}").fill(outcome.check.title, outcome.failure.place or ""),
                    outcome.failure,
                )
    elif check:
        yield (
            Text("結果が違う", "a wrong result") if check.check.group else check.check.title,
            check.failure,
        )


def mistranslated_lines(results: Sequence[Result]) -> list[MistranslatedLine]:
    """Count, for each line of the source, the failing programs that have their mistake there.

    That is the line of a repair or, for a program with none, each line that is changed or missing.
    """
    counts = Counter[tuple[str, str]]()
    for result in (result for result in results if result.status != "passed"):
        places = {(slip.file, slip.line) for slip in result.repair}
        at_a_slip = [line for line in result.alignment if (line.file, line.line) in places]
        others = [line for line in result.alignment if line.counts and line.status != "kept"]
        # A program that follows less than half of the source says nothing about any one line.
        others = others if 2 * len(others) < len(result.alignment) else []
        counts.update({(line.number, line.code.strip()) for line in at_a_slip or others})
    ordered = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0][0].zfill(6)))
    return [MistranslatedLine(*line, count) for line, count in ordered[:_MOST_LISTED]]


def mistake_of(result: Result, answers: Mapping[str, str]) -> Hashable:
    """Return what is equal for students with the same mistake, or None if there is none to share.

    They have the same kinds of slip, and fail the same cases in the same way for the same mark.
    """
    failures = [
        (
            one.check.name,
            one.score,
            one.failure[:3],
            "".join(answers.get(one.check.name, "").split()),
        )
        for one in result.checks
        if one.failure
    ]
    if not failures or result.doubts:
        return None
    return (*failures, *(slip.kind for slip in result.repair), result.credit)
