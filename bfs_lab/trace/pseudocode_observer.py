"""Pass what the pseudocode interpreter does on to a Tracer."""

import re
from collections import Counter

from ..pseudocode.outcome import Outcome
from ..pseudocode.paste.source import Source, Token
from ..pseudocode.runtime.call_results import RETURNED
from ..pseudocode.runtime.formatting import show
from ..pseudocode.runtime.linker import Scope
from ..pseudocode.runtime.values import Value
from ..text.language import Text
from .instances import Instances
from .steps import NO_NOTE, Trace
from .tracer import Tracer
from .variables import format_value

_CALLERS_DRAWN = 4  # The outermost calls hold the whole of a tree that a recursion walks.


class PseudocodeObserver:
    """Also counts how often each line runs, and goes on counting after the trace is full."""

    def __init__(self, source: Source, tracer: Tracer) -> None:
        self.line_counts: Counter[int] = Counter()
        self._source, self._tracer, self._trace = source, tracer, tracer.trace
        self._scopes: list[Scope] = [dict]  # one for each call that has not returned
        self._instances = Instances()

    def __call__(self, line: int, outcome: object, variables: Scope) -> None:
        self.line_counts[line] += 1
        if self._trace.cut_at is None:
            self._scopes[-1] = variables
            self._step(line, outcome)

    def enter(
        self, name: str, arguments: list[Value], site: Token | None, header: Token, scope: Scope
    ) -> None:
        if self._trace.cut_at is not None:
            return
        call = f"{name}({', '.join(map(_argument_text, arguments))})"
        line = self._line_of(site)
        if line is not None:
            self._step(line, None, Text("{} を呼び出す", "calls {}").fill(call))
        self._tracer.global_names = {*self._scopes[0]()}
        self._tracer.enter(call)
        self._scopes.append(scope)
        if line is not None:
            begins = Text("{} が始まる", "{} begins").fill(call)
            self._step(self._source.number_of(header.line), None, begins)

    def leave(self) -> None:
        if self._trace.cut_at is None:
            self._scopes.pop()
            self._tracer.leave()

    def on_output(self, text: str) -> None:
        self._tracer.write(text)

    def finish(self, outcome: Outcome) -> Trace | None:
        """Add the result to the trace. Return None if an error kept the program from starting."""
        trace, error = self._trace, outcome.error
        if error and not (self.line_counts or outcome.steps):
            return None
        trace.code, trace.base = self._source.listing(), outcome.base
        if error:
            trace.is_endless = error.kind == "limit"  # A longer trace would not help.
            if (line := self._line_of(error.at)) is None:
                trace.failure = error.cause
            else:
                self._tracer.fail(line, error.cause, self._defined_variables())
        elif outcome.value is not None:
            trace.result = RETURNED.fill(format_value(outcome.value))
        elif outcome.output and trace.picture == "none":  # A search's view sets its own result.
            printed = Text("出力は全部で {:,} 行です。", "It printed {:,} line(s).")
            trace.result = printed.fill(len(outcome.output))
        return trace

    def _line_of(self, token: Token | None) -> int | None:
        """Return the token's line, or None if the token is not part of the traced program."""
        is_ours = token is not None and token.source.host is self._source
        return self._source.number_of(token.line) if token and is_ours else None

    def _step(self, line: int, outcome: object, note: Text = NO_NOTE) -> None:
        # The listing is not ready before the run, because the lexer finds the printed line numbers.
        self._trace.code = self._trace.code or self._source.listing()
        variables, trace = self._defined_variables(), self._trace
        self._tracer.step(line, outcome, variables, note)
        if trace.picture == "none" and trace.cut_at is None:
            callers = (
                value for scope in self._scopes[:-1][:_CALLERS_DRAWN] for value in scope().values()
            )
            if picture := self._instances.picture(variables, callers):
                trace.instances[len(trace.steps) - 1] = picture

    def _defined_variables(self) -> dict[str, Value]:
        return {name: value for name, value in self._scopes[-1]().items() if value is not None}


def _argument_text(value: Value) -> str:
    """Name an instance by its first member, as in Node{key: 4, …}."""
    return re.sub(r"^(\w+\{\w+: [^,{}]*),.*", r"\1, …}", show(value, 40))
