"""Record what some lines of a run do, and look at the variables at one moment of it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from ..pseudocode import CallResult, Outcome, PseudocodeError, Value
from ..pseudocode.paste.source import Token
from ..pseudocode.prepared import PreparedProgram
from ..pseudocode.runtime.linker import Scope
from ..pseudocode.syntax import tree
from ..pseudocode.syntax.tree import walk
from .inputs.model import Input
from .runs import brief, shape_of
from .search import Search

_MOST_EVENTS = 3_000
Seen = TypeVar("Seen")


class Event(NamedTuple):
    """A line that has run, or a call that it has begun."""

    line: int
    effect: list[object]  # Two runs are in the same state after it if this is the same.
    moment: int  # Counts all that the run has reported, on any line.
    before: int  # The last moment in the same call, at which this line had not begun.
    call: str = ""


class Moment(NamedTuple):
    outcome: Value  # The value of a condition or of a return.
    variables: dict[str, Value]
    printed: str


class _StopError(Exception):
    """The run has reached the moment that was asked for."""


class Recording:
    """Runs one input with some answers, as often as it is asked about."""

    def __init__(
        self, search: Search, answers: Mapping[str, str], given: Input, steps: int
    ) -> None:
        self._runner = search.runner_for(answers, self)
        self.program: PreparedProgram = self._runner.program
        self._given, self._steps = given, steps

    def events(
        self, lines: Collection[int], with_calls: bool = False
    ) -> tuple[list[Event], Outcome]:
        """Return the events on these lines, and the run's outcome with its results described."""
        self._start(lines, with_calls, -1)
        outcome = self._runner.run(self._given, self._steps, describes=True)
        self.last_moment = self._latest[-1]
        return self._events, outcome

    def lines_run(self) -> set[int]:
        self.events(())
        return self._lines_run

    def at(self, moment: int, look: Callable[[Moment], Seen]) -> Seen | None:
        """Run again as far as a moment. `look` may evaluate expressions, even ones with effects."""
        seen: list[Seen] = []
        self._start((), False, moment)
        self._look: Callable[[Moment], object] = lambda now: seen.append(look(now))
        with suppress(_StopError):
            self._runner.run(self._given, self._steps)
        return seen[0] if seen else None

    def shown_at(self, moment: int) -> dict[str, str]:
        """Write the value of each variable in scope. One that has no value gets an empty text."""

        def shown(now: Moment) -> dict[str, str]:
            variables = now.variables.items()
            return {name: "" if value is None else brief(value, 60) for name, value in variables}

        return self.at(moment, shown) or {}

    def value_at(self, moment: int, text: str) -> list[Value]:
        """Return a list of the expression's value, which is empty if it has none or has two."""

        def evaluate(now: Moment) -> list[Value]:
            self.program.machine.readings.met.clear()
            with suppress(PseudocodeError):
                value = self.program.evaluate(text, now.variables)
                if value is not None and not self.program.machine.readings.met:
                    return [frozen(value)]
            return []

        return self.at(moment, evaluate) or []

    def _start(self, lines: Collection[int], with_calls: bool, stop: int) -> None:
        self._lines, self._with_calls, self._stop = lines, with_calls, stop
        self._events: list[Event] = []
        self._lines_run: set[int] = set()
        self._moment, self._latest, self._printed = 0, [0], ""

    def _next_moment(self, outcome: Value, scope: Scope) -> None:
        self._moment += 1
        self._latest[-1] = self._moment
        if self._moment == self._stop:
            self._stop = -1
            self._look(Moment(outcome, scope(), self._printed))
            raise _StopError
        self._printed = ""

    def __call__(self, line: int, outcome: object, scope: Scope) -> None:
        self._lines_run.add(line)
        if line in self._lines and len(self._events) < _MOST_EVENTS:
            effect = [self._printed, *shape_of([outcome, *scope().values()])]
            self._events.append(Event(line, effect, self._moment + 1, self._latest[-1]))
        self._next_moment(outcome, scope)

    def enter(
        self, name: str, arguments: list[Value], site: Token | None, header: Token, scope: Scope
    ) -> None:
        source = self.program.linked.source
        line = source.number_of(site.line) if site and site.source.host is source else None
        if line and self._with_calls and line in self._lines and len(self._events) < _MOST_EVENTS:
            call = f"{name}({', '.join(brief(argument, 60) for argument in arguments)})"
            effect = [name, *shape_of(arguments)]
            self._events.append(Event(line, effect, self._moment + 1, self._latest[-1], call))
        self._latest.append(0)
        self._next_moment(None, scope)

    def leave(self) -> None:
        self._latest.pop()

    def on_output(self, text: str) -> None:
        self._printed += text


def frozen(value: Value) -> Value:
    return CallResult("", value, {}).snapshot().value


def lines_with_blanks(
    program: PreparedProgram, labels: Collection[str]
) -> dict[int, list[tree.Expression]]:
    """Map each line that reports the effect of one of these blanks to its expressions."""
    names, source = {f"【{label}】" for label in labels}, program.linked.source
    found: dict[int, list[tree.Expression]] = {}
    for at, expressions in _heads(program.reading.program):
        tokens = [at, *(node.at for node in walk(expressions) if isinstance(node, tree.Expression))]
        if any(token.source.name in names for token in tokens):
            for token in tokens:
                if token.source.host is source:
                    found[source.number_of(token.line)] = expressions
    return found


def _heads(program: tree.Program) -> Iterator[tuple[Token, list[tree.Expression]]]:
    """Yield each statement's own expressions, without those of the statements inside it."""
    for node in walk(program.routines):
        if isinstance(node, tree.If):
            yield from ((at, [test]) for at, test, _ in node.branches)
        elif isinstance(node, tree.Statement):
            own = [part for part in vars(node).values() if isinstance(part, tree.Expression)]
            yield getattr(node, "test_at", node.at), own
