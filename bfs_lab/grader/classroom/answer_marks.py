"""A class's answers to blanks as results, so that they get the reports that programs get."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...text.language import Text, same, sentences
from ...text.safe import shorten
from ..marks.model import Check, CheckResult, Failure, Result, Task
from .responses import Response

_A_RIGHT_ANSWER = Text("正しい解答", "a right answer")
_MOST_COMMON = 20


class Verdict(NamedTuple):
    verdict: str  # as `check` has them
    reason: Text
    input: str = ""  # of a counterexample
    expected: Text = same("")
    actual: Text = same("")
    hint: Text | None = None

    @property
    def is_right(self) -> bool:
        return self.verdict in ("official", "equivalent")


class Mistake(NamedTuple):
    label: str
    answer: str
    students: list[str]
    verdict: Verdict


UNANSWERED = Verdict("unanswered", Text("解答が書かれていません。", "No answer is written."))


def answer_task(name: str, labels: Sequence[str]) -> Task:
    checks = [
        Check(
            label,
            "correctness",
            1,
            same(label),
            label,
            lambda case, value: None,
            lambda case: _A_RIGHT_ANSWER,
        )
        for label in labels
    ]
    return Task(name, "", "", checks, dict)


def answer_result(
    task: Task, response: Response, verdicts: Mapping[str, Verdict], sheet: str
) -> Result:
    checks, review = [], [*response.review]
    for check in task.checks:
        text, found = shorten(response.answers[check.name], 200), verdicts[check.name]
        if found.is_right:
            checks.append(CheckResult(check, "passed", 1, 1, 1))
            continue
        typed = Text("解答: {}", "the answer: {}").fill(text) if text else None
        failure = Failure(text, _A_RIGHT_ANSWER, found.reason, found.hint)
        if found.input:
            hint = sentences(found.reason, found.hint) if found.hint else found.reason
            failure = Failure(found.input, found.expected, found.actual, hint, typed)
        checks.append(CheckResult(check, "failed", 0, 1, 0, failure))
        if found.verdict == "unreadable":
            unread = Text(
                "{} の解答「{}」を読めないため、0 点にしています。",
                "{}: {!r} could not be read, and has no mark.",
            )
            review.append(unread.fill(check.name, text))
    status = "passed" if all(each.passed for each in checks) else "failed"
    work = hashlib.sha256(repr(sorted(response.answers.items())).encode()).hexdigest()[:16]
    file = f"{sheet}:{response.row}"
    return Result(
        response.name,
        response.id,
        file,
        status,
        checks,
        review=review,
        work=work,
        layout="responses",
    )


def commonest(
    judged: Sequence[tuple[Response, Mapping[str, Verdict]]], keys: Mapping[str, object]
) -> list[Mistake]:
    """`keys` is the same for two ways to type one answer."""
    found: dict[object, Mistake] = {}
    for response, verdicts in judged:
        for label, verdict in verdicts.items():
            if verdict.verdict == "wrong":
                text = response.answers[label]
                found.setdefault(
                    (label, keys[text]), Mistake(label, text, [], verdict)
                ).students.append(response.name)
    return sorted(found.values(), key=lambda each: -len(each.students))[:_MOST_COMMON]
