"""Judge every choice, and name an answer only if the runs leave exactly one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..pseudocode import Limits, Outcome
from ..text.language import Text, same, sentences
from .conditions import Condition, call_only
from .entry_points import has_blank, small_calls
from .question import Choice, ChoiceQuestion
from .trials import ChoiceRunner, ChoiceVerdict, Finding, refute_if_too_long, step_limit_for

_SMALL_RUN, _LONG_RUN = 3_000, 100_000  # Limits on the number of steps.
# All choices run under each limit in turn, so that an endless one does not delay the others.
_STEP_LIMITS = (_SMALL_RUN, _LONG_RUN, Limits.steps)
_MOST_DISTINGUISHING_RUNS, _MOST_TRIAL_CALLS = 36, 8
_ANOTHER_RUNS = Text("{} はこの入力で最後まで動きます。", "{} runs to its end on this input.")
_STRONGEST_FIRST: tuple[ChoiceVerdict, ...] = ("refuted", "cannot-run", "fits")
_UNFINISHED = Text("{:,} ステップ実行しても終わりません。", "It has not ended after {:,} steps.")
_AGREES = Text(
    "試した {} 通りの入力すべてで、{}と同じ結果です。",
    "It agrees with {1} on all {0} inputs tried.",
)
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


class ChoiceJudge:
    def __init__(self, question: ChoiceQuestion, watch: Callable[[], None]) -> None:
        self.question, self.runner = question, ChoiceRunner(question, watch)
        self.judged = [JudgedChoice(choice) for choice in question.choices]
        self._readings: list[Outcome] = []
        self._references: dict[str, Outcome] = {}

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
            elif error := (outcome := self.runner.read(judged.choice)).error:
                judged.findings.append(Finding("cannot-run", error.text, error=error))
            else:
                self._readings.append(outcome)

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
        for judged in self.possible() if "" in self._calls else []:
            finding = self.runner.check(judged.choice, call_only(""), _LONG_RUN)
            if error := finding.error:
                base_is_open = self.question.settings.base is None and error.remedies
                if error.kind == "undefined-value" or base_is_open:
                    finding = finding._replace(verdict="cannot-run")
            judged.findings.append(finding if error else finding._replace(verdict="untested"))

    def run_small_calls(self) -> None:
        """Show each choice that fails on a small input on which another choice runs.

        This refutes nothing, because the question may not allow that input.
        """
        for call in [call for call in self._calls if call][:_MOST_TRIAL_CALLS]:
            possible = self.possible()
            runs = [self.runner.check(one.choice, call_only(call), _SMALL_RUN) for one in possible]
            ended = [
                one.choice.label for one, run in zip(possible, runs, strict=True) if not run.error
            ]
            for judged, run in zip(possible, runs, strict=True):
                if run.error and ended:
                    text = sentences(run.text, _ANOTHER_RUNS.fill(ended[0]))
                    judged.findings.append(run._replace(verdict="cannot-run", text=text))

    def require_agreement(self, first: str, second: str) -> None:
        """Compare two functions. The one without a blank is the reference, on inputs it accepts."""
        if has_blank(self.question, first):
            first, second = second, first
        is_shared = not has_blank(self.question, first)
        calls = small_calls(self.question, self._readings[0], first) if self._readings else []
        for judged in self.possible():
            references = (
                (
                    call_only(second + call.removeprefix(first)),
                    self._reference(judged.choice, call, _SMALL_RUN, is_shared),
                )
                for call in calls
            )
            self._compare_with(judged, references, Text("{} ", "{}").fill(first))

    def compare_with_key(self, key: JudgedChoice, calls: Sequence[str]) -> None:
        reference_name = Text("正解の {} ", "the key, {},").fill(key.choice.label)
        tried = {call: _SMALL_RUN if call else _LONG_RUN for call in self._calls}
        tried = dict.fromkeys(calls, _LONG_RUN) | tried
        self._references.clear()
        for judged in self.possible():
            if judged is not key:
                references = (
                    (call_only(call), self._reference(key.choice, call, steps))
                    for call, steps in tried.items()
                )
                self._compare_with(judged, references, reference_name)
        text = Text("正解として与えられた選択肢です。", "It was given as the key.")
        key.findings.append(Finding("fits", text))

    def distinguishing_input(self, calls: Sequence[str]) -> DistinguishingInput | None:
        """Find the small input on which the remaining choices differ most."""
        fitting, best, most = self.possible(), None, (1, False)
        if len(fitting) < 2 or not self.question.blanks:
            return None
        generated, most_calls = self._calls, max(4, _MOST_DISTINGUISHING_RUNS // len(fitting))
        for call in [*calls, *generated[:: 1 + len(generated) // most_calls]]:
            outcomes = {
                judged.choice.label: self.runner.run(judged.choice, call_only(call), _SMALL_RUN)
                for judged in fitting
            }
            results = {label: self._result_text(outcome) for label, outcome in outcomes.items()}
            ends = [outcome.error is None for outcome in outcomes.values()]
            score = (len(set(results.values())), all(ends))
            if any(ends) and score > most and score[0] > 1:
                best, most = DistinguishingInput(call, results), score
                if score[0] == len(fitting):
                    break
        return best

    def _result_text(self, outcome: Outcome) -> Text:
        if outcome.error is None:
            return same(self.runner.behaviour(outcome)[:200])
        if outcome.error.kind == "limit" and outcome.steps >= _SMALL_RUN:
            return _UNFINISHED.fill(_SMALL_RUN)
        return outcome.error.cause

    def _reference(self, choice: Choice, call: str, steps: int, shared: bool = True) -> Outcome:
        key = call if shared else choice.label + call
        if key not in self._references:
            self._references[key] = self.runner.run(choice, call_only(call), steps)
        return self._references[key]

    def _compare_with(
        self,
        judged: JudgedChoice,
        references: Iterator[tuple[Condition, Outcome]],
        reference_name: Text,
    ) -> None:
        agreed = 0
        for call, reference in references:
            if reference.error is None:
                finding = self.runner.compare(judged.choice, call, reference, reference_name)
                if finding.verdict != "fits":
                    judged.findings.append(finding)
                    return
                agreed += 1
        if agreed:
            judged.findings.append(Finding("fits", _AGREES.fill(agreed, reference_name)))
        else:
            judged.findings.append(Finding("cannot-run", _NO_INPUT.fill(reference_name)))

    @cached_property
    def _calls(self) -> list[str]:
        return small_calls(self.question, self._readings[0]) if self._readings else []
