"""Evaluate under one reading, and note where the other reading would give another value."""

from collections.abc import Callable, Iterator

from ..errors import PseudocodeError
from ..paste.source import Token
from ..readings import Readings
from ..syntax import tree
from .fast_paths import Evaluate, Frame, Operate
from .values import Value, is_number, without_rounding_error

_DEEPEST = 4  # Each nested comparison multiplies the work, so deeper ones take a second run.


def with_negative_operands(readings: Readings, at: Token, divide: Operate) -> Operate:
    """Wrap a quotient or a remainder that rounds down, so that it follows the topic `negative`."""
    goes_toward_zero = readings.picked("negative") == "toward-zero"

    def operate(left: Value, right: Value) -> Value:
        down = divide(left, right)
        if not is_number(left) or not is_number(right) or (left < 0) == (right < 0):
            return down
        toward_zero = -divide(-left, right)
        if toward_zero != down:
            readings.meet("negative", at)
        return toward_zero if goes_toward_zero else down

    return operate


def with_open_fractions(readings: Readings, at: Token, divide: Operate) -> Operate:
    """Wrap a ÷ that gives a real, so that it meets `division` if two integers leave a remainder."""

    def operate(left: Value, right: Value) -> Value:
        result = divide(left, right)
        if type(result) is float and type(left) is type(right) is int:
            readings.meet("division", at)
        return result

    return operate


def with_open_right_side(
    readings: Readings, node: tree.Binary, left: Evaluate, right: Evaluate
) -> Evaluate:
    """Compile an `and` or an `or` that follows the topic `and-or`."""
    deciding, runs_both = node.sign == "or", readings.picked("and-or") == "both"

    def evaluate(frame: Frame) -> Value:
        if left(frame) is not deciding:
            return right(frame)
        readings.meet("and-or", node.at)
        if runs_both:
            right(frame)
        return deciding

    return evaluate


def with_open_copy(readings: Readings, at: Token, copy: Evaluate) -> Evaluate:
    """Wrap an assignment's value, so that it meets `array-assignment` if it is an array."""

    def evaluate(frame: Frame) -> Value:
        if type(value := copy(frame)) is list:
            readings.meet("array-assignment", at)
        return value

    return evaluate


class Comparer:
    """Compiles both readings of an expression. A call that both contain is made only once."""

    def __init__(self, readings: Readings, compile_node: Callable[[tree.Expression], Evaluate]):
        self._readings, self._compile = readings, compile_node
        self.shared: dict[int, Evaluate] = {}  # by the id of the call's list of arguments
        self._depth = 0

    def compile(self, node: tree.Either) -> Evaluate:
        self._depth += 1
        try:
            return self._compared(node) if self._depth <= _DEEPEST else self._always_met(node)
        finally:
            self._depth -= 1

    def _always_met(self, node: tree.Either) -> Evaluate:
        first = self._compile(node.first)

        def evaluate(frame: Frame) -> Value:
            self._readings.meet(node.topic, node.at)
            return first(frame)

        return evaluate

    def _compared(self, node: tree.Either) -> Evaluate:
        results: list[dict[int, Value]] = []  # a stack, because a call may come back here
        calls = {id(call.arguments): call for call in _calls(node.first)}
        calls = {key: call for key, call in calls.items() if key not in self.shared}
        self.shared |= {
            key: _once(self._compile(call), key, results) for key, call in calls.items()
        }
        first, second = self._compile(node.first), self._compile(node.second)
        for key in calls:
            del self.shared[key]
        readings, topic, at = self._readings, node.topic, node.at

        def evaluate(frame: Frame) -> Value:
            try:
                value = first(frame)
            except PseudocodeError:
                readings.meet(topic, at)  # The other reading may not fail.
                raise
            if topic not in readings.met:
                try:
                    other = second(frame)
                except PseudocodeError:
                    return value  # A fault rules the other reading out.
                if other != value and without_rounding_error(other) != without_rounding_error(
                    value
                ):
                    readings.meet(topic, at)
            return value

        def sharing_calls(frame: Frame) -> Value:
            results.append({})
            try:
                return evaluate(frame)
            finally:
                results.pop()

        return sharing_calls if calls else evaluate


def _once(call: Evaluate, key: int, results: list[dict[int, Value]]) -> Evaluate:
    def evaluate(frame: Frame) -> Value:
        known = results[-1]
        if key not in known:
            known[key] = call(frame)
        return known[key]

    return evaluate


def _calls(node: tree.Expression) -> Iterator[tree.Call]:
    """Yield the calls in an expression, except those inside another call."""
    inner: set[int] = set()
    for part in tree.walk(node):
        if isinstance(part, tree.Call) and id(part) not in inner:
            inner |= {*map(id, tree.walk(part))}
            yield part
