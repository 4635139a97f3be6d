"""Trace the translation of Figure 7, and hold a candidate's run against the official one."""

import re
from collections.abc import Mapping
from typing import Any

from exam_ap_r7.array import Rows

from ....text.language import Text
from ....trace.python_observer import StopWatching
from ....trace.steps import Trace, Watch, outcome_note
from ....trace.variables import shown_values
from ..checking.answers import Answer
from ..checking.facts import array_text
from ..checking.search_history import never_ends
from ..figure7 import Figure7, code_lines, lines_of
from ..library import VARIABLES, printing_library
from .search_watcher import SearchWatcher

_FIRST_LINE, _START_LINE = 11, 13


def trace_exam(
    start: Rows, answers: Mapping[str, Answer], most_steps: int, watch: Watch | None = None
) -> Trace:
    trace = _run(start, answers, most_steps, watch)
    if answers:
        official = _run(start, {}, max(most_steps, len(trace.steps)), watch)
        pairs = enumerate(zip(trace.steps, official.steps, strict=False), 1)
        trace.diverges_at = next((number for number, (a, b) in pairs if a != b), None)
        trace.official = official if trace.diverges_at else None
        if trace.cut_at is not None and never_ends(answers, start):
            trace.is_endless = True
            trace.result = Text(
                "この探索は同じ盤面を調べ続けるので、いつまでも終わりません。",
                "It never ends: it expands the same boards again and again.",
            )
    return trace


def _run(start: Rows, answers: Mapping[str, Answer], most_steps: int, watch: Watch | None) -> Trace:
    texts = {label: " ".join(answer.text.split()) for label, answer in answers.items()}
    code = code_lines(texts)
    title = Text("図7 スライドパズル {}", "Figure 7, the sliding puzzle {}").fill(array_text(start))
    trace = Trace(
        title, "tiles", code, most_steps, watch=watch and _past_figure7(watch), answers=texts
    )
    trace.enter(f"solveNPuzzle({len(start)})")
    watcher = SearchWatcher(trace)

    def write(line: str) -> None:
        trace.write(line + "\n")

    printing = printing_library(start, write).functions

    # Formatting is the cost of a step, and a line of ours changes only the variables that it names.
    whole = {_FIRST_LINE, *(line for label in answers for line in lines_of(label))}
    named = {
        line: [name for name in VARIABLES if line in whole or name in re.findall(r"\w+", text)]
        for line, text in code.items()
    }

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        if line == _START_LINE:
            printing["createStart"].call(len(start))
        values = shown_values({name: variables[name] for name in named[line] if name in variables})
        scene = watcher.scene(code[line], outcome, variables)
        note = watcher.note if watcher.note.ja else outcome_note(code[line], outcome)
        if not trace.add(line, values, note, scene):
            raise StopWatching

    try:
        if failure := Figure7(answers).run(start, observe, printing["printResult"].call, write):
            trace.fail(failure.line, failure.cause, {})
    except StopWatching as stop:
        if stop.__cause__:
            raise stop.__cause__ from None
    return trace


def _past_figure7(watch: Watch) -> Watch:
    """Figure 7 would take a watch's ValueError for the fault of an answer."""

    def wrapped(steps: int) -> None:
        try:
            watch(steps)
        except Exception as error:
            raise StopWatching from error

    return wrapped
