"""What one run owns: its limits, its output and its choice of the first element number."""

from collections.abc import Callable
from dataclasses import dataclass

from ..text.language import Text, same, sentences
from .errors import PseudocodeError
from .lexer import MAX_DIGITS, MAX_NESTING
from .values import Value, as_array, as_integer, is_array

NUMBER_BOUND = 10**MAX_DIGITS
MAX_OUTPUT = 2_000_000  # characters


@dataclass(frozen=True)
class Limits:
    steps: int = 3_000_000
    depth: int = 2_000
    array_size: int = 1_000_000


def over_limit(what: Text, most: int, option: str = "") -> PseudocodeError:
    cause = Text("{}が上限の {:,} を超えました。", "{} passed the limit of {:,}.").fill(what, most)
    advice = Text("{} で変えられます。", "{} changes it.").fill(option) if option else same("")
    return PseudocodeError("limit", sentences(cause, advice))


def number_too_large() -> PseudocodeError:
    cause = Text(
        "数が大きすぎます（整数は {:,} 桁、実数は 10 の 308 乗まで）。",
        "The number is too large (the limit is {:,} digits, or 1e308 for a real).",
    )
    return PseudocodeError("limit", cause.fill(MAX_DIGITS))


class Machine:
    def __init__(self, limits: Limits, base: int, write: Callable[[str], None]) -> None:
        self.limits, self.base = limits, base
        self.steps_left = limits.steps
        self.depth = 0
        self._write, self._written = write, 0

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise self.out_of_steps()

    def out_of_steps(self) -> PseudocodeError:
        return over_limit(
            Text("実行ステップ数", "The number of steps"), self.limits.steps, "--max-steps"
        )

    def check_size(self, size: int) -> None:
        if size > self.limits.array_size:
            what = Text("配列や文字列の大きさ", "The size of an array or a string")
            raise over_limit(what, self.limits.array_size, "--max-array")

    def handle(self, size: int) -> None:
        """Work on many elements counts as steps, so that the step limit bounds time and memory."""
        self.check_size(size)
        self.spend(size // 4)

    def print(self, line: str) -> None:
        self._written += len(line) + 1
        if self._written > MAX_OUTPUT:
            raise over_limit(Text("出力の文字数", "The output's length"), MAX_OUTPUT)
        self._write(line)

    def copy(self, value: Value, depth: int = 0) -> Value:
        """Arrays are copied all the way down. Instances are shared."""
        if not is_array(value):
            return value
        if depth > MAX_NESTING:
            raise over_limit(Text("配列の入れ子", "The nesting of arrays"), MAX_NESTING)
        self.handle(len(value) + 4 * (depth > 0))
        return [each if type(each) is int else self.copy(each, depth + 1) for each in value]

    def position(self, array: Value, number: Value) -> int:
        """Where element `number` is in a Python sequence."""
        number = as_integer(number)
        if self.base <= number < len(array) + self.base:
            return int(number) - self.base
        cause = Text("要素番号 {} は範囲外です（{}）。", "Index {} is out of range ({}).")
        span = Text("{}～{}", "{} to {}").fill(self.base, len(array) + self.base - 1)
        error = PseudocodeError(
            "index-out-of-range",
            cause.fill(number, span if len(array) else Text("配列は空です", "the array is empty")),
        )
        error.fits_base = 0 if number == 0 else 1 if number == len(array) else None
        raise error

    def element(self, array: Value, number: Value) -> Value:
        elements = as_array(array)
        return elements[self.position(elements, number)]
