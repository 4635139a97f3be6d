"""Run one choice, and compare the result with a condition or with a reference run."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from ...pseudocode import Interpreter, Limits, Outcome, PseudocodeError, Value, as_data, show
from ...pseudocode.paste.source import Token
from ...pseudocode.runtime.values import is_number
from ...questions.choice_question import Choice, ChoiceQuestion
from ...questions.conditions import Condition, call_only
from ...questions.literals import folded, is_output, is_value, stated_rounding
from ...questions.observer import NotObservedError, SubjectObserver
from ...text.language import Text, same, sentences
from ...text.safe import shorten

ChoiceVerdict = Literal["fits", "untested", "refuted", "cannot-run"]

_MOST_SLOWDOWN = 1000  # A run that takes this many times the steps of a fitting one is refuted.
_DEEPEST = 50_000
_MOST_SHOWN = 200
_VERDICTS: dict[bool | None, tuple[ChoiceVerdict, Text]] = {
    True: ("fits", Text("{0}: {1}は {2} です。", "{0}: {1} is {2}.")),
    False: (
        "refuted",
        Text("{0}: {1}は {2} で、{3} ではありません。", "{0}: {1} is {2}, not {3}."),
    ),
    None: (
        "cannot-run",
        Text(
            "{0}: {1}は {2} ですが、「{3}」とは比べられません。",
            "{0}: {1} is {2}, which cannot be compared with '{3}'.",
        ),
    ),
}


class Finding(NamedTuple):
    """What one run showed about a choice."""

    verdict: ChoiceVerdict
    text: Text
    call: str | None = None
    expected: str | None = None
    actual: str | None = None
    error: PseudocodeError | None = None
    steps: int = 0

    @property
    def is_unfinished(self) -> bool:
        return self.error is not None and self.error.kind == "limit"

    @property
    def needs_more_steps(self) -> bool:
        remedies = self.error.remedies if self.error else ()
        return any(remedy.setting in ("max_steps", "max_depth") for remedy in remedies)


class ChoiceRunner:
    def __init__(self, question: ChoiceQuestion, watch: Callable[[], None]) -> None:
        self.question, self._watch = question, watch
        self.warnings: dict[Text, None] = {}
        self.met: dict[str, Token] = {}  # The open readings that any run met.
        self._readings: dict[object, Outcome] = {}
        self._rounded = stated_rounding(question.prose.text)

    def read(self, choice: Choice) -> Outcome:
        return self._reading(choice, call_only(""))

    def _reading(self, choice: Choice, condition: Condition) -> Outcome:
        """Parse the program with this choice. It is cached, because parsing is slow."""
        cells = choice.cells or {}
        fills = {label: cells[label] for label in cells if label in self.question.blanks}
        key = (*fills.items(), condition.values)
        if key not in self._readings:
            settings = condition.applied_to(self.question.settings)
            interpreter = Interpreter(settings=settings, fills=fills)
            self._readings[key] = interpreter.read(self.question.program)
        return self._readings[key]

    def run(
        self,
        choice: Choice,
        condition: Condition,
        steps: int,
        observer: SubjectObserver | None = None,
    ) -> Outcome:
        self._watch()
        read = self._reading(choice, condition)
        if read.error:
            return read
        outcome = Interpreter(
            settings=self.question.settings,
            limits=Limits(steps, min(steps, _DEEPEST)),
            observer=observer.observe if observer and observer.is_needed else None,
            write=observer.write if observer and observer.is_needed else None,
            watch=lambda _: self._watch(),
        ).run(self.question.program, condition.calls or None, read.reading)
        self.met = outcome.met | self.met
        if outcome.error is None:
            self.warnings |= dict.fromkeys(outcome.warnings)
        return outcome

    def check(self, choice: Choice, condition: Condition, steps: int) -> Finding:
        condition = condition.filled(choice.cells or {})
        base = self.question.settings.base
        try:
            observer = SubjectObserver(condition.subject, self.question.program)
            outcome = self.run(choice, condition, steps, observer)
            if outcome.error:
                return failure(condition, outcome)
            seen = observer.observed_value(outcome, 1 if base is None else base)
        except NotObservedError as unseen:
            return Finding("cannot-run", unseen.text)
        holds, shown = self._meets(condition, outcome, seen)
        verdict, form = _VERDICTS[holds]
        if condition.subject.kind in ("ends", "endless"):
            form = Text("{0} は終わり、結果は {2} です。", "{0} ends, and gives {2}.")
        text = form.fill(condition.action(), condition.subject.text(), shown, condition.expected)
        expected = condition.expected or None
        return Finding(verdict, text, _calls_text(condition), expected, shown, None, outcome.steps)

    def _meets(
        self, condition: Condition, outcome: Outcome, seen: object
    ) -> tuple[bool | None, str]:
        """Return whether the observed value is the expected one (None if unclear), and its text."""
        kind, expected = condition.subject.kind, condition.expected
        if kind in ("ends", "endless"):
            return kind == "ends", self.behaviour(outcome)
        returns_nothing = kind == "result" and seen is None
        if kind == "output" or (returns_nothing and outcome.output):
            lines = [str(line) for line in seen] if isinstance(seen, list) else outcome.output
            return is_output(expected, lines, self._rounded), _output_text(lines)
        if returns_nothing and len(changed := _changed_arguments(outcome)) == 1:
            seen = as_data(*changed.values())
        if kind in ("runs", "true", "false", "outputs"):
            expected = _count_as_digits(expected)
        return is_value(expected, seen, self._rounded), show(seen, _MOST_SHOWN)

    def behaviour(self, outcome: Outcome) -> str:
        """Describe what a caller can observe of a run: its value, its output and its changes."""
        parts = [show(outcome.value)] if outcome.value is not None else []
        parts += [_output_text(outcome.output, 10**7)] if outcome.output else []
        if not parts or type(outcome.value) is bool:  # A bool may only report success.
            # Other globals are working variables, and right choices may differ in them.
            results = {
                name: value
                for name, value in outcome.globals.items()
                if isinstance(value, list) or self.question.prose.mentions(name)
            }
            shown_globals = results if results or parts else outcome.globals
            variables = _changed_arguments(outcome) | shown_globals
            parts += [f"{name} = {show(value)}" for name, value in variables.items()]
        return "; ".join(parts) or "-"

    def compare(
        self, choice: Choice, call: Condition, reference: Outcome, reference_name: Text
    ) -> Finding:
        """Run a choice on `call`, and compare it with `reference`, a run that has finished."""
        outcome = self.run(choice, call, step_limit_for(reference.steps))
        wanted = self.behaviour(reference)
        shown = shorten(wanted, _MOST_SHOWN)
        form = Text("{}では {} になります。", "With {} the result is {}.")
        reference_text = form.fill(reference_name, shown)
        if outcome.error:
            finding = refute_if_too_long(failure(call, outcome), reference.steps)
            return finding._replace(text=sentences(finding.text, reference_text), expected=shown)
        actual = self.behaviour(outcome)
        are_numbers = is_number(outcome.value) and is_number(reference.value)
        agrees = actual == wanted or (are_numbers and is_value(wanted, as_data(outcome.value)))
        actual = shorten(actual, _MOST_SHOWN)
        form = Text("{} の結果は {} です。{}", "{} gives {}. {}")
        text = form.fill(call.action(), actual, reference_text)
        return Finding("fits" if agrees else "refuted", text, _calls_text(call), shown, actual)


def step_limit_for(steps: int) -> int:
    return min(_MOST_SLOWDOWN * max(steps, 10), Limits.steps)


def failure(condition: Condition, outcome: Outcome) -> Finding:
    """Describe a failed run. Only a run-time error refutes: text we cannot parse may be right."""
    error = outcome.error
    assert error is not None
    where = same("")
    if error.at and not error.at.source.name.startswith("<"):
        where = Text("（{} 行目）", " (line {})").fill(error.at.line)
    form = Text("{} は途中で止まります{}: {}", "{} stops{}: {}")
    text = error.text if error.status == 2 else form.fill(condition.action(), where, error.cause)
    verdict: ChoiceVerdict = "refuted" if error.status == 1 else "cannot-run"
    expected = condition.expected or None
    return Finding(verdict, text, _calls_text(condition), expected, None, error, outcome.steps)


def refute_if_too_long(finding: Finding, fitting_steps: int) -> Finding:
    """Refute an unfinished run once it has taken far more steps than a run that fits."""
    if finding.is_unfinished and not finding.needs_more_steps:
        return finding._replace(verdict="refuted")  # Its numbers or arrays grew without bound.
    if not finding.is_unfinished or finding.steps < _MOST_SLOWDOWN * max(fitting_steps, 1):
        return finding
    text = Text(
        "{} は、条件に合う実行（{:,} ステップ）の {:,} 倍続けても終わりません。",
        "{0} has not ended after {2:,} times the {1:,} steps of a run that fits.",
    )
    call = finding.call or Text("プログラム", "The program")
    return finding._replace(verdict="refuted", text=text.fill(call, fitting_steps, _MOST_SLOWDOWN))


def _calls_text(condition: Condition) -> str | None:
    return "; ".join(condition.calls) or None


def _changed_arguments(outcome: Outcome) -> dict[str, Value]:
    return outcome.calls[-1].changed if outcome.calls else {}


def _output_text(lines: list[str], most: int = _MOST_SHOWN) -> str:
    return shorten(", ".join(f'"{line}"' for line in lines), most) or '""'


def _count_as_digits(text: str) -> str:
    """Turn 実行されない into 0, and 2回実行される into 2."""
    text = re.sub(r"\s", "", folded(text))
    if re.fullmatch("(一度も|1回も)?実行されない", text):
        return "0"
    return re.sub("回(だけ)?(実行される)?$", "", text)
