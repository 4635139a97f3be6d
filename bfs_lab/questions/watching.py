"""Look at one thing in a run: its result, a variable, or what happens at a marked line."""

import re
from collections.abc import Callable

from ..pseudocode import Outcome, Source, Value, as_data
from ..text.language import Text
from .conditions import LAST, Subject
from .literals import folded


class UnseenError(Exception):
    """The run does not show the subject, so it says nothing about the choice."""

    def __init__(self, text: Text) -> None:
        self.text = text


class Watcher:
    """An observer for one run. `seen` then gives the subject, as JSON would have it."""

    def __init__(self, subject: Subject, program: Source) -> None:
        self.subject, self._program = subject, program
        self.is_needed = bool(subject.line or subject.name)
        self._line = self._marked_line() if subject.line else None
        self._printed: list[str] = []  # since the last line ran
        self._events: list[object] = []

    def write(self, line: str) -> None:
        self._printed.append(line)

    def observe(self, line: int, result: object, variables: Callable[[], dict[str, Value]]) -> None:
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

    def seen(self, outcome: Outcome, base: int) -> object:
        value = self._whole(outcome)
        for number in self.subject.elements:
            if not isinstance(value, list) or not 0 <= number - base < len(value):
                return None
            value = value[number - base]
        return len(value) if self.subject.size and isinstance(value, list | str) else value

    def _whole(self, outcome: Outcome) -> object:
        subject, events = self.subject, self._events
        match subject.kind:
            case "runs":
                return len(events)
            case "true" | "false":
                return events.count(subject.kind == "true")
            case "outputs":
                return len(outcome.output)
            case "output" if subject.line:
                return _nth(events, subject.nth) or []
            case "output" if subject.nth:
                return [each for each in [_nth([*outcome.output], subject.nth)] if each is not None]
            case "output":
                return outcome.output
            case "variable" if not subject.line and subject.name in outcome.globals:
                return as_data(outcome.globals[subject.name])
            case "variable" | "history" if not events:
                cause = Text(
                    "実行中に {} の値を確かめられませんでした。", "The run never showed {}."
                )
                raise UnseenError(cause.fill(subject.name))
            case "variable":
                return _nth(events, subject.nth)
            case "history":
                return events
        return as_data(outcome.value)

    def _marked_line(self) -> int:
        program, mark = self._program, self.subject.line
        texts = folded(program.text).split("\n")
        words = {
            n: set(re.findall(r"[A-Za-z0-9]+|[^\W_の行]", folded(own)))
            for n, own in program.comments.items()
        }
        lines = [n for n, own in words.items() if own == {mark}]
        lines = lines or [n for n, number in program.figure_numbers.items() if str(number) == mark]
        if len(lines) != 1:
            raise UnseenError(
                Text("{} の行が見つかりません。", "There is no single line {}.").fill(mark)
            )
        above, code = (
            re.split(r"/[*/]|◀", each)[0].strip() for each in ["", *texts][lines[0] - 1 :][:2]
        )
        code = re.sub(r"^\(?[0-9]+[:.)]?\s*", "", code)
        # Papers count a loop's own line in more than one way, and a trace counts no other of these.
        uncounted = "else$|end|do$|[○〇◯]|$" + ("|for|while" if self.subject.kind == "runs" else "")
        is_wrapped = above.count("(") > above.count(")") or above.endswith(
            ("←", ",", "+", "-", "を", "に")
        )
        if re.match(uncounted, code) or is_wrapped or code.count("(") != code.count(")"):
            cause = Text(
                "{} の行は、数え方が一通りに決まりません。",
                "Line {} can be counted in more than one way.",
            )
            raise UnseenError(cause.fill(mark))
        return program.number_of(lines[0])


def _nth(events: list[object], nth: int | None) -> object:
    place = len(events) if nth in (None, LAST) else nth
    return events[place - 1] if place and place <= len(events) else None
