"""Judge every choice, and name an answer only if running leaves exactly one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..pseudocode import Limits, Outcome
from ..text.language import Text
from .conditions import Condition
from .entries import has_blank, small_calls
from .question import Choice, Question
from .trials import Finding, Trials, Verdict, outlasting, patience_for, plain_call

_SMALL_RUN, _LONG_RUN = 3_000, 100_000  # steps
# Choices take turns at each length, so that one that never ends does not hold up the rest.
_ROUNDS = (_SMALL_RUN, _LONG_RUN, Limits.steps)
_PARTING_RUNS = 36
_UNFINISHED = Text("{:,} ステップ実行しても終わりません。", "It has not ended after {:,} steps.")


@dataclass
class Judged:
    choice: Choice
    findings: list[Finding] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        verdicts = {each.verdict for each in self.findings}
        return (
            "refuted"
            if "refuted" in verdicts
            else "cannot-run"
            if "cannot-run" in verdicts
            else "fits"
        )

    @property
    def evidence(self) -> list[Finding]:
        own = [each for each in self.findings if each.verdict == self.verdict]
        return own if self.verdict == "fits" else own[:1]


class Parting(NamedTuple):
    call: str
    results: dict[str, Text]  # by label


class Judge:
    def __init__(self, question: Question, watch: Callable[[], None]) -> None:
        self.question, self.trials = question, Trials(question, watch)
        self.judged = [Judged(choice) for choice in question.choices]
        self._readings: list[Outcome] = []
        self._references: dict[str, Outcome] = {}

    def standing(self) -> list[Judged]:
        return [each for each in self.judged if each.verdict == "fits"]

    def answer(self) -> str | None:
        left = [each for each in self.judged if each.verdict != "refuted"]
        is_decided = len(left) == 1 and left[0].verdict == "fits" and not self.question.doubt
        return left[0].choice.label if is_decided else None

    def read_each(self) -> None:
        for each in self.judged:
            if each.choice.cells is None:
                text = Text(
                    "どの部分がどの空欄に入るのか分かりません。タブか「a: … ／ b: …」で区切ってください。",
                    "It is not clear which part fills which blank. Part them with tabs, or as 'a: … ／ b: …'.",
                )
                each.findings.append(Finding("cannot-run", text))
            else:
                outcome = self.trials.read(each.choice)
                if outcome.error:
                    each.findings.append(
                        Finding("cannot-run", outcome.error.text, error=outcome.error)
                    )
                else:
                    self._readings.append(outcome)

    def impose(self, condition: Condition) -> None:
        """A choice that could not run an earlier condition may still be refuted by this one."""
        waiting = [each for each in self.judged if each.verdict != "refuted" and each.choice.cells]
        wants_endless = condition.subject.kind == "endless"
        measured: Verdict = "refuted" if wants_endless else "fits"  # of the runs that set the pace
        findings: dict[str, Finding] = {}
        for steps in _ROUNDS:
            for choice in (each.choice for each in waiting):
                if choice.label not in findings or findings[choice.label].wants_more_steps:
                    findings[choice.label] = self.trials.check(choice, condition, steps)
            ended = [f.steps for f in findings.values() if not f.error and f.verdict == measured]
            if ended:
                break
        for each in waiting:
            finding = findings[each.choice.label]
            if ended and finding.is_unfinished:
                finding = self._wait_for(each.choice, condition, finding, max(ended))
            each.findings.append(finding)

    def _wait_for(
        self, choice: Choice, condition: Condition, finding: Finding, pace: int
    ) -> Finding:
        if finding.wants_more_steps and finding.steps < patience_for(pace):
            finding = self.trials.check(choice, condition, patience_for(pace))
        finding = outlasting(finding, pace)
        if condition.subject.kind != "endless" or not finding.is_unfinished:
            return finding
        if finding.wants_more_steps and finding.verdict == "refuted":
            return finding._replace(verdict="fits", text=_UNFINISHED.fill(finding.steps))
        return finding._replace(verdict="cannot-run")

    def try_as_it_stands(self) -> None:
        """A program that needs no arguments must at least not fail.

        Its length says nothing, since the one that ends at once may be the wrong one. Nor does a
        fault that data or a base given elsewhere would mend.
        """
        for each in self.standing() if "" in self._calls else []:
            finding = self.trials.check(each.choice, plain_call(""), _LONG_RUN)
            if error := finding.error:
                base_is_open = self.question.settings.base is None and error.remedies
                if error.kind == "undefined-value" or base_is_open:
                    finding = finding._replace(verdict="cannot-run")
            each.findings.append(finding)

    def require_agreement(self, first: str, second: str) -> None:
        """The function without a blank is the reference. Inputs on which it fails are left out."""
        if has_blank(self.question, first):
            first, second = second, first
        is_shared = not has_blank(self.question, first)
        calls = small_calls(self.question, self._readings[0], first) if self._readings else []
        for each in self.standing():
            references = (
                (
                    plain_call(second + call.removeprefix(first)),
                    self._reference(each.choice, call, _SMALL_RUN, is_shared),
                )
                for call in calls
            )
            self._hold_to(each, references, Text("{} ", "{}").fill(first))

    def hold_to_key(self, key: Judged, calls: Sequence[str]) -> None:
        whose = Text("正解の {} ", "the key, {},").fill(key.choice.label)
        tried = {call: _SMALL_RUN if call else _LONG_RUN for call in self._calls}
        tried = dict.fromkeys(calls, _LONG_RUN) | tried
        self._references.clear()
        for each in self.standing():
            if each is not key:
                references = (
                    (plain_call(call), self._reference(key.choice, call, steps))
                    for call, steps in tried.items()
                )
                self._hold_to(each, references, whose)
        key.findings.append(
            Finding("fits", Text("正解として与えられた選択肢です。", "It was given as the key."))
        )

    def parting(self, calls: Sequence[str]) -> Parting | None:
        """The small input on which the choices still standing differ most."""
        standing, best, most = self.standing(), None, (1, False)
        if len(standing) < 2 or not self.question.blanks:
            return None
        made, room = self._calls, max(4, _PARTING_RUNS // len(standing))
        for call in [*calls, *made[:: 1 + len(made) // room]]:
            outcomes = {
                each.choice.label: self.trials.run(each.choice, plain_call(call), _SMALL_RUN)
                for each in standing
            }
            results = {label: self._told(outcome) for label, outcome in outcomes.items()}
            ends = [outcome.error is None for outcome in outcomes.values()]
            if (
                any(ends)
                and (merit := (len(set(results.values())), all(ends))) > most
                and merit[0] > 1
            ):
                best, most = Parting(call, results), merit
                if merit[0] == len(standing):
                    break
        return best

    def _told(self, outcome: Outcome) -> Text:
        if outcome.error is None:
            return Text("{:.200}", "{:.200}").fill(self.trials.behaviour(outcome))
        if outcome.error.kind == "limit" and outcome.steps >= _SMALL_RUN:
            return _UNFINISHED.fill(_SMALL_RUN)
        return outcome.error.cause

    def _reference(self, choice: Choice, call: str, steps: int, shared: bool = True) -> Outcome:
        key = call if shared else choice.label + call
        if key not in self._references:
            self._references[key] = self.trials.run(choice, plain_call(call), steps)
        return self._references[key]

    def _hold_to(
        self, judged: Judged, references: Iterator[tuple[Condition, Outcome]], whose: Text
    ) -> None:
        agreed = 0
        for call, reference in references:
            if reference.error is None:
                finding = self.trials.compare(judged.choice, call, reference, whose)
                if finding.verdict != "fits":
                    judged.findings.append(finding)
                    return
                agreed += 1
        text = Text(
            "試した {} 通りの入力すべてで、{}と同じ結果です。",
            "It agrees with {1} on all {0} inputs tried.",
        )
        none = Text(
            "{}を実行できる入力を作れませんでした。", "No input could be made that {} runs on."
        )
        judged.findings.append(
            Finding("fits", text.fill(agreed, whose))
            if agreed
            else Finding("cannot-run", none.fill(whose))
        )

    @cached_property
    def _calls(self) -> list[str]:
        return small_calls(self.question, self._readings[0]) if self._readings else []
