"""run and outline: run a program in IPA's pseudocode, or list what it contains."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any

from ..exercises.ap_r7_q3.labels import QUESTION_1
from ..exercises.ap_r7_q3.pasted_program import with_exam_library
from ..exercises.ap_r7_q3.tracing.search_view import SearchView
from ..pseudocode.doubts import DoubtError, settle
from ..pseudocode.errors import PseudocodeError
from ..pseudocode.held_output import HeldOutput
from ..pseudocode.interpreter import Interpreter
from ..pseudocode.outcome import Outcome
from ..pseudocode.paste.source import Source
from ..pseudocode.runtime.call_results import CallResult
from ..pseudocode.runtime.formatting import as_data
from ..pseudocode.runtime.machine import Limits
from ..pseudocode.runtime.values import Value
from ..pseudocode.settings import Settings
from ..questions.case_file import Line, calls_on
from ..questions.layout import split_question
from ..questions.whole_questions import has_choices, program_in
from ..text.errors import Remedy, UserError
from ..text.language import Text, same
from ..trace.pseudocode_observer import PseudocodeObserver
from ..trace.steps import Trace
from ..trace.table import trace_fields
from ..trace.tracer import Tracer
from .answers import Answers, merge_answers
from .arguments import as_strings, refuse_unused, require_integer, require_type, text_of
from .limits import MAX_STEPS, SCREEN_STEPS
from .report import Progress, Report, Warn, Watch, ignore
from .settings import settings

EXAM_STEPS = 12_000_000  # enough to visit every 3×3 board
MAX_DEPTH = 10_000


@dataclass(frozen=True)
class RunReport(Report):
    output: list[str]
    value: Value
    globals: dict[str, Value]
    error: PseudocodeError | None
    trace: Trace | None
    line_counts: dict[int, int]
    calls: Sequence[CallResult] = ()
    warnings: Sequence[Text] = ()
    shown: str | None = None  # the program as it was read, if that was asked for

    @property
    def status(self) -> int:
        return self.error.status if self.error else 0

    def _fields(self, lang: str) -> dict[str, object]:
        fields: dict[str, object] = {
            "output": list(self.output),
            "return": as_data(self.value),
            "globals": _named_data(self.globals),
            "calls": [
                {"call": call, "return": as_data(value), "changed": _named_data(changed)}
                for call, value, changed in self.calls
            ],
            "warnings": [warning.say(lang) for warning in self.warnings],
        }
        if self.shown is not None:
            fields["shown"] = self.shown
        if self.trace:
            fields["trace"] = trace_fields(self.trace, lang)
            fields["line_counts"] = {str(line): count for line, count in self.line_counts.items()}
        if error := self.error:
            fields |= error.data(lang)
            fields |= {"error_kind": error.kind, "error_line": error.at and error.at.line}
        return fields


def _named_data(values: Mapping[str, Value]) -> dict[str, object]:
    return {name: as_data(value) for name, value in values.items()}


def run(
    text: str | bytes,
    call: str | Sequence[str] | None = None,
    *,
    name: str = "",
    fills: Answers = (),
    show: bool = False,
    exam: bool = False,
    start: str | None = None,
    trace: bool = False,
    steps: int | None = None,
    max_steps: int | None = None,
    max_depth: int = Limits.depth,
    max_array: int = Limits.array_size,
    write: Callable[[str], object] = ignore,
    returned: Callable[[CallResult], object] = ignore,
    watch: Watch = ignore,
    warn: Warn = ignore,
    **reading: Any,  # the arguments of `settings`
) -> RunReport:
    """Run a program. An error in it is not raised, but is returned as the report's `error`."""
    require_type(str, start=start)
    calls: Sequence[str] | None = each_call(call)
    source = Source(text_of(text, name or "<text>"), name)
    if start is not None and not exam:
        message = Text(
            "開始時点の盤面は問3 の探索でだけ使えます。",
            "Only the exam's search has a start board.",
        )
        raise UserError(message, Remedy("exam"))
    refuse_unused("exam", base=exam and reading.get("base") == 0)
    if max_steps is None:
        max_steps = EXAM_STEPS if exam else Limits.steps
    warnings: list[Text] = []

    def keep_warning(warning: Text) -> None:
        warnings.append(warning)
        warn(warning)

    given = settings(**reading)
    if not exam:
        source, given, calls = program_in(source, given, calls, keep_warning)
    length = None
    if trace or steps is not None:
        length = SCREEN_STEPS if steps is None else require_integer("steps", steps, 1, MAX_STEPS)
    interpreter = Interpreter(
        settings=given,
        fills=fill_texts(fills, exam, keep_warning),
        limits=Limits(
            require_integer("max_steps", max_steps, 1),
            require_integer("max_depth", max_depth, 1, MAX_DEPTH),
            require_integer("max_array", max_array, 1),
        ),
    )
    output: list[str] = []

    def keep_output(line: str) -> None:
        output.append(line)
        write(line)

    attempts: dict[frozenset[tuple[str, str]], tuple[HeldOutput, PseudocodeObserver | None]] = {}

    def attempt(picks: Mapping[str, str]) -> Outcome:
        held, observer = HeldOutput(), None
        if length is not None:
            empty = Trace(same(source.name))
            tracer = Tracer(empty, length, SearchView(empty) if exam else None)
            observer = PseudocodeObserver(source, tracer)
        attempts[frozenset(picks.items())] = held, observer
        hold_line, hold_result = held.holding(keep_output), held.holding(returned)

        def watch_steps(done: int) -> None:
            if not picks:
                held.stream()
            watch(Progress(Text("実行中: {:,} ステップ", "running: {:,} steps").fill(done), done))

        def print_from_library(line: str) -> None:
            hold_line(line)
            if observer:
                observer.on_output(line + "\n")

        runner = replace(
            interpreter.picking(picks),
            write=hold_line,
            observer=observer,
            watch=watch_steps,
            warn=None if picks else keep_warning,
            returned=lambda result: hold_result(result.snapshot()),
            on_meeting=held.meet,
        )
        with ExitStack() as stack:
            if exam:
                runner = stack.enter_context(with_exam_library(runner, start, print_from_library))
            return runner.read(source) if show else runner.run(source, calls)

    outcome = settle(attempt)
    if isinstance(outcome.error, DoubtError):
        return RunReport(output, None, {}, outcome.error, None, {}, (), warnings)
    if (picked := frozenset(outcome.readings.items())) not in attempts:
        attempt(outcome.readings)
    held, observer = attempts[picked]
    held.release(attempts[frozenset()][0])
    shown = outcome.reading.shown() if show and outcome.reading else None
    traced = observer.finish(outcome) if observer and not show else None
    counts = dict(sorted(observer.line_counts.items())) if observer else {}
    result = outcome.value, outcome.globals, outcome.error
    return RunReport(output, *result, traced, counts, outcome.calls, warnings, shown)


