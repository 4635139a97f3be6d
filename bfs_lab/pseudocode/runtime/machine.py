"""The state of one run: its limits, its output, and the index that its arrays start at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from ...text.errors import Remedy
from ...text.language import Text
from ..errors import PseudocodeError
from ..paste.source import Token
from ..readings import Readings
from ..syntax import tree
from ..syntax.lexer import MAX_DIGITS, MAX_NESTING
from .type_checks import as_array, as_integer
from .values import Value, is_array

NUMBER_BOUND = 10**MAX_DIGITS
MAX_OUTPUT = 2_000_000  # characters
DIVISIONS = ("integer", "real")  # what ÷ of two integers may give
_WATCHED_STEPS = 50_000
_PLAIN_TYPES = {int, float, str, bool, type(None)}

Conform = Callable[[Value], Value]  # checks a value against a type, and returns the value to store


@dataclass(frozen=True)
class Limits:
    steps: int = 3_000_000
    depth: int = 2_000
    array_size: int = 1_000_000


def over_limit(what: Text, most: int, option: str = "") -> PseudocodeError:
    """Make the error for an exceeded limit. `option` is the setting that changes the limit."""
    cause = Text("{}が上限の {:,} を超えました。", "{} passed the limit of {:,}.").fill(what, most)
    return PseudocodeError("limit", cause, None, *([Remedy(option)] if option else []))


def number_too_large() -> PseudocodeError:
    cause = Text(
        "数が大きすぎます（整数は {:,} 桁、実数は 10 の 308 乗まで）。",
        "The number is too large (the limit is {:,} digits, or 1e308 for a real).",
    )
    return PseudocodeError("limit", cause.fill(MAX_DIGITS))


class Probe(Protocol):
    """Follows the course of a run, more cheaply than an observer of its lines."""

    def on_block(self, line: int) -> None: ...

    def on_comparison(self, place: int, left: Value, right: Value) -> None: ...


class Machine:
    def __init__(
        self,
        limits: Limits,
        base: int,
        write: Callable[[str], None],
        watch: Callable[[int], None] | None = None,
    ) -> None:
        """`watch` is called regularly with the steps so far. It may raise to end the run."""
        self.limits, self.base, self._watch = limits, base, watch
        # A watched run gets its steps in batches, so that each block needs only one test.
        self.steps_left = min(limits.steps, _WATCHED_STEPS) if watch else limits.steps
        self._reserve = limits.steps - self.steps_left
        self.depth = 0
        self.division: str | None = None  # one of DIVISIONS, or None if it was not specified
        self.readings = Readings()
        # effects.look_ahead sets these three for a program. A lone expression needs none.
        self.has_effect: Callable[[tree.Expression], bool] = lambda node: False
        self.may_show_sharing: Callable[[tree.Assign], bool] = lambda node: False
        self.read_counters: dict[Token, Token] = {}
        # This is off for exam answers, where 「0 or 1」 is two guesses and must not count as 1.
        self.integers_have_bits = False
        # The keys are ids. Keeping each array alive stops Python from reusing its id.
        self.guarded_arrays: dict[int, tuple[list[Value], Sequence[Conform]]] = {}
        self.warn: Callable[[Text], None] = lambda warning: None
        self.on_output: Callable[[str], None] = lambda text: None  # gets output at once
        self.called_from: Token | None = None  # where a procedure was last called
        self.probe: Probe | None = None  # It must be set before the program is compiled.
        self._write, self._written = write, 0
        self._line: list[str] = []

    def restart(self, limits: Limits) -> None:
        """Get ready to run the same compiled program again. This is for a run without `watch`."""
        self.limits, self.steps_left, self.depth = limits, limits.steps, 0
        self.readings.met, self.guarded_arrays, self._written, self._line = {}, {}, 0, []

    @property
    def steps_used(self) -> int:
        return min(self.limits.steps, self.limits.steps - self.steps_left - self._reserve)

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left + self._reserve < 0:
            raise self.out_of_steps()

    def refill_steps(self, at: Token) -> None:
        """Start the next batch of steps. If no steps remain, raise an error that points to `at`."""
        left = self.steps_left + self._reserve
        if left < 0 or self._watch is None:
            raise self.out_of_steps().placed(at)
        self.steps_left = min(left, _WATCHED_STEPS)
        self._reserve = left - self.steps_left
        self._watch(self.limits.steps - left)

    def halt(self) -> None:
        """End the program at its next block."""
        self.steps_left, self._reserve = -1, 0

    def out_of_steps(self) -> PseudocodeError:
        what = Text("実行ステップ数", "The number of steps")
        return over_limit(what, self.limits.steps, "max_steps")

    def check_size(self, size: int) -> None:
        if size > self.limits.array_size:
            what = Text("配列や文字列の大きさ", "The size of an array or a string")
            raise over_limit(what, self.limits.array_size, "max_array")

    def spend_on_elements(self, size: int, overhead: int = 0) -> None:
        """Count work on many elements as steps, so that the step limit bounds time and memory."""
        self.check_size(size)
        self.spend(size // 4 + overhead)

    def write(self, text: str) -> None:
        """Add text to the current line. The line is output when it ends."""
        self._written += len(text) + 1
        if self._written > MAX_OUTPUT:
            cause = Text(
                "出力が {:,} 文字の上限を超えました。出力を続けたまま終わらない繰返しかもしれません。",
                "The output is longer than the limit of {:,} characters. A loop that prints may never end.",
            )
            raise PseudocodeError("limit", cause.fill(MAX_OUTPUT))
        self._line.append(text)
        self.on_output(text)

    def end_line(self) -> None:
        if pieces := self._line:
            self._line = []
            self.on_output("\n")
            self._write("".join(pieces))

    def copy(self, value: Value, depth: int = 0) -> Value:
        """Copy an array and all the arrays inside it. Instances are shared, not copied."""
        if not is_array(value):
            return value
        if depth >= MAX_NESTING:
            raise over_limit(Text("配列の入れ子", "The nesting of arrays"), MAX_NESTING)
        self.spend_on_elements(len(value), overhead=depth > 0)
        if {*map(type, value)} <= _PLAIN_TYPES:
            return [*value]
        return [item if type(item) is int else self.copy(item, depth + 1) for item in value]

    def guard(self, array: Value, checks: Sequence[Conform]) -> None:
        """Make an array keep its declared type, even when it is changed through another name.

        `checks` holds the check for its elements, the check for their elements, and so on.
        """
        if checks and type(array) is list and id(array) not in self.guarded_arrays:
            self.guarded_arrays[id(array)] = array, checks
            for row in array if checks[1:] else ():
                self.guard(row, checks[1:])

    def checked_element(self, array: Value, value: Value) -> Value:
        """Check a value against a guarded array's type, and return the value to store."""
        if guarded := self.guarded_arrays.get(id(array)):
            check, *deeper = guarded[1]
            value = check(value)
            self.guard(value, deeper)
        return value

    def position(self, array: Value, number: Value) -> int:
        """Check an index, and convert it to a position in a Python sequence."""
        number = as_integer(number)
        if self.base <= number < len(array) + self.base:
            return int(number) - self.base
        cause = Text("要素番号 {} は範囲外です（{}）。", "Index {} is out of range ({}).")
        span = Text("{}～{}", "{} to {}").fill(self.base, len(array) + self.base - 1)
        empty = Text("配列は空です", "the array is empty")
        if type(array) is str:
            empty = Text("文字列は空です", "the string is empty")
        cause = cause.fill(number, span if len(array) else empty)
        error = PseudocodeError("index-out-of-range", cause)
        error.fits_base = 0 if number == 0 else 1 if number == len(array) else None
        raise error

    def element(self, array: Value, number: Value) -> Value:
        elements = array if type(array) is str else as_array(array)
        return elements[self.position(elements, number)]
