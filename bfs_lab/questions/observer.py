"""Observe one thing in a run: its result, a variable, or what happens at a marked line."""

import re
from collections.abc import Callable, Sequence

from ..pseudocode import Outcome, Source, Value, as_data, show
from ..text.language import Text
from .conditions import LAST, Subject
from .counting import Counting, RunLog
from .literals import folded

_COUNTS = ("calls", "rounds", "tests", "comparisons", "swaps")


class NotObservedError(Exception):
    """The run does not show the subject, so it says nothing about the choice."""

    def __init__(self, text: Text) -> None:
        self.text = text


class SubjectObserver:
    """Follows one run. Afterwards, `observed_value` returns the subject's value as JSON data."""

    def __init__(self, subject: Subject, program: Source) -> None:
        self.subject, self._program = subject, program
        self._log = None
        if subject.moment or subject.kind in _COUNTS:
            self._log = RunLog(keeps_states=bool(subject.moment) or subject.kind == "swaps")
        self.observe = self._log or self._follow
        self.is_needed = bool(subject.line or subject.name or self._log)
        self._line = self._marked_line() if subject.line else None
        self._printed: list[str] = []  # The output since the previous line ran.
        self._events: list[object] = []

    def write(self, line: str) -> None:
        self._printed.append(line)

    def _follow(self, line: int, result: object, variables: Callable[[], dict[str, Value]]) -> None:
        printed, self._printed = self._printed, []
        kind, events = self.subject.kind, self._events
        if self._line not in (None, line):
            return
        if not self.subject.name:
            events.append(printed if kind == "output" else result)
        elif self.subject.name in (known := variables()):
            value = as_data(known[self.subject.name])
            if kind == "history":
                events += [value] if value is not None and events[-1:] != [value] else []
            else:
                events[len(events) if self._line else 0 :] = [value]

    def observed_value(self, outcome: Outcome, base: int) -> object:
        value = self._whole_value(outcome)
        for number in self.subject.elements:
            if not isinstance(value, list) or not 0 <= number - base < len(value):
                return None
            value = value[number - base]
        return len(value) if self.subject.size and isinstance(value, list | str) else value

    def _whole_value(self, outcome: Outcome) -> object:
        subject, events = self.subject, self._events
        if self._log and outcome.reading:
            counting = Counting(self._log, outcome.reading.program, self._program)
            return _only_result(subject, counting.results(subject))
        match subject.kind:
            case "runs":
                return len(events)
            case "true" | "false":
                return events.count(subject.kind == "true")
            case "outputs":
                return len(outcome.output)
            case "output" if subject.line:
                return _event_number(events, subject.ordinal) or []
            case "output" if subject.ordinal:
                printed = _event_number([*outcome.output], subject.ordinal)
                return [] if printed is None else [printed]
            case "output":
                return outcome.output
            case "variable" if not subject.line and subject.name in outcome.globals:
                return as_data(outcome.globals[subject.name])
            case "variable" | "history" if not events:
                cause = Text(
                    "実行中に {} の値を確かめられませんでした。",
                    "The value of {} could not be observed during the run.",
                )
                raise NotObservedError(cause.fill(subject.name))
            case "variable":
                return _event_number(events, subject.ordinal)
            case "history":
                return events
        return as_data(outcome.value)

    def _marked_line(self) -> int:
        program, mark = self._program, self.subject.line
        texts = folded(program.text).split("\n")
        words = {
            n: set(re.findall(r"[A-Za-z0-9]+|[^\W_の行]", folded(comment)))
            for n, comment in program.comments.items()
        }
        lines = [n for n in words if words[n] == {mark}]
        lines = lines or [n for n, number in program.figure_numbers.items() if str(number) == mark]
        if not lines and len(mark) > 2:
            bare = (re.sub(r"\s|/[*/].*", "", text) for text in texts)
            lines = [n for n, text in enumerate(bare, 1) if text == re.sub(r"\s", "", mark)]
        if len(lines) != 1:
            cause = Text(
                "{} の行が見つかりません。", "Could not find exactly one line that is marked {}."
            )
            raise NotObservedError(cause.fill(mark))
        above, code = (
            re.split(r"/[*/]|◀", text)[0].strip() for text in ["", *texts][lines[0] - 1 :][:2]
        )
        code = re.sub(r"^\(?[0-9]+[:.)]?\s*", "", code)
        # Papers count a loop's first line in different ways, and a run never reports the others.
        uncounted = "else$|end|do$|[○〇◯]|$" + ("|for|while" if self.subject.kind == "runs" else "")
        is_open = above.count("(") > above.count(")")
        is_wrapped = is_open or above.endswith(("←", ",", "+", "-", "を", "に"))
        if re.match(uncounted, code) or is_wrapped or code.count("(") != code.count(")"):
            cause = Text(
                "{} の行は、数え方が一通りに決まりません。",
                "Line {} can be counted in more than one way.",
            )
            raise NotObservedError(cause.fill(mark))
        return program.number_of(lines[0])


def _only_result(subject: Subject, results: Sequence[object]) -> object:
    if len(results) == 1:
        return results[0]
    cause = Text(
        "{0}は、このプログラムでは一通りに決められません。",
        "In this program there is no single way to find {0}.",
    )
    if results:
        cause = Text(
            "{0}は、数え方によって {1} のどれにもなります。",
            "Depending on how one counts, {0} is any of {1}.",
        )
    raise NotObservedError(cause.fill(subject.text(), ", ".join(map(show, results))))


def _event_number(events: list[object], ordinal: int | None) -> object:
    place = len(events) if ordinal in (None, LAST) else ordinal
    return events[place - 1] if place and place <= len(events) else None
