"""Propose the cases of a new task, from the inputs that the search for the key tried."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..pseudocode import Limits
from ..questions.question import Question
from .readiness import ready_search, with_settled_readings
from .search import Search

_MOST_SPARE, _EXAMPLE_STEPS = 60, 200_000


def search_for_new_task(
    question: Question, examples: Sequence[str], watch: Callable[[], object]
) -> Search:
    """Start from the given cases or, with none, from those of the statement's examples that run."""
    if not question.cases:
        interpreter = replace(question.interpreter({}), limits=Limits(_EXAMPLE_STEPS))
        running = [
            call for call in examples[:8] if not interpreter.run(question.source(), call).error
        ]
        question = replace(question, cases=running)
    search = ready_search(question, True, watch)
    if [*search.samples()] and (given := search.with_two_readings):
        case = "; ".join(search.domain.calls_text(given))
        with_settled_readings(replace(search.question, cases=[case]), True)
    return search


def proposed_calls(search: Search) -> tuple[list[str], list[str]]:
    """Return the calls on which the key took a new course, and a spread of ordinary ones."""
    domain = search.domain
    samples = [
        sample
        for sample in [*search.samples(), *search.samples_beyond()]
        if sample.input.calls and sample.input.given == domain.usual_globals
        if not (sample.is_example or sample.doubts)
    ]
    novel = [sample for sample in samples if sample.is_novel or domain.broken_by(sample.input)]
    spare = samples[: len(samples) // 2 + 8]
    spare = spare[len(spare) // 8 :: len(spare) // _MOST_SPARE + 1]
    first, second = ([domain.text(sample.input) for sample in own] for own in (novel, spare))
    return first, second


def covering_calls(search: Search) -> list[str]:
    """Return the question's cases, and a call for each block that they do not enter."""
    calls, entered = [*search.question.cases], set[int]()
    for sample in search.samples():
        is_a_case = sample.input.calls and sample.input.given == search.domain.usual_globals
        if sample.is_example or (is_a_case and not sample.lines <= entered):
            calls += [] if sample.is_example else [search.domain.text(sample.input)]
            entered |= sample.lines
    return calls
