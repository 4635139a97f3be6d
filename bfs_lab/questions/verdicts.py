"""Judge every choice, and name an answer only if running leaves exactly one."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..pseudocode import Limits, Outcome, Source
from ..text.language import Text
from .conditions import Condition
from .inputs import Inputs
from .question import Choice, Question
from .trials import Finding, Trials, Verdict, outlasting, patience_for, plain_call

# Steps. Choices take turns at each length, so that one that never ends does not hold up the rest.
_ROUNDS = (3_000, 100_000, Limits.steps)
_SMALL_RUN = 3_000
_PARTING_RUNS = 36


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
        findings: dict[str, Finding] = {}
        endless = condition.subject.kind == "endless"
        for steps in _ROUNDS:
            unfinished = [
                e
                for e in waiting
                if e.choice.label not in findings or findings[e.choice.label].wants_more_steps
            ]
            for each in unfinished:
                findings[each.choice.label] = self.trials.check(each.choice, condition, steps)
            ended = [
                f.steps
                for f in findings.values()
                if f.error is None and f.verdict == ("refuted" if endless else "fits")
            ]
            if ended:
                break
        for each in waiting:
            finding = findings[each.choice.label]
            if ended and finding.is_unfinished:
                if finding.wants_more_steps and finding.steps < patience_for(max(ended)):
                    finding = self.trials.check(each.choice, condition, patience_for(max(ended)))
                finding = outlasting(finding, max(ended))
                if endless and finding.wants_more_steps and finding.verdict == "refuted":
                    text = Text(
                        "{} は {:,} ステップ実行しても終わりません。",
                        "{} has not ended after {:,} steps.",
                    )
                    finding = finding._replace(
                        verdict="fits", text=text.fill(finding.call, finding.steps)
                    )
            each.findings.append(finding)

    def try_as_it_stands(self) -> None:
        """A program that needs no arguments must at least end. Data that it lacks is not its fault."""
        if self._readings and "" in self._calls():
            self.impose(plain_call(""))
            for each in self.judged:
                for n, finding in enumerate(each.findings):
                    error = finding.error
                    base_is_open = self.question.settings.base is None and error and error.remedies
                    if (
                        error
                        and error.status == 1
                        and (error.kind == "undefined-value" or base_is_open)
                    ):
                        each.findings[n] = finding._replace(verdict="cannot-run")

    def require_agreement(self, first: str, second: str) -> None:
        """The function without a blank is the reference. An input on which it fails is out of bounds."""
        if self._has_blank(first):
            first, second = second, first
        calls = self._calls(only=first)
        for each in self.standing():
            pairs = ((call, second + call.removeprefix(first)) for call in calls)
            references = (
                (
                    plain_call(own),
                    self._reference(each.choice, call, shared=not self._has_blank(first)),
                )
                for call, own in pairs
            )
            self._hold_to(each, references, Text("{} ", "{}").fill(first))

    def hold_to_key(self, key: Judged, calls: Sequence[str]) -> None:
        whose = Text("正解の {} ", "the key, {},").fill(key.choice.label)
        tried = [*calls, *self._calls()]
        self._references.clear()
        for each in self.standing():
            if each is not key:
                references = (
                    (plain_call(call), self._reference(key.choice, call)) for call in tried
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
        made, room = self._calls(), max(4, _PARTING_RUNS // len(standing))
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
        if outcome.error.kind == "limit":
            return Text(
                "{:,} ステップでは終わりません。", "It has not ended after {:,} steps."
            ).fill(_SMALL_RUN)
        return outcome.error.cause

    def _reference(self, choice: Choice, call: str, shared: bool = True) -> Outcome:
        key = call if shared else choice.label + call
        if key not in self._references:
            self._references[key] = self.trials.run(choice, plain_call(call), _SMALL_RUN)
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

    def _bodies(self) -> dict[str, str]:
        parts = re.split(r"(?m)^(?=[\s0-9:：]{0,12}[○〇◯])", self.question.program.text)
        return {
            name: part
            for name in self.question.procedures
            for part in parts
            if re.match(
                rf"[^(（\n]*[○〇◯][^(（\n]*(?<![A-Za-z0-9_]){re.escape(name)}\s*[(（]", part
            )
        }

    def _has_blank(self, name: str) -> bool:
        return bool(self.question.settings.outline(Source(self._bodies().get(name, ""))).blanks)

    def _calls(self, only: str | None = None) -> list[str]:
        """Of each procedure that no other calls. "" is the program as it stands."""
        if not self._readings:
            return []
        procedures, reading, bodies = (
            self._readings[0].procedures,
            self._readings[0].reading,
            self._bodies(),
        )
        if only is None and reading and (reading.program.has_statements or not bodies):
            return [""]
        outermost = [
            name
            for name in bodies
            if not any(
                re.search(rf"(?<![A-Za-z0-9_.]){re.escape(name)}\s*[(（]", body)
                for other, body in bodies.items()
                if other != name
            )
        ]
        inputs = Inputs(self.question.prose.text, self.question.program.text)
        names = [only] if only else outermost or list(bodies)
        if len(bodies) == 1 and not procedures.get(names[0]):
            return [""]
        return [call for name in names for call in inputs.calls(name, procedures.get(name, {}))]
