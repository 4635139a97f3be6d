"""Test each choice against every condition, and explain what remains undecided."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...pseudocode import Outcome, Settings, each_reading
from ...pseudocode.readings import topic_of
from ...questions.choice_question import ChoiceQuestion
from ...questions.conditions import Condition, Subject
from ...questions.sentences import Sentence
from ...text.errors import Notice, Remedy
from ...text.language import Text, same, sentences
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
    "選択肢を一つに絞れる実行例を、問題文から読み取れませんでした。",
    "No example that we could read in the question rules out all choices but one.",
)
_UNREAD = Text(
    "次の文を読み取れなかったため、答えを決めていません。示した結果は、この文を無視して実行したものです。\n  文 {}: {}\n",
    "No answer is named, because this sentence could not be read. The results shown were reached without it.\n  Sentence {}: {}\n",
)
_IGNORED = Text(
    "次の文は読み取れなかったため、上の結果に反映されていません。\n  文 {}: {}\n",
    "This sentence could not be read, so the results above do not take it into account.\n  Sentence {}: {}\n",
)
_KEY_FAILS = Text(
    "正解として与えられた {} が、条件に合うことを確かめられません。",
    "The key, {}, was not found to meet the conditions.",
)
_NONE_FITS = Text(
    "どの選択肢も条件に合いません。上の前提と条件が問題文のとおりか、確かめてください。",
    "No choice fits. Check that the assumptions and conditions above match the question.",
)
_READING_DECIDES = Text(
    "{}によって、答えが変わります（{} 行目）。", "The answer depends on {} (line {})."
)
_MOST_READINGS = 16  # combinations of open readings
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
    sentences: list[Sentence]


class _Trial(NamedTuple):
    """The choices as they were judged under one combination of the open readings."""

    judge: ChoiceJudge
    notes: list[Text]
    readings: Mapping[str, str]

    @property
    def left(self) -> list[str]:
        return [judged.choice.label for judged in self.judge.not_refuted()]


def decide(
    question: ChoiceQuestion,
    tests: Sequence[Condition],
    calls: Sequence[str],
    key: str | None,
    harmless: Collection[int],
    results: Mapping[str, str],
    watch: Callable[[], None],
) -> Decision:
    """Test the choices. The user adds `tests`, `calls`, `key` and the `harmless` sentences' numbers.

    `results` has the result that the user picked for each distinguishing input.
    """
    key = None if key is None else question.choice_label(key)
    conditions = [*question.conditions, *tests]
    has_blanks = question.blanks or any(condition.blanks() for condition in conditions)
    if calls and not has_blanks and not question.prose.blanks():
        conditions.append(Condition(tuple(calls), Subject("result"), "⟦⟧"))

    def test_with(settings: Settings) -> tuple[ChoiceJudge, list[Text]]:
        judge, notes = _test_choices(
            replace(question, settings=settings), conditions, calls, key, watch
        )
        for call, result in results.items():
            judge.require_result(call, result)
        return judge, notes

    trial, doubt = _under_each_reading(question.settings, test_with)
    judge, notes = trial.judge, [*trial.notes, *trial.judge.runner.warnings]
    _refuse_unreadable_tests(judge, tests)
    answer = None if doubt else judge.answer()
    if doubt:
        notes.append(doubt)
    elif not trial.left:
        notes.append(_NONE_FITS)
    elif len(judge.possible()) > 1 and question.blanks and key is None:
        notes.append(Notice.of(_NO_EXAMPLE, Remedy("tests")))
    if answer and question.settings.base is None:
        from_zero, _ = test_with(replace(judge.question.settings, base=0))
        if from_zero.answer() not in (None, answer):
            answer = None
            notes.append(Notice.of(_BASE_DECIDES, Remedy("base", "0")))
    # The user's own call or expression takes the place of the sentence that asks.
    is_asked_anew = bool(calls) or any(test.blanks() for test in tests)
    accounted = [
        sentence._replace(standing="harmless")
        if sentence.standing == "unread"
        and (number in harmless or (is_asked_anew and sentence.asks))
        else sentence
        for number, sentence in enumerate(question.sentences, 1)
    ]
    for number, sentence in enumerate(accounted, 1):
        if sentence.standing == "unread":
            answer = answer if answer == key else None  # No sentence can make the key wrong.
            unread = (_IGNORED if answer else _UNREAD).fill(number, sentence.text)
            notes.append(Notice.of(unread, Remedy("harmless", number)))
    required = [condition.text() for condition in conditions]
    required += [_AGREE.fill(*question.agreeing)] if question.agreeing else []
    distinguishing = None if answer else judge.distinguishing_input(calls)
    return Decision(answer, judge.judged, required, distinguishing, notes, accounted)


def _under_each_reading(
    settings: Settings, test_with: Callable[[Settings], tuple[ChoiceJudge, list[Text]]]
) -> tuple[_Trial, Text | None]:
    """Return the trial to show, and a question if the open readings leave different choices.

    A reading under which no choice fits is ruled out.
    """

    def run(picks: Mapping[str, str]) -> Outcome:
        judge, notes = test_with(settings.picking(picks))
        return Outcome(value=_Trial(judge, notes, picks), met=judge.runner.met)

    outcomes = [*islice(each_reading(run), _MOST_READINGS + 1)]
    trials: list[_Trial] = [
        outcome.value._replace(readings=outcome.readings) for outcome in outcomes
    ]
    first, *others = [trial for trial in trials if trial.left] or trials[:1]
    other = next((trial for trial in others if trial.left != first.left), None)
    if other is None and len(outcomes) <= _MOST_READINGS:
        return first, None
    other = other or trials[-1]
    key = next(key for key, name in first.readings.items() if other.readings.get(key, name) != name)
    topic, met = topic_of(key), outcomes[trials.index(first)].met
    lines = [_READING_DECIDES.fill(topic.question, met[key].line)]
    for trial in (first, other):
        name = trial.readings[key]
        lines.append(
            same("\n  {}: {} → {}").fill(name, topic.readings[name], ", ".join(trial.left))
        )
    remedies = [Remedy("readings", f"{key}={trial.readings[key]}") for trial in (first, other)]
    return first, Notice.of(sentences(*lines, same("\n")), *remedies)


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
        for judged in judge.possible():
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
        judge.run_small_calls()
    for judged in judge.judged:
        if judged.choice.label == key and judged not in judge.possible():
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
