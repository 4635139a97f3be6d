"""Record the steps of a running program, whether it is pseudocode or a literal translation."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..text.language import Text, sentences
from .notes import outcome_note, unchanged_note
from .python_observer import StopWatching
from .steps import NO_NOTE, Scene, Step, Trace, TracedCall
from .variables import format_value

Variables = Mapping[str, Any]
WatchSteps = Callable[[int], None]
"""Is called regularly with the number of steps so far. It may raise an error to stop the run."""

_NO_SCENE = Scene()


class View:
    """Decides what a step shows. An exercise overrides these methods to draw its search."""

    def follow(self, code: str, outcome: Any, variables: Variables) -> tuple[Scene, Text] | None:
        """Return the scene and a note after this line of code ran, or None to record no step."""
        return _NO_SCENE, NO_NOTE

    def format_variables(self, line: int, variables: Variables) -> dict[str, str]:
        return {name: format_value(value) for name, value in variables.items()}


@dataclass
class _Frame:
    """One call that has not returned yet."""

    call: int = -1  # its index in Trace.calls
    values: dict[str, str] = field(default_factory=dict)  # its variables at its latest step
    returned_from: str = ""  # a call that has ended since that step


class Tracer:
    """Adds steps to a Trace until it has `max_steps` of them."""

    def __init__(
        self,
        trace: Trace,
        max_steps: int,
        view: View | None = None,
        watch: WatchSteps | None = None,
    ) -> None:
        self.trace = trace
        self._max_steps, self._view, self._watch = max_steps, view or View(), watch
        self.global_names: Collection[str] = ()
        self._stack = [_Frame()]
        self._previous = self._stack[0]  # the frame that made the latest step
        self._shown: dict[str, str] = {}  # every variable as the reader sees it now
        self._output = ""  # what has been printed since the latest step

    def step(self, line: int, outcome: Any, variables: Variables, note: Text = NO_NOTE) -> None:
        """Record that a line has run. If the trace is full, mark it as cut instead."""
        code, frame = self.trace.code.get(line, ""), self._stack[-1]
        if (followed := self._view.follow(code, outcome, variables)) is None:
            return
        if len(self.trace.steps) >= self._max_steps:
            self.trace.cut_at = self.trace.cut_at or line
            return
        scene, view_note = followed
        if not note.ja:
            note = view_note if view_note.ja else outcome_note(code, outcome)
        if frame.returned_from and not note.ja:
            note = Text("{} から戻る", "back from {}").fill(frame.returned_from)
        if not frame.values:  # Show a parameter even if the caller has the same name and value.
            for name in variables.keys() - self.global_names:
                self._shown.pop(name, None)
        self._add(line, self._view.format_variables(line, variables), note, scene)
        frame.returned_from = ""

    def observe_python(self, line: int, outcome: Any, variables: Variables) -> None:
        """Record a step of a literal translation, and stop it when the trace is full."""
        self.step(line, outcome, variables)
        if self.trace.cut_at is not None:
            raise StopWatching

    def write(self, text: str) -> None:
        """Keep printed text for the next step."""
        if self.trace.cut_at is None:
            self._output += text

    def enter(self, call: str) -> None:
        self.trace.calls.append(TracedCall(call, self._stack[-1].call, len(self._stack)))
        self._stack.append(_Frame(len(self.trace.calls) - 1))

    def leave(self) -> None:
        ended = self._stack.pop()
        self._stack[-1].returned_from = self.trace.calls[ended.call].text

    def fail(self, line: int, cause: Text, variables: Variables | None = None) -> None:
        """Record an error as one more step, even if that makes `max_steps` + 1 of them."""
        trace, values = self.trace, self._stack[-1].values
        where = Text("{} 行目でエラーになりました。", "It failed at line {}.").fill(line)
        trace.failure = sentences(where, cause)
        if trace.cut_at is None:
            if variables is not None:
                values = self._view.format_variables(line, variables)
            self._add(line, values, cause, trace.steps[-1].scene if trace.steps else _NO_SCENE)

    def _add(self, line: int, values: dict[str, str], note: Text, scene: Scene) -> None:
        steps, frame, shown = self.trace.steps, self._stack[-1], self._shown
        # An empty text hides a variable that is now undefined or belongs to another procedure.
        visible = values | {name: "" for name in self._previous.values if name not in values}
        changes = {name: value for name, value in visible.items() if shown.get(name, "") != value}
        shown.update(changes)
        restored: tuple[str, ...] = ()
        if frame is not self._previous:
            restored = tuple(name for name in changes if frame.values.get(name) == changes[name])
        has_new_value = any(value and name not in restored for name, value in changes.items())
        if not (note.ja or self._output or has_new_value):
            lost = [name for name in changes if frame is self._previous]
            note = unchanged_note(self.trace.code.get(line, ""), visible, lost)
        steps.append(Step(line, changes, note, scene, self._output, frame.call, restored))
        frame.values, self._previous, self._output = values, frame, ""
        if self._watch and len(steps) % 500 == 0:
            self._watch(len(steps))
