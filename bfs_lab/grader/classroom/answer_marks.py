"""Turn answers to blanks into results, so that they get the same reports as programs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...judge.judgement import Judgement
from ...text.language import Text, same, sentences
from ...text.safe import shorten
from ..marks.model import Check, CheckResult, Failure, Result, Task
from .records import Attempt

_A_RIGHT_ANSWER = Text("正しい解答", "a right answer")
_FIRST_DIFFERENCE = Text(
    "動きが分かれるのは {} 行目です（正解: {}／この解答: {}）。",
    "The runs first differ at line {} (the key: {}; this answer: {}).",
)
_MOST_COMMON = 20


class AnswerVerdict(NamedTuple):
    verdict: str  # One of the verdicts of `check`, such as "equivalent".
    reason: Text
    input: str = ""  # The counterexample's input, if there is one.
    expected: Text = same("")
    actual: Text = same("")
    hint: Text | None = None

    @staticmethod
    def of(judgement: Judgement) -> "AnswerVerdict":
        verdict, reason, difference = judgement.verdict, judgement.reason, judgement.difference
        if verdict != "wrong" and judgement.caret:
            reason = same("{}\n{}").fill(reason, judgement.caret)
        if not difference:
            return AnswerVerdict(verdict, reason, hint=judgement.hint)
        effects = difference.official, difference.candidate
        if difference.results and verdict == "wrong":
            reason = sentences(reason, _FIRST_DIFFERENCE.fill(difference.line, *effects))
        expected, actual = difference.results or effects
        return AnswerVerdict(verdict, reason, difference.input, expected, actual, judgement.hint)

    @property
    def is_right(self) -> bool:
        return self.verdict in ("official", "equivalent")


class Mistake(NamedTuple):
    label: str
    answer: str
    students: list[str]
    verdict: AnswerVerdict


def answer_task(name: str, labels: Sequence[str]) -> Task:
    """Make a task with one check, worth one mark, for each blank."""
    judge, expectation = (lambda case, value: None), (lambda case: _A_RIGHT_ANSWER)
    checks = [
        Check(label, "correctness", 1, same(label), label, judge, expectation) for label in labels
    ]
    return Task(name, "", "", checks, dict)


def answer_result(task: Task, attempt: Attempt, verdicts: Mapping[str, AnswerVerdict]) -> Result:
    """Make one student's result from the verdicts on the student's answers."""
    checks, review = [], [*attempt.review]
    for check in task.checks:
        text, verdict = shorten(attempt.answers[check.name], 200), verdicts[check.name]
        if verdict.is_right:
            checks.append(CheckResult(check, "passed", 1, 1, 1))
            continue
        typed = Text("解答: {}", "the answer: {}").fill(text) if text else None
        failure = Failure(text, _A_RIGHT_ANSWER, verdict.reason, verdict.hint)
        if verdict.input:
            hint = sentences(verdict.reason, verdict.hint) if verdict.hint else verdict.reason
            failure = Failure(verdict.input, verdict.expected, verdict.actual, hint, typed)
        checks.append(CheckResult(check, "failed", 0, 1, 0, failure))
        if verdict.verdict == "unreadable":
            unread = Text(
                "{} の解答「{}」を読めないため、0 点にしています。",
                "{}: {!r} could not be read, so it scores 0.",
            )
            review.append(unread.fill(check.name, text))
        elif verdict.verdict == "undecided":
            undecided = Text(
                "{} の解答「{}」は、正誤を決められないため 0 点にしています。{}",
                "{}: {!r} may be right or wrong, and scores 0 for now. {}",
            )
            review.append(undecided.fill(check.name, text, verdict.reason))
    status = "passed" if all(outcome.passed for outcome in checks) else "failed"
    return Result("", "", attempt.place, status, checks, review=review, work=attempt.work)


def commonest_mistakes(
    judged: Sequence[tuple[str, Mapping[str, str], Mapping[str, AnswerVerdict]]],
    keys: Mapping[str, object],
) -> list[Mistake]:
    """Group the wrong answers, commonest first. Answers with the same key count as one."""
    mistakes: dict[object, Mistake] = {}
    for student, answers, verdicts in judged:
        for label, verdict in verdicts.items():
            if verdict.verdict == "wrong":
                text = answers[label]
                first = Mistake(label, text, [], verdict)
                mistakes.setdefault((label, keys[text]), first).students.append(student)
    return sorted(mistakes.values(), key=lambda mistake: -len(mistake.students))[:_MOST_COMMON]
