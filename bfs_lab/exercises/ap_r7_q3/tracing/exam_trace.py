"""Trace the literal translation of Figure 7, with a candidate's answers in its blanks."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from exam_ap_r7.array import Rows
from exam_ap_r7.figure7 import BLANKS

from ....pseudocode.errors import PseudocodeError
from ....text.errors import UserError
from ....text.language import Text, same
from ....trace.comparison import compare_runs
from ....trace.python_observer import StopWatching
from ....trace.steps import PageLine, Trace
from ....trace.tracer import Tracer, Variables, WatchSteps
from ..blanks import PAPER_BLANKS
from ..checking.answers import Answer
from ..checking.facts import array_text
from ..checking.search_history import never_ends
from ..figure7 import Figure7
from ..library import VARIABLES, printing_library
from ..notation import figure_text, lines_holding, python_lines
from .search_view import SearchView

_FIRST_LINE, _CREATE_START_LINE = 11, 13
_UNANSWERED = Text(
    "{} は未解答なので、解答例を使います。", "{} is unanswered, so IPA's answer is used instead."
)
_NEVER_ENDS = Text(
    "この探索は同じ盤面を調べ続けるので、いつまでも終わりません。",
    "It never ends: it expands the same boards again and again.",
)


def parse_answers(texts: Mapping[str, str], warn: Callable[[Text], object]) -> dict[str, Answer]:
    """Parse the answers to the blanks. An answer to 設問1 is ignored, because it is not code."""
    answers = {}
    for label in filter(BLANKS.__contains__, texts):
        if not texts[label]:
            warn(_UNANSWERED.fill(label))
            continue
        try:
            answers[label] = Answer(label, texts[label])
        except PseudocodeError as error:
            caret = error.at.caret() if error.at else ""
            raise UserError(same("{}: {}\n{}").fill(label, error.cause, caret)) from None
    return answers


def trace_exam(
    start: Rows, answers: Mapping[str, Answer], max_steps: int, watch: WatchSteps | None = None
) -> Trace:
    """Trace the search. If there are answers, also compare it with the run with IPA's answers."""
    trace = _record(start, answers, max_steps, watch)
    trace.page_code = _page_code({**BLANKS, **trace.answers})
    trace.page_code_without_key = _page_code(trace.answers)
    if answers:
        official = _record(start, {}, max(max_steps, len(trace.steps)), watch)
        official.title = Text("解答例", "IPA's answers")
        compare_runs(trace, official)
        trace.context_variables = ["state.board", "new_state.board", "i"]
        if trace.cut_at is not None and never_ends(answers, start):
            trace.is_endless, trace.result = True, _NEVER_ENDS
    return trace


def _record(
    start: Rows, answers: Mapping[str, Answer], max_steps: int, watch: WatchSteps | None
) -> Trace:
    texts = {label: " ".join(answer.text.split()) for label, answer in answers.items()}
    title = Text("図7 スライドパズル {}", "Figure 7, the sliding puzzle {}").fill(array_text(start))
    trace = Trace(
        title, python_lines([answer.blank for answer in answers.values()], texts), answers=texts
    )

    def watch_steps(steps: int) -> None:
        try:
            if watch:
                watch(steps)
        except Exception as error:  # Figure7.run would blame an answer for a ValueError.
            raise StopWatching from error

    tracer = Tracer(trace, max_steps, _TranslationView(trace), watch_steps)
    tracer.enter(f"solveNPuzzle({len(start)})")

    def write(line: str) -> None:
        tracer.write(line + "\n")

    functions = printing_library(start, write).functions

    def observe(line: int, outcome: Any, variables: Variables) -> None:
        if line == _CREATE_START_LINE:
            functions["createStart"].call(len(start))  # This prints the start board.
        tracer.observe_python(line, outcome, variables)

    try:
        if failure := Figure7(answers).run(start, observe, functions["printResult"].call, write):
            tracer.fail(failure.line, failure.cause)
    except StopWatching as stop:
        if stop.__cause__:
            raise stop.__cause__ from None
    return trace


class _TranslationView(SearchView):
    """Saves time by formatting only the variables that a line can change."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace)
        self._values: dict[str, str] = {}
        # An official line changes only variables that it names. An answer may change any of them.
        self._changeable = {
            line: [name for name in VARIABLES if name in re.findall(r"\w+", code)]
            for line, code in trace.code.items()
        }
        answered = [line for label in trace.answers for line in lines_holding(PAPER_BLANKS[label])]
        self._changeable |= {line: [*VARIABLES] for line in (_FIRST_LINE, *answered)}

    def format_variables(self, line: int, variables: Variables) -> dict[str, str]:
        changeable = {name: variables[name] for name in self._changeable[line] if name in variables}
        self._values = self._values | super().format_variables(line, changeable)
        return self._values


def _page_code(texts: Mapping[str, str]) -> dict[int, PageLine]:
    """Write Figure 7 for the page. A blank that has no text stays empty."""
    blanks = PAPER_BLANKS.values()
    notation, python = figure_text(blanks, texts), python_lines(blanks, texts)
    return {line: PageLine(notation[line], python[line]) for line in notation}
