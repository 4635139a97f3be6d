"""Use the search for inputs on a multiple-choice question."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ...pseudocode import PseudocodeError
from ...questions.choice_question import Choice, ChoiceQuestion
from ...questions.conditions import Condition, Subject
from ..inputs.generator import Generator
from ..search import Search

_MOST_INPUTS, _TRIES = 40, 300


def search_with(
    question: ChoiceQuestion,
    key: Choice,
    cases: Sequence[str],
    watch: Callable[[], object],
    only: str = "",
) -> Search | None:
    """Take a choice as the key. Cases on which it fails are left out."""
    for examples in dict.fromkeys([tuple(cases), ()]):
        with suppress(PseudocodeError):
            return Search(question.with_key(key, examples), watch, only)
    return None


def small_inputs(search: Search) -> list[Condition]:
    """List allowed inputs, small ones first, whether or not the search's key runs on them."""
    domain, found = search.domain, dict[Condition, None]()
    generator = Generator(domain, 0)
    for attempt in range(_TRIES):
        given = generator.fresh(min(1 + attempt // 8, 6))
        if given and len(found) < _MOST_INPUTS:
            if None not in domain.usual_globals.values():
                given = given._replace(given=domain.usual_globals)
            values = tuple(f"{name}={text}" for name, text in domain.values_text(given).items())
            found[Condition(tuple(domain.calls_text(given)), Subject("ends"), "", values)] = None
    return [*found]


def input_text(given: Condition) -> str:
    return "; ".join([*(value.replace("=", " ← ", 1) for value in given.values), *given.calls])
