"""Trace a pseudocode program as the interpreter runs it."""

from collections import Counter
from dataclasses import dataclass, field

from ..exercises.ap_r7_q3.tracing.search_watcher import SearchWatcher
from ..pseudocode.interpreter import Outcome
from ..pseudocode.paste.source import Source, Token
from ..pseudocode.runtime.call_results import RETURNED
from ..pseudocode.runtime.formatting import show
from ..pseudocode.runtime.linker import Scope
from ..pseudocode.runtime.values import Value
from ..text.language import Text, same
from .steps import NO_NOTE, Scene, Trace, outcome_note
from .variables import shown, shown_values

_CALLS, _BEGINS = Text("{} を呼び出す", "calls {}"), Text("{} が始まる", "{} begins")
_BACK = Text("{} から戻る", "back from {}")
_NO_SCENE = Scene()


@dataclass
class _Activation:
    scope: Scope = dict
    values: dict[str, str] = field(default_factory=dict)  # at its latest step
    back_from: str = ""  # a call that has ended since


class ProgramTracer:
    """An observer for the interpreter. It counts every line's runs, also after the trace is full."""

    def __init__(self, source: Source, most_steps: int, is_exam: bool) -> None:
        self.trace = Trace(same(source.name), "tiles" if is_exam else "none", {}, most_steps)
        self.counts: Counter[int] = Counter()
        self._source = source
        self._watcher = SearchWatcher(self.trace) if is_exam else None
        self._stack = [_Activation()]
        self._latest = self._stack[0]  # the one that took the latest step

    def __call__(self, line: int, outcome: object, variables: Scope) -> None:
        self.counts[line] += 1
        if self.trace.cut_at is None:
            self._stack[-1].scope = variables
            self._step(line, outcome)

    def enter(
        self, name: str, arguments: list[Value], site: Token | None, header: Token, scope: Scope
    ) -> None:
        if self.trace.cut_at is not None:
            return
        call = f"{name}({', '.join(show(each, 40) for each in arguments)})"
        line = self._line_of(site)
        if line is not None:
            self._step(line, None, _CALLS.fill(call))
        self.trace.enter(call)
        self._stack.append(_Activation(scope))
        if line is not None:
            self._step(self._source.number_of(header.line), None, _BEGINS.fill(call))

    def leave(self) -> None:
        if self.trace.cut_at is None:
            self._stack.pop()
            self._stack[-1].back_from = self.trace.calls[self.trace.call].text
            self.trace.leave()

    def overhear(self, text: str) -> None:
        self.trace.write(text)

    def finish(self, outcome: Outcome) -> Trace:
        trace, error = self.trace, outcome.error
        trace.code, trace.base = self._source.listing(), outcome.base
        if error:
            trace.is_endless = error.kind == "limit"  # more steps of the trace would not help
            line = self._line_of(error.at)
            if line is None:
                trace.failure = error.cause
            else:
                earlier = self._earlier()
                values = {} if trace.cut_at else self._values(self._defined())
                trace.fail(line, error.cause, values, earlier)
        elif outcome.value is not None:
            trace.result = RETURNED.fill(shown(outcome.value))
        elif not self._watcher and outcome.output:
            text = Text("出力は全部で {:,} 行です。", "It printed {:,} line(s).")
            trace.result = text.fill(len(outcome.output))
        return trace

    def _line_of(self, token: Token | None) -> int | None:
        is_own = token is not None and token.source.host is self._source
        return self._source.number_of(token.line) if token and is_own else None

    def _step(self, line: int, outcome: object, note: Text = NO_NOTE) -> None:
        trace, running = self.trace, self._stack[-1]
        # Only now, because the lexer has to find the figure's numbers first.
        trace.code = trace.code or self._source.listing()
        code, defined = trace.code.get(line, ""), self._defined()
        scene = self._watcher.scene(code, outcome, defined) if self._watcher else _NO_SCENE
        if not note.ja and self._watcher:
            note = self._watcher.note
        if not note.ja:
            note = outcome_note(code, outcome, shown)
        if running.back_from and not note.ja:
            note = _BACK.fill(running.back_from)
        earlier, is_first = self._earlier(), not running.values
        if is_first:  # a parameter is news even if the caller has the same name and value
            trace.forget(defined)
        trace.add(line, self._values(defined), note, scene, earlier)
        running.back_from = ""

    def _earlier(self) -> dict[str, str] | None:
        running = self._stack[-1]
        return None if running is self._latest else running.values

    def _defined(self) -> dict[str, Value]:
        return {name: value for name, value in self._stack[-1].scope().items() if value is not None}

    def _values(self, defined: dict[str, Value]) -> dict[str, str]:
        """An empty text takes a variable off the page: it is 未定義, or another procedure's."""
        running, gone = self._stack[-1], dict.fromkeys(self._latest.values, "")
        running.values = (
            shown_values(defined)
            if self._watcher
            else {name: shown(value) for name, value in defined.items()}
        )
        self._latest = running
        return gone | running.values
