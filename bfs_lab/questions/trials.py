"""Run one choice against one condition, or beside a reference, and say what was seen."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from ..pseudocode import Interpreter, Limits, Outcome, PseudocodeError, Value, as_data, show
from ..text.language import Text, same
from ..text.safe import shorten
from .conditions import Condition, Subject
from .literals import folded, is_output, is_value, stated_rounding
from .question import Choice, Question
from .watching import UnseenError, Watcher

Verdict = Literal["fits", "refuted", "cannot-run"]

PATIENCE = 1000  # a run this many times as long as a fitting one is refuted
_DEEPEST = 50_000
_SHOWN = 200
_SAID: dict[bool | None, tuple[Verdict, Text]] = {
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
    verdict: Verdict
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
    def wants_more_steps(self) -> bool:
        remedies = self.error.remedies if self.error else ()
        return any(each.setting in ("max_steps", "max_depth") for each in remedies)


class Trials:
    def __init__(self, question: Question, watch: Callable[[], None]) -> None:
        self.question, self._watch = question, watch
        self.warnings: dict[Text, None] = {}
        self._readings: dict[object, Outcome] = {}
        self._rounded = stated_rounding(question.prose.text)

    def read(self, choice: Choice) -> Outcome:
        return self._reading(choice, plain_call(""))

    def _reading(self, choice: Choice, condition: Condition) -> Outcome:
        """Kept, because reading takes longer than most runs."""
        fills = self._fills(choice)
        key = (*fills.items(), condition.values)
        if key not in self._readings:
            interpreter = Interpreter(condition.applied_to(self.question.settings), fills=fills)
            self._readings[key] = interpreter.read(self.question.program)
        return self._readings[key]

    def run(
        self, choice: Choice, condition: Condition, steps: int, watcher: Watcher | None = None
    ) -> Outcome:
        self._watch()
        read = self._reading(choice, condition)
        if read.error:
            return read
        outcome = Interpreter(
            self.question.settings,
            limits=Limits(steps, min(steps, _DEEPEST)),
            observer=watcher.observe if watcher and watcher.is_needed else None,
            write=watcher.write if watcher and watcher.is_needed else None,
            watch=lambda _: self._watch(),
        ).run(self.question.program, condition.calls or None, read.reading)
        if outcome.error is None:
            self.warnings |= dict.fromkeys(outcome.warnings)
        return outcome

    def check(self, choice: Choice, condition: Condition, steps: int) -> Finding:
        condition = condition.filled(choice.cells or {})
        base = self.question.settings.base
        try:
            watcher = Watcher(condition.subject, self.question.program)
            outcome = self.run(choice, condition, steps, watcher)
            if outcome.error:
                return failure(condition, outcome)
            seen = watcher.seen(outcome, 1 if base is None else base)
        except UnseenError as unseen:
            return Finding("cannot-run", unseen.text)
        holds, shown = self._holds(condition, outcome, seen)
        verdict, form = _SAID[holds]
        if condition.subject.kind in ("ends", "endless"):
            form = Text("{0} は終わり、結果は {2} です。", "{0} ends, and gives {2}.")
        text = form.fill(condition.action(), condition.subject.text(), shown, condition.expected)
        expected = condition.expected or None
        return Finding(verdict, text, _called(condition), expected, shown, None, outcome.steps)

    def _holds(
        self, condition: Condition, outcome: Outcome, seen: object
    ) -> tuple[bool | None, str]:
        """Whether what was seen is what was expected, if that can be told, and how it reads."""
        kind, expected = condition.subject.kind, condition.expected
        if kind in ("ends", "endless"):
            return kind == "ends", self.behaviour(outcome)
        returns_nothing = kind == "result" and seen is None
        if kind == "output" or (returns_nothing and outcome.output):
            lines = [str(each) for each in seen] if isinstance(seen, list) else outcome.output
            return is_output(expected, lines, self._rounded), _printed(lines)
        if returns_nothing and len(changed := _changed(outcome)) == 1:
            seen = as_data(*changed.values())
        if kind in ("runs", "true", "false", "outputs"):
            expected = _count(expected)
        return is_value(expected, seen, self._rounded), show(seen, _SHOWN)

    def behaviour(self, outcome: Outcome) -> str:
        """All that a caller can see of a run."""
        parts = [show(outcome.value)] if outcome.value is not None else []
        parts += [_printed(outcome.output, 10**7)] if outcome.output else []
        if not parts or type(outcome.value) is bool:  # which may only tell whether it was done
            # The others are working variables, in which right choices may differ too.
            results = {
                name: value
                for name, value in outcome.globals.items()
                if isinstance(value, list) or self.question.prose.mentions(name)
            }
            variables = _changed(outcome) | (results if results or parts else outcome.globals)
            parts += [f"{name} = {show(value)}" for name, value in variables.items()]
        return "; ".join(parts) or "-"

    def compare(self, choice: Choice, call: Condition, reference: Outcome, whose: Text) -> Finding:
        """`reference` is a run that came to its end, and `whose` says of what."""
        outcome = self.run(choice, call, patience_for(reference.steps))
        wanted = self.behaviour(reference)
        shown = shorten(wanted, _SHOWN)
        theirs = Text("{}では {} になります。", "With {} it is {}.").fill(whose, shown)
        if outcome.error:
            finding = outlasting(failure(call, outcome), reference.steps)
            return finding._replace(
                text=Text("{}{}", "{} {}").fill(finding.text, theirs), expected=shown
            )
        actual = self.behaviour(outcome)
        agrees = actual == wanted or (
            _is_number(outcome.value)
            and _is_number(reference.value)
            and bool(is_value(wanted, as_data(outcome.value)))
        )
        text = Text("{} の結果は {} です。{}", "{} gives {}. {}").fill(
            call.action(), shorten(actual, _SHOWN), theirs
        )
        return Finding(
            "fits" if agrees else "refuted", text, _called(call), shown, shorten(actual, _SHOWN)
        )

    def _fills(self, choice: Choice) -> dict[str, str]:
        return {
            label: text
            for label, text in (choice.cells or {}).items()
            if label in self.question.blanks
        }


def plain_call(call: str) -> Condition:
    return Condition((call,) if call else (), Subject("ends"))


def patience_for(steps: int) -> int:
    return min(PATIENCE * max(steps, 10), Limits.steps)


def failure(condition: Condition, outcome: Outcome) -> Finding:
    """Only a fault while running refutes. Text that we cannot read may be right."""
    error = outcome.error
    assert error is not None
    where = (
        Text("（{} 行目）", " (line {})").fill(error.at.line)
        if error.at and error.at.source.name[:1] != "<"
        else same("")
    )
    text = Text("{} は途中で止まります{}: {}", "{} stops{}: {}").fill(
        condition.action(), where, error.cause
    )
    verdict: Verdict = "refuted" if error.status == 1 else "cannot-run"
    return Finding(
        verdict,
        error.text if error.status == 2 else text,
        _called(condition),
        condition.expected or None,
        None,
        error,
        outcome.steps,
    )


def outlasting(finding: Finding, fitting_steps: int) -> Finding:
    """An unfinished run is refuted once it has taken PATIENCE times the steps of a fitting one."""
    if finding.is_unfinished and not finding.wants_more_steps:
        return finding._replace(verdict="refuted")  # its numbers or arrays grew without bound
    if not finding.is_unfinished or finding.steps < PATIENCE * max(fitting_steps, 1):
        return finding
    text = Text(
        "{} は、条件に合う実行（{:,} ステップ）の {:,} 倍続けても終わりません。",
        "{0} has not ended after {2:,} times the {1:,} steps of a run that fits.",
    )
    return finding._replace(
        verdict="refuted",
        text=text.fill(finding.call or Text("プログラム", "The program"), fitting_steps, PATIENCE),
    )


def _called(condition: Condition) -> str | None:
    return "; ".join(condition.calls) or None


def _changed(outcome: Outcome) -> dict[str, Value]:
    return outcome.calls[-1].changed if outcome.calls else {}


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _printed(lines: list[str], most: int = _SHOWN) -> str:
    return shorten(", ".join(f'"{line}"' for line in lines), most) or '""'


def _count(text: str) -> str:
    """From 実行されない or 2回実行される."""
    text = re.sub(r"\s", "", folded(text))
    if re.fullmatch("(一度も|1回も)?実行されない", text):
        return "0"
    return re.sub("回(だけ)?(実行される)?$", "", text)
