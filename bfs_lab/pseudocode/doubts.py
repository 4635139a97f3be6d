"""Run a program under each open reading that it meets, and give one outcome or the doubt."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice

from ..text.errors import Remedy
from ..text.language import Text, listing, same, sentences
from ..text.safe import shorten
from .errors import PseudocodeError
from .outcome import Outcome
from .paste.source import Token
from .readings import topic_of
from .runtime.formatting import as_data, show

Run = Callable[[Mapping[str, str]], Outcome]
"""A function that runs the program with these picks, besides those that the user made."""

_MOST_RUNS = 32
_MOST_SHOWN = 120  # characters of one value or output
_ENDLESS = 10  # A run at its limit is endless if it took this many times the steps of another.


class DoubtError(PseudocodeError):
    """The readings of one topic give different results. `results` has the result of each."""

    def __init__(self, key: str, at: Token, results: Mapping[str, Text]) -> None:
        self.key, self.results, topic = key, results, topic_of(key)
        heading = Text("{}によって、結果が変わります。", "The result depends on {}.")
        lines = [sentences(heading.fill(topic.question), topic.rewording or same(""))]
        for reading, result in results.items():
            lines.append(same("  {}: {} → {}").fill(reading, topic.readings[reading], result))
        cause = Text(*("\n".join(version) for version in zip(*lines, strict=True)))
        remedies = (Remedy("readings", f"{key}={reading}") for reading in results)
        super().__init__("open-reading", cause, at, *remedies)

    def advised(self, advice: Text) -> Text:
        """Put the advice on a line of its own, after the results and the program's line."""
        text = super().advised(same(""))
        return same("{}\n{}").fill(text, advice) if advice.en else text

    def data(self, lang: str) -> dict[str, object]:
        meanings = topic_of(self.key).readings
        readings = [
            {"reading": name, "meaning": meanings[name].say(lang), "result": result.say(lang)}
            for name, result in self.results.items()
        ]
        line = self.at and self.at.line
        return super().data(lang) | {
            "doubt": {"topic": self.key, "line": line, "readings": readings}
        }


def each_reading(run: Run, first: Outcome | None = None) -> Iterator[Outcome]:
    """Yield an outcome for each combination of the readings that are met, named in `readings`.

    `first` is the outcome of `run({})`, if the caller has it. With nothing met, it is the only one.
    """

    def branches(
        outcome: Outcome, picks: dict[str, str], met: dict[str, Token]
    ) -> Iterator[Outcome]:
        met = outcome.met | met
        key = next((key for key in outcome.met if key not in picks), None)
        if key is None:
            yield replace(outcome, readings=picks, met=met)
            return
        for position, reading in enumerate(topic_of(key).readings):
            more = picks | {key: reading}
            # The run took the first reading, except that an open ÷ gives what its place expects.
            is_known = position == 0 and key != "division"
            yield from branches(outcome if is_known else run(more), more, met)

    return branches(first or run({}), {}, {})


def remaining(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Rule out the readings under which the program fails, unless it fails under all of them."""
    steps = [outcome.steps for outcome in outcomes if not outcome.error]

    def is_ruled_out(outcome: Outcome) -> bool:
        if not steps or outcome.error is None:
            return False
        may_be_slow = Remedy("max_steps") in outcome.error.remedies
        return not may_be_slow or outcome.steps >= _ENDLESS * max(steps)

    return [outcome for outcome in outcomes if not is_ruled_out(outcome)]


def settle(run: Run) -> Outcome:
    """Return the outcome that the remaining readings agree on, or one whose error is a DoubtError.

    The outcome's `readings` are the picks that give it. They are empty if none is needed.
    """
    first = run({})
    if not first.met:
        return first
    outcomes = [*islice(each_reading(run, first), _MOST_RUNS + 1)]
    if len(outcomes) > _MOST_RUNS:
        key, at = next(iter(first.met.items()))
        untried = Text("読み方の組合せが多すぎて試せません", "too many combinations to try")
        return _without_result(
            first, DoubtError(key, at, dict.fromkeys(topic_of(key).readings, untried))
        )
    left = remaining(outcomes)
    if doubt := _doubt_among(left):
        return _without_result(first, doubt)
    needs_no_pick = len(left) == len(outcomes) and _result(first) == _result(left[0])
    chosen = first if needs_no_pick else left[0]
    agreed = {
        name: value
        for name, value in chosen.globals.items()
        if all(as_data(other.globals.get(name)) == as_data(value) for other in left)
    }
    return replace(chosen, globals=agreed)


def _without_result(first: Outcome, doubt: DoubtError) -> Outcome:
    return replace(first, output=[], value=None, globals={}, calls=[], error=doubt)


def _doubt_among(outcomes: Sequence[Outcome]) -> DoubtError | None:
    """Find two outcomes that differ, in as few readings as possible, and ask about the first."""
    results = {id(outcome): _result(outcome) for outcome in outcomes}
    pairs = [
        ([key for key, name in a.readings.items() if b.readings.get(key, name) != name], a, b)
        for a, b in combinations(outcomes, 2)
        if results[id(a)] != results[id(b)]
    ]
    if not pairs:
        return None
    (key, *_), a, b = min(pairs, key=lambda pair: len(pair[0]))
    shown = {a.readings[key]: _described(a, b), b.readings[key]: _described(b, a)}
    return DoubtError(key, a.met[key], shown)


def _result(outcome: Outcome) -> object:
    """Return all that a user is shown of a run, in a form that can be compared."""
    calls = [
        (as_data(value), {name: as_data(argument) for name, argument in changed.items()})
        for _, value, changed in outcome.calls
    ]
    variables = {name: as_data(value) for name, value in _shown_variables(outcome).items()}
    error = outcome.error and outcome.error.cause
    return outcome.output, as_data(outcome.value), calls, variables, error


def _shown_variables(outcome: Outcome) -> dict[str, object]:
    """Return the global variables if they are the result, because there is no other."""
    return {} if outcome.output or outcome.value is not None or outcome.error else outcome.globals


def _described(outcome: Outcome, other: Outcome) -> Text:
    """Describe a result. A long output is shown from near where it differs from the other."""
    parts = []
    if outcome.output:
        printed, others = (" / ".join(run.output) for run in (outcome, other))
        pairs = enumerate(zip(printed, others, strict=False))
        shared = next((n for n, (a, b) in pairs if a != b), min(len(printed), len(others)))
        if shared > _MOST_SHOWN // 2:
            printed = "…" + printed[shared - _MOST_SHOWN // 4 :]
        parts.append(Text("出力 {}", "prints {}").fill(shorten(printed, _MOST_SHOWN)))
    values = [call.value for call in outcome.calls] or [outcome.value]
    returns = Text("戻り値 {}", "returns {}")
    parts += [returns.fill(show(value, _MOST_SHOWN)) for value in values if value is not None]
    variables = [pair for call in outcome.calls for pair in call.changed.items()]
    variables += [
        (name, value)
        for name, value in _shown_variables(outcome).items()
        if as_data(value) != as_data(other.globals.get(name))
    ]
    parts += [same(f"{name} = {show(value, _MOST_SHOWN)}") for name, value in variables]
    parts += [outcome.error.cause] if outcome.error else []
    return listing(parts) if parts else Text("出力なし", "prints nothing")