def each_call(call: str | Sequence[str] | None) -> list[str] | None:
    """List the calls to make. One text may hold several, as in "a(); b()"."""
    texts = as_strings("call", call)
    return [part for text in texts for part in calls_on(Line("", 0, text)) or [text]] or None


def fill_texts(answers: Answers, is_exam: bool, warn: Warn) -> dict[str, str]:
    """Return the text for each blank. Answers such as 設問1 in an answer file are left out."""
    texts = {label: text for label, text in merge_answers(answers, is_exam, warn).items() if text}
    for label in [label for label in texts if re.fullmatch("設問[0-9]", label)]:
        if label != QUESTION_1:
            message = Text(
                "{} は空欄ではないので、使いません。", "{} is not a blank, so it is ignored."
            )
            warn(message.fill(label))
        del texts[label]
    return texts


@dataclass(frozen=True)
class OutlineReport(Report):
    blanks: tuple[str, ...]
    procedures: dict[str, tuple[str, ...]]  # the parameters of each procedure
    unknown_names: tuple[str, ...]
    calls: Sequence[str] = ()  # the calls that the question's text mentions
    choices: Mapping[str, str] = field(default_factory=dict)  # the text of each, by its label

    @property
    def has_choices(self) -> bool:
        return bool(self.choices)

    def _fields(self, lang: str) -> dict[str, object]:
        return {
            "blanks": [*self.blanks],
            "procedures": {name: [*parameters] for name, parameters in self.procedures.items()},
            "unknown_names": [*self.unknown_names],
            "calls": [*self.calls],
            "has_choices": self.has_choices,
            "choices": dict(self.choices),
        }


def outline(text: str | bytes, *, name: str = "") -> OutlineReport:
    """List a program's blanks, procedures and unknown names without running it."""
    pasted = Source(text_of(text, name or "<text>"), name)
    source, _, calls = program_in(pasted, Settings(), None, ignore)
    listed = split_question(pasted.text).choices if has_choices(pasted) else None
    return OutlineReport(
        *Interpreter().outline(source), calls or (), listed.texts if listed else {}
    )
