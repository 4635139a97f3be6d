"""Search for the smallest allowed input on which some answers and the key give different results.

The key's runs are made once, as they are needed, and every answer meets them in the same order.
Then the search follows the answer's own comparisons. Its effort is counted in steps and never in
seconds, so a verdict is the same on every machine.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from itertools import islice, tee
from typing import NamedTuple

from ..pseudocode import Limits, Outcome, PseudocodeError
from ..pseudocode.runtime.linker import Observer
from ..pseudocode.syntax.tree import walk
from ..questions.question import Question
from .allowed import require
from .inputs.domain import Domain
from .inputs.generator import Generator
from .inputs.model import Input
from .inputs.restrictions import Restriction, Standing
from .inputs.shrinking import simpler_inputs
from .inputs.survey import is_in_a_blank, literals_in
from .runs import Runner, agree

# The effort for each part of the search, in steps. Making and running an input has its own cost.
_USUAL_EFFORT, _OPEN_EFFORT, _AIMED_EFFORT, _SHRINKING_EFFORT = 140_000, 30_000, 70_000, 150_000
_COST_OF_A_RUN, _COST_OF_A_TRY = 200, 50
_FEWEST_STEPS = 4_000  # A made-up input may take this long, or a few times as long as an example.
_MOST_READING_TRIES = 12
_SURELY_ENDLESS = 60_000


class Sample(NamedTuple):
    """An input on which the key runs."""

    input: Input
    key: Outcome
    lines: frozenset[int]  # Where the blocks that the key entered begin.
    doubts: tuple[Restriction, ...] = ()  # What it breaks that the question may or may not demand.
    is_example: bool = False
    is_novel: bool = False  # Whether the key took a course that no earlier input had shown.


class Finding(NamedTuple):
    tried: int  # The number of allowed inputs on which the answers agreed with the key.
    failing: Sample | None = None
    ambiguous: Sample | None = None  # Here the answers agree under one open reading only.


class Search:
    def __init__(
        self, question: Question, watch: Callable[[], object] = lambda: None, only: str = ""
    ) -> None:
        """Raise PseudocodeError if the key cannot be compiled, or fails on one of the cases."""
        self.question, self._watch = question, watch
        self.domain = domain = Domain(question, only)
        self._parsed = {frozenset[tuple[str, str]](): domain.program}
        self.key = self.runner_for({})
        self.first_error: PseudocodeError | None = None  # Of the key, on a made-up input.
        self.with_two_readings: Input | None = None  # An allowed input that the key leaves open.
        self._steps, self._usual_lines = Limits.steps, set[int]()
        self._examples = [*self._run_examples()]
        self._steps = max([_FEWEST_STEPS, *(4 * sample.key.steps for sample in self._examples)])
        for condition in question.allowed:
            require(condition, domain, self.runner_for({}))
        self._seen = {repr(sample.input) for sample in self._examples}
        self._usual, self._open = (
            tee(samples, 1)[0] for samples in (self._explore(), self._stray())
        )

    def _run_examples(self) -> Iterator[Sample]:
        domain = self.domain
        is_whole = not (domain.entries or None in domain.usual_globals.values())
        for given in domain.examples or [Input((), domain.usual_globals)] * is_whole:
            outcome = self.key.run(given, Limits.steps)
            if outcome.error:
                raise outcome.error
            yield Sample(given, outcome, frozenset(self.key.course.blocks), is_example=True)

    def _sample(self, given: Input, steps: int | None = None) -> Sample | None:
        """Run the key. An input on which it fails, or on which it has two readings, is not allowed."""
        self._watch()
        steps = min(steps or self._steps, self._steps)
        outcome = self.key.run(given, steps)
        lines, self._effort = frozenset(self.key.course.blocks), _cost(outcome)
        self._features = self.key.course.features()
        if outcome.error:
            self._effort -= outcome.steps // 2
            self.first_error = self.first_error or outcome.error
            return None
        sample = Sample(given, outcome, lines)
        if not self._needs_other_readings(outcome, self.key.readings_tried) or self._is_settled(
            sample
        ):
            return sample
        if outcome.met.keys() != {"negative"} and not self.domain.broken_by(given):
            self.with_two_readings = self.with_two_readings or given
        return None

    @staticmethod
    def _needs_other_readings(outcome: Outcome, tried: Counter[object]) -> bool:
        """Try a set of open readings on its first inputs. After those, only a failure is tried."""
        tried[topics := frozenset(outcome.met)] += 1
        return bool(topics) and tried[topics] <= _MOST_READING_TRIES

    def _is_settled(self, sample: Sample) -> bool:
        others = self.key.under_each_reading(sample.input, self._steps, sample.key)
        return all(agree(sample.key, one) for one in others)

    def samples(self) -> Iterator[Sample]:
        """Yield the examples, and then made-up inputs that are surely allowed, small ones first."""
        yield from self._examples
        yield from copy(self._usual)

    def samples_beyond(self) -> Iterator[Sample]:
        """Yield inputs that break what the question leaves open, such as an empty array."""
        return copy(self._open)

    def _explore(self) -> Iterator[Sample]:
        generator, spent = Generator(self.domain, 0), 0
        seeds, known = [sample.input for sample in self._examples], set[object]()
        while spent < _USUAL_EFFORT:
            progress = spent / _USUAL_EFFORT
            if seeds and generator.random.random() < min(0.5, 2 * progress):
                given = generator.varied(generator.random.choice(seeds[-30:] + seeds[:1]))
            else:
                largest = min(generator.largest, 1 + int(generator.largest * (3 * progress) ** 0.6))
                given = generator.fresh(generator.random.randint((largest + 1) // 2, largest))
            spent += _COST_OF_A_TRY
            if not self._is_new(given) or given is None:
                continue
            sample = self._sample(given)
            spent += self._effort
            if sample:
                is_novel = not self._features <= known
                seeds += [given] if is_novel else []
                known |= self._features
                yield sample._replace(is_novel=is_novel)

    def _is_new(self, given: Input | None) -> bool:
        is_new = given is not None and (text := repr(given)) not in self._seen
        self._seen.update([text] if is_new else [])
        return is_new

    def _stray(self) -> Iterator[Sample]:
        usual = [*self.samples()]
        self._usual_lines = {line for sample in usual for line in sample.lines}
        generator, spent, unsettled = Generator(self.domain, 1), 0, self.domain.unsettled()
        random = generator.random
        while unsettled and spent < _OPEN_EFFORT:
            waived = random.sample(unsettled, random.randint(1, len(unsettled)))
            if usual and random.random() < 0.3:
                given = generator.varied(random.choice(usual).input, waived)
            else:
                given = generator.fresh(random.randint(1, 5), waived)
            spent += _COST_OF_A_TRY
            if given and self.domain.broken_by(given) and self._is_new(given):
                sample = self._with_doubts(self._sample(given))
                spent += self._effort
                yield from [sample] if sample else []

    def _with_doubts(self, sample: Sample | None) -> Sample | None:
        """Note what the input breaks. A branch of the program's own for it removes the doubt."""
        if not sample or not (broken := self.domain.broken_by(sample.input)):
            return sample
        is_other_data = sample.input.given != self.domain.usual_globals
        if self._usual_lines and sample.lines - self._usual_lines and not is_other_data:
            return sample
        if any(restriction.standing != Standing.OPEN for restriction in broken):
            return None
        return sample._replace(doubts=tuple(broken))

    def runner_for(self, answers: Mapping[str, str], observer: Observer | None = None) -> Runner:
        """Raise PseudocodeError if they cannot be compiled. The latest answers are parsed once."""
        parsed, fills = self._parsed, frozenset(answers.items())
        runner = Runner(self.question, self.domain, answers, observer, parsed.get(fills))
        if fills not in parsed:
            self._parsed = {frozenset(): self.domain.program, fills: runner.program}
        return runner

    def find(self, answers: Mapping[str, str]) -> Finding:
        """Compare the answers with the key. Raise PseudocodeError if they cannot be compiled."""
        runner = self.runner_for(answers)
        doubtful = ambiguous = None
        tried, seeds, known = 0, list[Input](), set[object]()

        def all_samples() -> Iterator[Sample]:
            yield from self.samples()
            yield from self._aimed(runner, seeds)
            yield from self.samples_beyond()

        for sample in all_samples():
            if doubtful and sample.doubts:
                continue
            verdicts = self._agreement(runner, sample)
            if True not in verdicts:
                # While a restriction is unread, only an example is known to be allowed.
                is_safest = sample.is_example and self.domain.unread
                smallest = sample if is_safest else self._shrunk(runner, sample)
                if not smallest.doubts:
                    return Finding(tried, smallest)
                doubtful = smallest
            elif not sample.doubts:
                tried += 1
                ambiguous = ambiguous or (sample if False in verdicts else None)
                # A run that took another course, with the same result, is close to a failing one.
                features = self._features | {("strays", self._stray_by.bit_length())}
                seeds += [sample.input] * (not features <= known) * (1 + 2 * bool(self._stray_by))
                known |= features
        return Finding(tried, None if ambiguous else doubtful, ambiguous)

    def _aimed(self, runner: Runner, seeds: list[Input]) -> Iterator[Sample]:
        """Vary the inputs that showed something new of the answer. `seeds` grows meanwhile."""
        nodes = walk(runner.program.reading.program.routines)
        own = literals_in(node for node in nodes if is_in_a_blank(node.at))  # type: ignore[attr-defined]
        generator, spent = Generator(self.domain, 2, own), 0
        seen = {repr(sample.input) for sample in self.samples()}
        while spent < _AIMED_EFFORT:
            if seeds and generator.random.random() < 0.75:
                given = generator.varied(
                    generator.random.choice(seeds[-generator.random.choice([5, 99]) :])
                )
            else:
                given = generator.fresh(generator.random.randint(2, generator.largest))
            spent += _COST_OF_A_TRY
            if given and (text := repr(given)) not in seen:
                seen.add(text)
                sample = self._sample(given)
                spent += self._effort
                yield from [sample] if sample else []

    def _agreement(self, runner: Runner, sample: Sample, is_patient: bool = True) -> set[bool]:
        """Say whether the answers agree with the key, under each reading that they leave open."""
        self._watch()
        steps = 10 * sample.key.steps + 500
        outcome = runner.run(sample.input, steps)
        if is_patient and outcome.error and outcome.error.kind == "limit":
            outcome = runner.run(sample.input, steps := patience_for(sample))
        self._features = runner.course.features()
        self._effort, self._stray_by = _cost(outcome), abs(outcome.steps - sample.key.steps)
        if agree(sample.key, outcome):
            is_new = outcome.met.keys() - sample.key.met.keys()
            if not (is_new or self._needs_other_readings(outcome, runner.readings_tried)):
                return {True}
        elif not self._is_settled(sample):
            return {True}  # The key has no single result to differ from.
        outcomes = runner.under_each_reading(sample.input, steps, outcome)
        return {agree(sample.key, one) for one in outcomes}

    def _shrunk(self, runner: Runner, failing: Sample) -> Sample:
        """Simplify a failing input. An example gives way to the first small input that fails."""
        smallest, spent, seen = failing, 0, set[str]()
        if failing.is_example:
            for sample in islice(self.samples(), len(self._examples) + 60):
                is_smaller = sample.input.size() < smallest.input.size()
                if is_smaller and True not in self._agreement(runner, sample, False):
                    smallest = sample
        waived = [] if failing.is_example else self.domain.broken_by(failing.input)
        candidates = simpler_inputs(smallest.input, self.domain, waived)
        while spent < _SHRINKING_EFFORT and (given := next(candidates, None)):
            if (text := repr(given)) in seen:
                continue
            seen.add(text)
            simpler = self._with_doubts(self._sample(given, 2 * smallest.key.steps + 200))
            spent += self._effort
            if simpler and len(simpler.doubts) <= len(smallest.doubts):
                agrees = True in self._agreement(runner, simpler, False)
                spent += self._effort
                if not agrees:
                    smallest, candidates = simpler, simpler_inputs(given, self.domain, waived)
        is_confirmed = smallest is failing or True not in self._agreement(runner, smallest)
        return smallest if is_confirmed else failing


def patience_for(sample: Sample) -> int:
    """Return the number of steps after which a run is said not to end."""
    return min(max(_SURELY_ENDLESS, 30 * sample.key.steps), max(Limits.steps, 2 * sample.key.steps))


def _cost(outcome: Outcome) -> int:
    observed = sum(len(result.shape) for result in outcome.value)
    return outcome.steps + _COST_OF_A_RUN + observed
