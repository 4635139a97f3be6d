"""Trace a task's program with some answers, beside its run with the key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..judge.judge import Judge
from ..pseudocode import Settings
from ..questions.question import Question
from ..text.language import Text, same
from ..trace.comparison import compare_runs
from ..trace.pseudocode_observer import PseudocodeObserver
from ..trace.steps import PageLine, Trace
from ..trace.tracer import Tracer, WatchSteps

_FEWEST_STEPS = 200_000  # A run goes on after its trace is full, to find how it ends.


def trace_task(
    judge: Judge,
    answers: Mapping[str, str],
    calls: Sequence[str] | None,
    steps: int,
    watch: WatchSteps,
) -> Trace:
    """Without `calls`, take the input on which the answers fail, or else the first case."""
    search = judge.search
    question, domain = search.question, search.domain
    answers = {
        label: judge.as_code(label, text)
        for label, text in answers.items()
        if text and label in question.code_key
    }
    title = "; ".join(calls or ())
    if calls is None:
        sample = (answers and search.find(answers).failing) or next(search.samples())
        calls, title = domain.calls_text(sample.input), domain.text(sample.input)
        question = replace(
            question, settings=_with_values(question.settings, domain.values_text(sample.input))
        )
    official = _record(question, {}, calls, steps, watch)
    trace = _record(question, answers, calls, steps, watch) if answers else official
    trace.title, trace.answers = (
        same(title) if title else Text("プログラム", "The program"),
        answers,
    )
    if answers:
        shown = question.listing(answers).items()
        trace.page_code_without_key = {n: PageLine(same(code), "") for n, code in shown}
        official.title = Text("正解", "the key")
        compare_runs(trace, official)
    return trace


def _with_values(settings: Settings, values: Mapping[str, str]) -> Settings:
    kept = [
        text
        for text in settings.supplied.values
        if text.replace("＝", "=").partition("=")[0].strip() not in values
    ]
    given = [f"{name}={value}" for name, value in values.items()]
    return replace(settings, supplied=replace(settings.supplied, values=[*given, *kept]))


def _record(
    question: Question,
    answers: Mapping[str, str],
    calls: Sequence[str],
    steps: int,
    watch: WatchSteps,
) -> Trace:
    source = question.source()
    observer = PseudocodeObserver(source, Tracer(Trace(same("")), steps, None, watch))
    interpreter = replace(question.interpreter(answers), observer=observer)
    limits = replace(interpreter.limits, steps=max(20 * steps, _FEWEST_STEPS))
    outcome = replace(interpreter, limits=limits).run(source, calls)
    if (trace := observer.finish(outcome)) is None:
        assert outcome.error
        raise outcome.error
    trace.code = {number: code for number, code in trace.code.items() if code.strip()}
    return trace
