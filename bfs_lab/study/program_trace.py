"""Trace a pseudocode program as the interpreter runs it."""

from collections import Counter
from collections.abc import Callable

from ..pseudocode.source import Source
from ..pseudocode.values import Value, show
from ..text.language import same
from .exam_trace import SearchWatcher, shown_values
from .trace import Scene, Trace, outcome_note


class ProgramTracer:
    """An observer for the interpreter. It counts every line's runs, also after the trace is full."""

    def __init__(self, source: Source, most_steps: int, is_exam: bool) -> None:
        self.trace = Trace(same(source.name), "tiles" if is_exam else "none", {}, most_steps)
        self.counts: Counter[int] = Counter()
        self._source = source
        self._watcher = SearchWatcher(self.trace) if is_exam else None
        self._in_scope: dict[str, str] = {}

    def __call__(
        self, line: int, outcome: object, variables: Callable[[], dict[str, Value]]
    ) -> None:
        self.counts[line] += 1
        if self.trace.cut_at is not None:
            return
        # Only now, because the lexer has to find the figure's numbers first.
        self.trace.code = self.trace.code or self._source.listing()
        code = self.trace.code.get(line, "")
        defined = {name: value for name, value in variables().items() if value is not None}
        if self._watcher:
            values, scene = shown_values(defined), self._watcher.scene(code, outcome, defined)
        else:
            values, scene = {name: _brief(value) for name, value in defined.items()}, Scene()
        # An empty text takes a variable off the page: it is 未定義, or belongs to another procedure.
        values, self._in_scope = dict.fromkeys(self._in_scope, "") | values, values
        self.trace.add(line, values, outcome_note(code, outcome, _brief), scene)


def _brief(value: Value) -> str:
    return show(value, 200)
