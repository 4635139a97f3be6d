"""Judge every choice, and name an answer only if the runs leave exactly one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ...pseudocode import Limits, Outcome, PseudocodeError
from ...questions.choice_question import Choice, ChoiceQuestion
from ...questions.conditions import Condition, call_only
from ...text.language import Text, listing, same, sentences
from ..first_difference import explain_failure
from ..runs import first_other_result, main_result
from ..search import Search
from .small_inputs import input_text, search_with, small_inputs
from .trials import (
    ChoiceRunner,
    ChoiceVerdict,
    Finding,
    failure,
    refute_if_too_long,
    step_limit_for,
)

_SMALL_RUN, _LONG_RUN = 3_000, 100_000  # Limits on the number of steps.
# All choices run under each limit in turn, so that an endless one does not delay the others.
_STEP_LIMITS = (_SMALL_RUN, _LONG_RUN, Limits.steps)
_MOST_DISTINGUISHING_RUNS, _MOST_TRIAL_CALLS, _NEARLY_ALL = 36, 24, 0.9
_ANOTHER_RUNS = Text("{} はこの入力で最後まで動きます。", "{} runs to its end on this input.")
_STRONGEST_FIRST: tuple[ChoiceVerdict, ...] = ("refuted", "cannot-run", "fits")
_UNFINISHED = Text("{:,} ステップ実行しても終わりません。", "It has not ended after {:,} steps.")
_AGREES = Text(
    "試した {} 通りの入力すべてで、{}と同じ結果です。",
    "It agrees with {1} on all {0} inputs tried.",
)
_DIFFERS = Text(
    "{0}: {1}{2} 行目で初めて動きが分かれ、この選択肢では「{3}」、{4}では「{5}」となります。",
    "{0}: {1} The runs first differ at line {2}. With this choice: {3}. With {4} instead: {5}.",
)
_PICKED = Text(
    "{} の結果は {} です。あなたが正しいとした結果は {} です。",
    "{} gives {}. You said that the right result is {}.",
)
_BEYOND = Text("この入力は「{}」には当てはまりません。", "This input goes beyond '{}'.")
_NO_INPUT = Text("{}を実行できる入力を作れませんでした。", "No input was found on which {} runs.")


@dataclass
class JudgedChoice:
    choice: Choice
    findings: list[Finding] = field(default_factory=list)

    @property
    def verdict(self) -> ChoiceVerdict:
        verdicts = {finding.verdict for finding in self.findings}
        return next((verdict for verdict in _STRONGEST_FIRST if verdict in verdicts), "untested")

    @property
    def evidence(self) -> list[Finding]:
        matching = [finding for finding in self.findings if finding.verdict == self.verdict]
        return matching if self.verdict == "fits" else matching[:1]


class DistinguishingInput(NamedTuple):
    call: str
    results: dict[str, Text]  # The result of each choice by its label.
    failing: Sequence[str] = ()  # The labels of those whose result is an error.


class ChoiceJudge:
    def __init__(self, question: ChoiceQuestion, watch: Callable[[], None]) -> None:
        self.question, self.runner = question, ChoiceRunner(question, watch)
        self.judged = [JudgedChoice(choice) for choice in question.choices]
        self._readable: list[Choice] = []
        self._watch = watch

    def possible(self) -> list[JudgedChoice]:
        """Return the choices that can run and that nothing has refuted so far."""
        return [judged for judged in self.judged if judged.verdict in ("fits", "untested")]

    def not_refuted(self) -> list[JudgedChoice]:
        return [judged for judged in self.judged if judged.verdict != "refuted"]

    def answer(self) -> str | None:
        left = self.not_refuted()
        is_decided = len(left) == 1 and left[0].verdict == "fits"
        return left[0].choice.label if is_decided else None

    def parse_choices(self) -> None:
        for judged in self.judged:
            if judged.choice.cells is None:
                text = Text(
                    "どの部分がどの空欄に入るのか分かりません。タブか「a: … ／ b: …」で区切ってください。",
                    "It is not clear which part fills which blank. Separate the parts with tabs, or write them as 'a: … ／ b: …'.",
                )
                judged.findings.append(Finding("cannot-run", text))
            elif error := self.runner.read(judged.choice).error:
                judged.findings.append(Finding("cannot-run", error.text, error=error))
            else:
                self._readable.append(judged.choice)

    def test(self, condition: Condition) -> None:
        """Test each choice that is not yet refuted, even if it could not run an earlier test."""
        waiting = [judged for judged in self.not_refuted() if judged.choice.cells]
        wants_endless = condition.subject.kind == "endless"
        finishing_verdict: ChoiceVerdict = "refuted" if wants_endless else "fits"
        findings: dict[str, Finding] = {}
        for steps in _STEP_LIMITS:
            for choice in (judged.choice for judged in waiting):
                if choice.label not in findings or findings[choice.label].needs_more_steps:
                    findings[choice.label] = self.runner.check(choice, condition, steps)
            finished = (run for run in findings.values() if not run.error)
            ended = [run.steps for run in finished if run.verdict == finishing_verdict]
            if ended:
                break
        for judged in waiting:
            finding = findings[judged.choice.label]
            if ended and finding.is_unfinished:
                finding = self._run_longer(judged.choice, condition, finding, max(ended))
            judged.findings.append(finding)

    def _run_longer(
        self, choice: Choice, condition: Condition, finding: Finding, finished_steps: int
    ) -> Finding:
        if finding.needs_more_steps and finding.steps < step_limit_for(finished_steps):
            finding = self.runner.check(choice, condition, step_limit_for(finished_steps))
        finding = refute_if_too_long(finding, finished_steps)
        if condition.subject.kind != "endless" or not finding.is_unfinished:
            return finding
        if finding.needs_more_steps and finding.verdict == "refuted":
            return finding._replace(verdict="fits", text=_UNFINISHED.fill(finding.steps))
        return finding._replace(verdict="cannot-run")

    def run_without_arguments(self) -> None:
        """Run a program that needs no arguments, and refute the choices with which it fails.

        A long run refutes nothing, because the choice that ends at once may be the wrong one. Nor
        does an error that missing data or another first array index could explain.
        """
        for judged in self.possible() if call_only("") in self._inputs else []:
            finding = self.runner.check(judged.choice, call_only(""), _LONG_RUN)
            if error := finding.error:
                base_is_open = self.question.settings.base is None and error.remedies
                if error.kind == "undefined-value" or base_is_open:
                    finding = finding._replace(verdict="cannot-run")
            judged.findings.append(finding if error else finding._replace(verdict="untested"))

    def run_small_calls(self) -> None:
        """Show each choice that fails on nearly all the small inputs on which another one runs.

        Even the right choice may fail on some, because the question may not allow them.
        """
        possible, tried = self.possible(), 0
        failures: list[list[Finding]] = [[] for _ in possible]
        for call in [call for call in self._inputs if call.calls][:_MOST_TRIAL_CALLS]:
            runs = [self.runner.check(one.choice, call, _SMALL_RUN) for one in possible]
            ended = [
                one.choice.label for one, run in zip(possible, runs, strict=True) if not run.error
            ]
            tried += bool(ended)
            for own, run in zip(failures, runs, strict=True):
                if run.error and ended:
                    text = sentences(run.text, _ANOTHER_RUNS.fill(ended[0]))
                    own.append(run._replace(verdict="cannot-run", text=text))
        for judged, own in zip(possible, failures, strict=True):
            judged.findings += own[:1] if len(own) >= _NEARLY_ALL * tried else []

    def require_agreement(self, first: str, second: str) -> None:
        """Compare two functions. The one without a blank is the reference, on inputs it accepts."""
        search = self._any_search(first)
        if search and first in search.domain.survey.with_blanks:
            first, second = second, first
            search = self._any_search(first)
        name = Text("{} ", "{}").fill(first)
        for judged in self.possible():
            findings = []
            for call in small_inputs(search) if search else []:
                reference = self.runner.run(judged.choice, call, _SMALL_RUN)
                if reference.error is None:
                    other = call._replace(
                        calls=tuple(second + text.removeprefix(first) for text in call.calls)
                    )
                    findings.append(self.runner.compare(judged.choice, other, reference, name))
                    if findings[-1].verdict != "fits":
                        break
            if not findings or findings[-1].verdict == "fits":
                text = _AGREES.fill(len(findings), name) if findings else _NO_INPUT.fill(name)
                findings.append(Finding("fits" if findings else "cannot-run", text))
            judged.findings.append(findings[-1])

    def require_result(self, typed: str, wanted: str) -> None:
        """Keep the choices that give the result which the user picked for a distinguishing input."""
        call = next((one for one in self._inputs if input_text(one) == typed), call_only(typed))
        for judged in self.not_refuted():
            outcome = self.runner.run(judged.choice, call, _LONG_RUN)
            if judged.choice not in self._readable or (outcome.error and outcome.error.status == 2):
                continue
            result = self._result_text(outcome)
            verdict: ChoiceVerdict = "fits" if wanted in result else "refuted"
            text = _PICKED.fill(typed or Text("プログラム", "The program"), result, wanted)
            judged.findings.append(Finding(verdict, text, typed or None, wanted))

    def compare_with_key(self, key: JudgedChoice, calls: Sequence[str]) -> None:
        """Search for an input on which each other choice differs from the key."""
        name = Text("正解の {} ", "the key, {},").fill(key.choice.label)
        stated = [
            one
            for one in self.question.conditions
            if one.calls and not (one.blanks() or one.values)
        ]
        cases = [*calls, *("; ".join(one.calls) for one in stated)]
        search = search_with(self.question, key.choice, cases, self._watch)
        for judged in self.possible():
            if judged is not key:
                judged.findings.append(self._beside_the_key(search, judged.choice, name))
        text = Text("正解として与えられた選択肢です。", "It was given as the key.")
        key.findings.append(Finding("fits", text))

    def _beside_the_key(self, search: Search | None, choice: Choice, key_name: Text) -> Finding:
        if not (search and next(search.samples(), None)):
            return Finding("cannot-run", _NO_INPUT.fill(key_name))
        answers = self.question.with_key(choice).key
        try:
            tried, failing, _ = search.find(answers)
        except PseudocodeError as error:
            return failure(call_only(""), Outcome(error=error))
        if not failing:
            return Finding("fits", _AGREES.fill(tried, key_name))
        differing = {
            label: text for label, text in answers.items() if text != search.question.key[label]
        }
        difference, _, (expected, actual) = explain_failure(search, differing, failing)
        wanted, got = (None if actual.error else first_other_result(expected, actual)) or (
            main_result(expected),
            None,
        )
        where = _DIFFERS.fill(
            difference.input or Text("プログラム", "The program"),
            difference.outcome,
            difference.line,
            difference.candidate,
            key_name,
            difference.official,
        )
        beyond = (
            [_BEYOND.fill(listing(doubt.text for doubt in failing.doubts))]
            if failing.doubts
            else []
        )
        shown = wanted and wanted.shown, got and got.shown
        return Finding(
            "refuted", sentences(where, *beyond), difference.input or None, *shown, actual.error
        )

    def distinguishing_input(self, calls: Sequence[str]) -> DistinguishingInput | None:
        """Find the small input on which the remaining choices differ most."""
        fitting, best, most = self.possible(), None, (1, False)
        if len(fitting) < 2 or not self.question.blanks:
            return None
        generated, most_calls = self._inputs, max(4, _MOST_DISTINGUISHING_RUNS // len(fitting))
        for call in [*map(call_only, calls), *generated[:: 1 + len(generated) // most_calls]]:
            outcomes = {
                judged.choice.label: self.runner.run(judged.choice, call, _SMALL_RUN)
                for judged in fitting
            }
            results = {label: self._result_text(outcome) for label, outcome in outcomes.items()}
            ends = [outcome.error is None for outcome in outcomes.values()]
            score = (len(set(results.values())), all(ends))
            if any(ends) and score > most and score[0] > 1:
                failing = [label for label, outcome in outcomes.items() if outcome.error]
                best, most = DistinguishingInput(input_text(call), results, failing), score
                if score[0] == len(fitting):
                    break
        return best

    def _result_text(self, outcome: Outcome) -> Text:
        if outcome.error is None:
            return same(self.runner.behaviour(outcome)[:200])
        if outcome.error.kind == "limit" and outcome.steps >= _SMALL_RUN:
            return _UNFINISHED.fill(_SMALL_RUN)
        return outcome.error.cause

    def _any_search(self, only: str = "") -> Search | None:
        """Make a search for its inputs alone. Any choice that compiles will do as its key."""
        searches = (
            search_with(self.question, choice, [], self._watch, only) for choice in self._readable
        )
        return next(filter(None, searches), None)

    @cached_property
    def _inputs(self) -> list[Condition]:
        search = self._any_search()
        return small_inputs(search) if search else []
