"""Put a question's choices through all that can be asked of them, and say what is left open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..pseudocode import Settings
from ..text.errors import Notice, Remedy
from ..text.language import Text, sentences
from .conditions import Condition, Subject
from .question import Question
from .trials import Finding
from .verdicts import Judge, Judged, Parting

_GLANCE = 30_000  # steps of a run that is only shown
_NOT_UNDERSTOOD = Text(
    "選択肢と何を比べればよいのか、問題文から読み取れませんでした。",
    "The prose does not say, in words that can be read, what to compare the choices with.",
)
_SAY_WHAT = Text(
    "選択肢と比べる式があれば判定できます。",
    "An expression to compare the choices with would decide.",
)
_NO_EXAMPLE = Text(
    "問題文に、選択肢を一つに絞れる実行例がありません。",
    "The prose has no example that leaves just one choice.",
)
_DOUBT = Text(
    "問題文に「{}」とあるため、条件に合う選択肢が正解とは限りません。",
    "The prose says '{}', so the choice that fits need not be the answer.",
)
_KEY_FAILS = Text(
    "正解として与えられた {} が、条件に合うことを確かめられません。",
    "The key, {}, was not found to meet the conditions.",
)
_NONE_FITS = Text(
    "どの選択肢も条件に合いません。上の前提と条件が問題文のとおりか、確かめてください。",
    "No choice fits. Check that what was assumed and required is what the paper says.",
)
_DIVISION_DECIDES = Text(
    "÷ の結果を商とするか実数とするかで、答えが変わります。",
    "The answer depends on whether ÷ gives the quotient or a real.",
)
_BASE_DECIDES = Text(
    "配列の要素番号が 0 と 1 のどちらから始まるかで、答えが変わります。",
    "The answer depends on whether arrays start at 0 or at 1.",
)
_AGREE = Text(
    "{} と {} は、同じ引数に同じ結果を返す", "{} and {} give the same result for the same arguments"
)


class Decision(NamedTuple):
    answer: str | None
    judged: list[Judged]
    conditions: list[Text]
    parting: Parting | None
    notes: list[Text]


def decide(
    question: Question,
    tests: Sequence[Condition],
    calls: Sequence[str],
    key: str | None,
    watch: Callable[[], None],
) -> Decision:
    conditions = [*question.conditions, *tests]
    if (
        not question.blanks
        and not any(each.blanks() for each in conditions)
        and calls
        and not question.prose.blanks()
    ):
        conditions.append(Condition(tuple(calls), Subject("result"), "⟦⟧"))
    judge, notes = _judged(question, conditions, calls, key, watch)
    _refuse_unreadable(judge, tests)
    answer = judge.answer()
    notes += judge.trials.warnings
    for settings, note in _other_readings(question, notes) if answer else ():
        other = replace(question, settings=settings)
        if _judged(other, conditions, calls, key, watch)[0].answer() not in (None, answer):
            answer = None
            notes.append(note)
            break
    if question.doubt:
        notes.append(_DOUBT.fill(question.doubt))
    elif all(each.verdict == "refuted" for each in judge.judged):
        notes.append(_NONE_FITS)
    elif len(judge.standing()) > 1 and question.blanks and key is None:
        notes.append(Notice.of(_NO_EXAMPLE, Remedy("tests")))
    required = [each.text() for each in conditions]
    required += [_AGREE.fill(*question.agreeing)] if question.agreeing else []
    return Decision(answer, judge.judged, required, None if answer else judge.parting(calls), notes)


def _other_readings(question: Question, notes: Sequence[Text]) -> list[tuple[Settings, Text]]:
    """The settings that the prose leaves open, each with what to say if it changes the answer."""
    settings = question.settings
    readings: list[tuple[Settings, Text]] = []
    if any(Remedy("division") in getattr(each, "remedies", ()) for each in notes):
        readings += [
            (replace(settings, division=rule), _DIVISION_DECIDES) for rule in ("integer", "real")
        ]
    if settings.base is None:
        readings.append((replace(settings, base=0), Notice.of(_BASE_DECIDES, Remedy("base", "0"))))
    return readings


def _judged(
    question: Question,
    conditions: Sequence[Condition],
    calls: Sequence[str],
    key: str | None,
    watch: Callable[[], None],
) -> tuple[Judge, list[Text]]:
    judge, notes = Judge(question, watch), []
    judge.read_each()
    if not question.blanks and not any(each.blanks() for each in conditions):
        for each in judge.standing():
            seen = []
            if question.asked_calls is not None:
                shown = Condition(question.asked_calls, Subject("ends"))
                seen = [judge.trials.check(each.choice, shown, _GLANCE).text]
            each.findings.append(Finding("cannot-run", sentences(*seen, _NOT_UNDERSTOOD)))
        return judge, [Notice.of(_SAY_WHAT, Remedy("question", "［ ］"))]
    for condition in conditions:
        judge.impose(condition)
    if question.agreeing:
        judge.require_agreement(*question.agreeing)
    elif not conditions and key is None:
        judge.try_as_it_stands()
    for each in judge.judged:
        if each.choice.label == key and each.verdict != "fits":
            notes.append(_KEY_FAILS.fill(key))
        elif each.choice.label == key and question.blanks:
            judge.hold_to_key(each, calls)
    return judge, notes


def _refuse_unreadable(judge: Judge, tests: Sequence[Condition]) -> None:
    """A test that cannot be read is the user's slip, whichever choice it is tried with."""
    typed = {"; ".join(each.calls) for each in tests if not each.blanks()}
    for each in judge.judged:
        for finding in each.findings:
            error = finding.error
            is_in_the_test = error and error.place and error.place.source == "<call>"
            if error and error.status == 2 and is_in_the_test and finding.call in typed:
                raise error
