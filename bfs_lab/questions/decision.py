"""Test each choice against every condition, and explain what remains undecided."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..pseudocode import Settings
from ..text.errors import Notice, Remedy
from ..text.language import Text, sentences
from .conditions import Condition, Subject
from .question import ChoiceQuestion
from .trials import Finding
from .verdicts import ChoiceJudge, DistinguishingInput, JudgedChoice

_PREVIEW_STEPS = 30_000  # The step limit for a run that is only shown and not judged.
_NOT_UNDERSTOOD = Text(
    "選択肢と何を比べればよいのか、問題文から読み取れませんでした。",
    "Could not tell from the question's text what to compare the choices with.",
)
_ASK_FOR_AN_EXPRESSION = Text(
    "選択肢と比べる式があれば判定できます。",
    "To decide, give an expression to compare the choices with.",
)
_NO_EXAMPLE = Text(
    "問題文に、選択肢を一つに絞れる実行例がありません。",
    "The question's text has no example that rules out all choices but one.",
)
_DOUBT = Text(
    "問題文に「{}」とあるため、条件に合う選択肢が正解とは限りません。",
    "The question says '{}', so the choice that fits may not be the answer.",
)
_KEY_FAILS = Text(
    "正解として与えられた {} が、条件に合うことを確かめられません。",
    "The key, {}, was not found to meet the conditions.",
)
_NONE_FITS = Text(
    "どの選択肢も条件に合いません。上の前提と条件が問題文のとおりか、確かめてください。",
    "No choice fits. Check that the assumptions and conditions above match the question.",
)
_DIVISION_DECIDES = Text(
    "÷ の結果を商とするか実数とするかで、答えが変わります。",
    "The answer depends on whether ÷ gives the integer quotient or a real number.",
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
    judged: list[JudgedChoice]
    conditions: list[Text]
    distinguishing_input: DistinguishingInput | None
    notes: list[Text]


def decide(
    question: ChoiceQuestion,
    tests: Sequence[Condition],
    calls: Sequence[str],
    key: str | None,
    watch: Callable[[], None],
) -> Decision:
    """Test the choices. `tests`, `calls` and `key` are what the user adds to the question."""
    key = None if key is None else question.choice_label(key)
    conditions = [*question.conditions, *tests]
    has_blanks = question.blanks or any(condition.blanks() for condition in conditions)
    if calls and not has_blanks and not question.prose.blanks():
        conditions.append(Condition(tuple(calls), Subject("result"), "⟦⟧"))
    judge, notes = _test_choices(question, conditions, calls, key, watch)
    _refuse_unreadable_tests(judge, tests)
    answer = judge.answer()
    notes += judge.runner.warnings
    for settings, note in _alternative_settings(question, notes) if answer else ():
        other = replace(question, settings=settings)
        if _test_choices(other, conditions, calls, key, watch)[0].answer() not in (None, answer):
            answer = None
            notes.append(note)
            break
    if question.doubt:
        notes.append(_DOUBT.fill(question.doubt))
    elif all(judged.verdict == "refuted" for judged in judge.judged):
        notes.append(_NONE_FITS)
    elif len(judge.fitting()) > 1 and question.blanks and key is None:
        notes.append(Notice.of(_NO_EXAMPLE, Remedy("tests")))
    required = [condition.text() for condition in conditions]
    required += [_AGREE.fill(*question.agreeing)] if question.agreeing else []
    distinguishing = None if answer else judge.distinguishing_input(calls)
    return Decision(answer, judge.judged, required, distinguishing, notes)


def _alternative_settings(
    question: ChoiceQuestion, notes: Sequence[Text]
) -> Iterator[tuple[Settings, Text]]:
    """List other settings that the prose allows, each with a note for when the answer changes."""
    settings = question.settings
    if any(Remedy("division") in getattr(note, "remedies", ()) for note in notes):
        for rule in ("integer", "real"):
            yield replace(settings, division=rule), _DIVISION_DECIDES
    if settings.base is None:
        yield replace(settings, base=0), Notice.of(_BASE_DECIDES, Remedy("base", "0"))


def _test_choices(
    question: ChoiceQuestion,
    conditions: Sequence[Condition],
    calls: Sequence[str],
    key: str | None,
    watch: Callable[[], None],
) -> tuple[ChoiceJudge, list[Text]]:
    judge, notes = ChoiceJudge(question, watch), []
    judge.parse_choices()
    if not question.blanks and not any(condition.blanks() for condition in conditions):
        for judged in judge.fitting():
            seen = []
            if question.asked_calls is not None:
                shown = Condition(question.asked_calls, Subject("ends"))
                seen = [judge.runner.check(judged.choice, shown, _PREVIEW_STEPS).text]
            judged.findings.append(Finding("cannot-run", sentences(*seen, _NOT_UNDERSTOOD)))
        return judge, [Notice.of(_ASK_FOR_AN_EXPRESSION, Remedy("question", "［ ］"))]
    for condition in conditions:
        judge.test(condition)
    if question.agreeing:
        judge.require_agreement(*question.agreeing)
    elif not conditions and key is None:
        judge.run_without_arguments()
    for judged in judge.judged:
        if judged.choice.label == key and judged.verdict != "fits":
            notes.append(_KEY_FAILS.fill(key))
        elif judged.choice.label == key and question.blanks:
            judge.compare_with_key(judged, calls)
    return judge, notes


def _refuse_unreadable_tests(judge: ChoiceJudge, tests: Sequence[Condition]) -> None:
    """Raise the error of a test that cannot be read: it is the user's mistake, not a choice's."""
    typed = {"; ".join(test.calls) for test in tests if not test.blanks()}
    for judged in judge.judged:
        for finding in judged.findings:
            error = finding.error
            is_in_the_test = error and error.place and error.place.source == "<call>"
            if error and error.status == 2 and is_in_the_test and finding.call in typed:
                raise error
