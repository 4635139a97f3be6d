"""Run a question's program with some answers on an input, and observe what a caller could."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from ..pseudocode import Limits, Outcome, Value, each_reading, remaining, show
from ..pseudocode.prepared import PreparedProgram
from ..pseudocode.runtime.linker import Observer
from ..pseudocode.runtime.values import Instance, is_array
from ..questions.question import Question
from ..text.language import Text
from ..text.safe import shorten
from .inputs.domain import Domain
from .inputs.model import GLOBALS, Built, Data, Input, Values

_DEEPEST, _LARGEST_ARRAY, _MOST_SHOWN, _MOST_READINGS = 5_000, 200_000, 200, 16
_RETURNS = Text("戻り値は {1}", "it returns {1}")
_CALL_RETURNS = Text("{0} の戻り値は {1}", "{0} returns {1}")
_NTH_CALL = Text("{} 番目の呼出し {}", "call {}, {},")
_NTH_LINE = Text("出力の {0} 行目は {1}", "line {0} of the output is {1}")
_ENDS_AS = Text("{0} は最後に {1}", "{0} ends up as {1}")
_NO_RESULT = Text("エラーなく終わるはず", "it ends without an error")
_PRINTS = Text("出力は {1}", "it prints {1}")


class Result(NamedTuple):
    """One thing that a caller observes: a returned value, an argument, a global or the output."""

    shape: list[object]
    form: Text
    subject: Text | str
    shown: str  # It is empty unless the run was asked to describe its results.

    def text(self) -> Text:
        return self.form.fill(self.subject, self.shown)


@dataclass
class Course:
    """The blocks that a run entered, and how near each of its comparisons came to flipping."""

    blocks: list[int] = field(default_factory=list)
    distances: set[tuple[int, int]] = field(default_factory=set)

    def on_block(self, line: int) -> None:
        self.blocks.append(line)

    def on_comparison(self, place: int, left: Value, right: Value) -> None:
        if type(left) is type(right) is int:
            gap = left - right
            self.distances.add((place, gap.bit_length() if gap >= 0 else -gap.bit_length()))
        elif type(left) is str:
            self.distances.add((place, left == right))

    def features(self) -> set[object]:
        counts = Counter(self.blocks).items()
        return {*self.distances, *(("block", line, min(n.bit_length(), 5)) for line, n in counts)}


class Runner:
    """Raises PseudocodeError if the program cannot be compiled with these answers."""

    def __init__(
        self,
        question: Question,
        domain: Domain,
        answers: Mapping[str, str],
        observer: Observer | None = None,
        like: PreparedProgram | None = None,
    ) -> None:
        self._like = like
        self.readings_tried = Counter[object]()  # How many runs met each set of open readings.
        self._domain, self._question, self.course = domain, question, Course()
        self._interpreter = replace(question.interpreter(answers), observer=observer)
        self._programs: dict[frozenset[tuple[str, str]], PreparedProgram] = {}
        self.program = self._like = self._prepared({})

    def _prepared(self, picks: Mapping[str, str]) -> PreparedProgram:
        if (key := frozenset(picks.items())) not in self._programs:
            inputs = [slot.name for slot in self._domain.signatures[GLOBALS]]
            interpreter, source = self._interpreter.picking(picks), self._question.source()
            self._programs[key] = PreparedProgram(
                interpreter, source, inputs, self.course, self._like
            )
        return self._programs[key]

    def run(
        self,
        given: Input,
        steps: int,
        picks: Mapping[str, str] | None = None,
        describes: bool = False,
    ) -> Outcome:
        """Return an outcome whose `value` is the list of its Results."""
        program, domain = self._prepared(picks or {}), self._domain
        results: list[Result] = []

        def observe(form: Text, subject: Text | str, value: Value) -> None:
            shown = brief(value, _MOST_SHOWN) if describes else ""
            results.append(Result(shape_of(value), form, subject, shown))

        def work(outcome: Outcome) -> None:
            texts = domain.calls_text(given) if describes else [""] * len(given.calls)
            for number, (call, text) in enumerate(zip(given.calls, texts, strict=True), 1):
                if call.values is None:
                    _, value, changed = program.call_as_written(call.written)
                    arguments = {
                        name: changed.get(name) for name in program.parameters.get(call.name, ())
                    }
                else:
                    value, after = program.call(
                        call.name, [made(one, program) for one in domain.arguments(call)]
                    )
                    arguments = dict(zip(program.parameters[call.name], after, strict=True))
                program.machine.end_line()
                place = _NTH_CALL.fill(number, text) if describes else ""
                observe(_CALL_RETURNS if len(given.calls) > 1 else _RETURNS, place, value)
                for name, argument in arguments.items():
                    if call.values is None or type(call.values[name]) is tuple:
                        observe(_ENDS_AS, name, argument)
            variables = program.linked.global_values()
            for name in domain.result_globals:
                observe(_ENDS_AS, name, variables.get(name))
            printed = shorten(" / ".join(outcome.output), _MOST_SHOWN) if describes else ""
            results.insert(0, Result([*outcome.output], _PRINTS, "", f'"{printed}"'))

        self.course.blocks.clear()
        self.course.distances.clear()
        outcome = program.run(
            work,
            Limits(steps, min(steps, _DEEPEST), _LARGEST_ARRAY),
            self.makers(given.given, program),
        )
        outcome.value = results
        return outcome

    def makers(self, values: Values, program: PreparedProgram) -> dict[str, Callable[[], Value]]:
        """Return a function for each global of the input, which makes its first value."""
        return {
            slot.name: partial(_made_global, slot.packed, values[slot.name], program)
            for slot in self._domain.signatures[GLOBALS]
        }

    def under_each_reading(self, given: Input, steps: int, first: Outcome) -> list[Outcome]:
        """Return the outcome of each open reading that the run met and that no fault rules out."""
        if not first.met:
            return [first]
        outcomes = each_reading(lambda picks: self.run(given, steps, picks), first)
        return remaining([*islice(outcomes, _MOST_READINGS)])


def _made_global(pack: Callable[[Data], Data], data: Data, program: PreparedProgram) -> Value:
    return None if data is None else made(pack(data), program)


def made(data: Data, program: PreparedProgram) -> Value:
    """Turn packed data into new values, which the program may change."""
    if type(data) is Built:
        return program.call(data.name, [made(argument, program) for argument in data.arguments])[0]
    return [made(item, program) for item in data] if type(data) is tuple else data


def shape_of(value: Value) -> list[object]:
    """Flatten a value. Two lists or trees get the same shape if they are linked in the same way."""
    shape: list[object] = []
    numbers: dict[int, int] = {}
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if type(item) is bool:
            shape.append((item,))  # Python holds that True is 1.
        elif type(item) is list or (not isinstance(item, Instance) and is_array(item)):
            shape.append(("array", len(item)))
            waiting += item
        elif not isinstance(item, Instance):
            shape.append(item)
        elif id(item) in numbers:
            shape.append(("again", numbers[id(item)]))
        else:
            numbers[id(item)], contents = len(numbers), item.contents()
            shape.append((type(item).__name__, len(contents)))
            waiting += contents.values() if isinstance(contents, dict) else contents
    return shape


def are_alike(first: list[object], second: list[object]) -> bool:
    """Compare two shapes. Real numbers need agree to only nine digits."""
    return first == second or (len(first) == len(second) and all(map(_is_close, first, second)))


def _is_close(a: Value, b: Value) -> bool:
    types = {type(a), type(b)}
    is_real = float in types and types <= {int, float} and max(abs(a), abs(b)) < 1e300
    return bool(a == b or (is_real and math.isclose(a, b, abs_tol=1e-12)))


def first_other_result(first: Outcome, second: Outcome) -> tuple[Result, Result] | None:
    """Return the first result in which two runs differ. Of a long output, that is one line."""
    if (
        first.output != second.output
        and max(len(" / ".join(run.output)) for run in (first, second)) > 60
    ):
        lines = enumerate(zip_longest(first.output, second.output), 1)
        number, (ours, theirs) = next((n, pair) for n, pair in lines if pair[0] != pair[1])
        return _line_result(number, ours), _line_result(number, theirs)
    pairs = zip(first.value, second.value, strict=True)
    return next(((a, b) for a, b in pairs if not are_alike(a.shape, b.shape)), None)


def _line_result(number: int, line: str | None) -> Result:
    shown = "-" if line is None else f'"{shorten(line, _MOST_SHOWN)}"'
    return Result([line], _NTH_LINE, str(number), shown)


def brief(value: Value, most: int) -> str:
    """Show a value without the members that are 未定義, which would bury the shape of a tree."""
    return shorten(re.sub(r", \w+: 未定義(?=[,}])", "", show(value, 5 * most)), most)


def agree(first: Outcome, second: Outcome) -> bool:
    return not (first.error or second.error or first_other_result(first, second))


def main_result(outcome: Outcome) -> Result | None:
    """Return the most telling result of a run that ended: its output, or what it returned."""
    output, *others = outcome.value
    told = [result for result in others if result.shape != [None]]
    returned = [result for result in told if result.form is not _ENDS_AS]
    results: list[Result] = [output] if output.shape else returned[-1:] or told[-1:]
    return results[0] if results else None


def summary(outcome: Outcome) -> Text:
    if outcome.error:
        return outcome.error.cause
    return result.text() if (result := main_result(outcome)) else _NO_RESULT
