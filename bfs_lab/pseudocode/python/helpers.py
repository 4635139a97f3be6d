"""Helpers for what the notation has and Python lacks. A translation gets a copy of those it uses.

This module is never called: prelude.py reads its source. Write its docstrings for the student who
reads the translation.
"""

import heapq
import math
import operator
from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from ..runtime.formatting import text_pieces
from ..runtime.values import Value, calculate_in_decimal, without_rounding_error

BASE = 1  # A translation replaces this with its own first index.


def elements(items: Value) -> Value:
    """Return the elements of an array, a string or a container, without the unused slot."""
    if type(items) is list:
        return items[BASE:]
    return items if type(items) is str else items.contents()


def array(items: Value) -> Value:
    return items if type(items) is str else [None] * BASE + items


def length(items: Value) -> int:
    return len(items) - BASE if type(items) is list else len(elements(items))


def element(items: Value, number: int) -> Value:
    return items[number - BASE if type(items) is str else number]


def copied(value: Value) -> Value:
    """Copy an array and all the arrays inside it, as an assignment does in the notation."""
    return [copied(item) for item in value] if type(value) is list else value


def converted(value: Value, convert: Callable[[Value], Value]) -> Value:
    return [converted(item, convert) for item in value] if type(value) is list else convert(value)


def repeated(count: int, value: Value) -> Value:
    return array([copied(value) for _ in range(count)])


def appended(items: Value, value: Value) -> Value:
    items += value if type(items) is str else [value]
    return items


def put_both(
    a: Value, b: Value, first: Value, first_key: Value, second: Value, second_key: Value
) -> None:
    """Store two values. Both places were located before either one changes."""
    first[first_key], second[second_key] = a, b


def counting(
    value: int, last: Callable[[], int], step: int, counter: Value = None
) -> Iterator[int]:
    """Count like range, but allow the loop body to change the end and the counter."""
    while value <= last() if step > 0 else value >= last():
        yield value
        value = (counter() if counter else value) + step


def counting_reals(
    value: Value, last: Value, step: Value, counter: Value = None
) -> Iterator[Value]:
    """Count like range, but allow reals, and read the end again each time."""
    value, step = (
        from_python(without_rounding_error(to_python(value))),
        from_python(without_rounding_error(to_python(step))),
    )
    while value <= last() if step > 0 else value >= last():
        yield value
        value = from_python(
            without_rounding_error(to_python((counter() if counter else value) + step))
        )


def counting_past(
    value: Value, last: Value, step: Value, counter: Value = None
) -> Iterator[tuple[Value, bool]]:
    """Count without stopping, and give with each value whether it is past the end."""
    while True:
        yield value, value > last() if step() > 0 else value < last()
        value = (counter() if counter else value) + step()


def counting_by(value: Value, last: Value, step: Value, counter: Value = None) -> Iterator[Value]:
    """Count with a step that the loop body may change."""
    while value <= last() if step() > 0 else value >= last():
        yield value
        value = (counter() if counter else value) + step()


def grown(items: Value, value: Value, at: list[int]) -> Value:
    """Store a value in an array that has no stated size, and extend the array if needed."""
    items, number = [None] * BASE if items is None else items, at[0]
    items += [None] * (number + 1 - len(items))
    items[number] = grown(items[number], value, at[1:]) if at[1:] else value
    return items


def to_python(value: Value) -> Value:
    return float(value) if isinstance(value, float) else value


def from_python(value: Value) -> Value:
    return Real(value) if type(value) is float else value


def real_operators(compute: Value) -> Value:
    def forwards(a: Value, b: Value) -> Value:
        return Real(calculate_in_decimal(compute, to_python(a), to_python(b)))

    return forwards, lambda b, a: forwards(a, b)


def on_rounded_values(function: Value) -> Value:
    return lambda *values: function(*(without_rounding_error(to_python(value)) for value in values))


class Real(float):
    """A real that calculates in decimal: 100.1 - 100 is 0.1, not 0.09999999999999432."""

    __add__, __radd__ = real_operators(operator.add)
    __sub__, __rsub__ = real_operators(operator.sub)
    __mul__, __rmul__ = real_operators(operator.mul)
    __truediv__, __rtruediv__ = real_operators(operator.truediv)
    __pow__, __rpow__ = real_operators(operator.pow)
    __eq__, __ne__ = map(on_rounded_values, [operator.eq, operator.ne])
    __lt__, __le__ = map(on_rounded_values, [operator.lt, operator.le])
    __gt__, __ge__ = map(on_rounded_values, [operator.gt, operator.ge])
    __str__, __int__, __floor__, __ceil__ = map(
        on_rounded_values, [str, int, math.floor, math.ceil]
    )

    def __neg__(self) -> "Real":
        return Real(-float(self))

    def __abs__(self) -> "Real":
        return Real(abs(float(self)))


def integer(value: Value) -> Value:
    if not isinstance(value, float) or math.isinf(value):
        return value
    if value != int(value):
        raise TypeError(f"{value} is not an integer")
    return int(value)


def real(value: Value) -> Value:
    return None if value is None else Real(value)


def divide(a: Value, b: Value) -> Value:
    """Divide. The result is an integer if two integers divide exactly."""
    return a // b if type(a) is type(b) is int and a % b == 0 else from_python(a / b)


def divide_whole(a: Value, b: Value) -> Value:
    return a // b if type(a) is type(b) is int else a / b


def quotient(a: Value, b: Value) -> Value:
    return a // b if isinstance(a, int) and isinstance(b, int) else math.floor(a / b)


def toward_zero(operation: Value, a: Value, b: Value) -> Value:
    """Take a quotient or a remainder as if the quotient were rounded toward 0."""
    return -operation(-a, b) if (a < 0) != (b < 0) else operation(a, b)


def rounded_outward(value: Value) -> Value:
    return math.ceil(value) if value > 0 else math.floor(value)


def ratio(a: Value, b: Value) -> Value:
    return Fraction(a, b) if type(a) is type(b) is int else a / b


def power(a: Value, b: Value) -> Value:
    return from_python(a**b)


def square_root(value: Value) -> Value:
    return Real(value) ** 0.5


def rounded(value: Value) -> Value:
    """Round halves away from 0. Python's own round goes to the nearest even number."""
    size = value if type(value) is int else math.floor((2 * abs(value) + 1) / 2)
    return -abs(size) if value < 0 else size


def divisible(number: int, *divisors: int) -> bool:
    return all(number % divisor == 0 for divisor in divisors)


def bit_number(value: Value) -> Value:
    """Read an integer such as 10000000 as bits, because the other operand is bits."""
    is_bits = type(value) is int and len(str(value)) == 8 and not str(value).strip("01")
    return int(str(value), 2) if is_bits else int(value)


def bit_operators(compute: Value) -> Value:
    def forwards(a: Value, b: Value) -> Value:
        return Bits(compute(bit_number(a), bit_number(b)) % 256)

    return forwards, lambda b, a: forwards(a, b)


def bit_comparison(compare: Value) -> Value:
    return lambda a, b: compare(int(a), None if b is None else bit_number(b))


class Bits(int):
    """An 8-bit value. Bits that overflow are lost."""

    __and__, __rand__ = bit_operators(operator.and_)
    __or__, __ror__ = bit_operators(operator.or_)
    __xor__, __rxor__ = bit_operators(operator.xor)
    __lshift__, __rlshift__ = bit_operators(operator.lshift)
    __rshift__, __rrshift__ = bit_operators(operator.rshift)
    __add__, __radd__ = bit_operators(operator.add)
    __sub__, __rsub__ = bit_operators(operator.sub)
    __mul__, __rmul__ = bit_operators(operator.mul)
    __mod__, __rmod__ = bit_operators(operator.mod)
    __floordiv__, __rfloordiv__ = __truediv__, __rtruediv__ = bit_operators(operator.floordiv)
    __eq__, __ne__ = map(bit_comparison, [operator.eq, operator.ne])
    __lt__, __le__ = map(bit_comparison, [operator.lt, operator.le])
    __gt__, __ge__ = map(bit_comparison, [operator.gt, operator.ge])

    def __invert__(self) -> "Bits":
        return Bits(255 - int(self))

    def __str__(self) -> str:
        return format(int(self), "08b")


def bits(value: Value) -> Value:
    return None if value is None else Bits(bit_number(value))


def bitwise(compute: Value, a: Value, b: Value) -> Value:
    """Apply a bit operator. If the operands all look like bits (10000000), treat them as bits."""
    judged = [a] if compute in (operator.lshift, operator.rshift) else [a, b]
    return compute(
        bits(a) if all(bit_number(operand) != int(operand) for operand in judged) else a, b
    )


def negation(value: Value) -> Value:
    return not value if type(value) is bool else ~value


def both(first: Value, second: Callable[[], Value]) -> Value:
    """Calculate `and`, which on numbers combines their bits."""
    return first and second() if type(first) is bool else first & second()


def either(first: Value, second: Callable[[], Value]) -> Value:
    """Calculate `or`, which on numbers combines their bits."""
    return first or second() if type(first) is bool else first | second()


def column_count(rows: Value) -> int:
    return length(rows[BASE]) if length(rows) else 0


def portion(items: Value, first: int, last: int) -> Value:
    return array(elements(items)[first - 1 : max(last, 0)])


def last_elements(items: Value, count: int) -> Value:
    return portion(items, length(items) - count + 1, length(items))


def total_of(numbers: Value) -> Value:
    result = 0
    for number in numbers[BASE:]:
        result += total_of(number) if type(number) is list else number
    return result


def column(rows: Value, index: int) -> Value:
    return array([row[index] for row in rows[BASE:]])


def average_of(numbers: Value) -> Value:
    return from_python(total_of(numbers) / length(numbers))


def ascending(items: Value) -> Value:
    return array(sorted(elements(items)))


def without_repeats(items: Value) -> Value:
    found = elements(items)
    return array([item for place, item in enumerate(found) if item not in found[:place]])


def without(items: Value, value: Value) -> Value:
    return array([item for item in elements(items) if item != value])


def innermost(items: Value) -> Value:
    rows = (elements(innermost(item)) if type(item) is list else [item] for item in elements(items))
    return array([item for row in rows for item in row])


def backwards(items: Value) -> Value:
    return array(elements(items)[::-1])


def joined(first: Value, second: Value) -> Value:
    return copied(first + second[BASE:]) if type(first) is list else text(first) + text(second)


def remove_at(items: Value, number: int) -> None:
    del items[number - 1 + BASE]


def insert_at(items: Value, number: int, value: Value) -> None:
    items.insert(number - 1 + BASE, copied(value))


def fill(items: Value, value: Value) -> None:
    for n in range(BASE, len(items)):
        if type(items[n]) is list and type(value) is not list:
            fill(items[n], value)
        else:
            items[n] = copied(value)


def unwrapped(value: Value) -> Value:
    if type(value) is list:
        return value[BASE:]
    return value.contents() if hasattr(value, "contents") else value


def show(value: Value) -> str:
    """Format a value as the notation writes it."""
    return "".join(text_pieces(value))


def text(value: Value) -> str:
    return value if type(value) is str else show(value)


changed: dict[str, Value] = {}


def watched(procedure: Callable[..., Value], *names: str) -> Callable[..., Value]:
    """Wrap a procedure so that it records each argument that it changes."""

    def call(*arguments: Value) -> Value:
        before = [show(argument) for argument in arguments]
        result = procedure(*arguments)
        for n, argument in enumerate(arguments):
            if show(argument) != before[n]:
                changed[names[n]] = argument
        return result

    return call


def show_call(result: Value, returned: str, altered: str) -> None:
    if result is not None:
        print(returned, show(result))
    for name, value in changed.items():
        if value is not result:
            print(altered, name, "=", show(value))
    changed.clear()


# Templates for containers. A translation gets one class with only the methods that it calls.


class Container:
    def __init__(self) -> None:
        self._items: Any = deque()

    def contents(self) -> Value:
        return list(self._items)

    def size(self) -> int:
        return len(self._items)

    def is_empty(self) -> bool:
        return not self._items

    def add(self, value: Value) -> None:
        self._items.append(value)

    def peek(self) -> Value:
        return self._items[0]


class Queue(Container):
    def take(self) -> Value:
        return self._items.popleft()


class Stack(Container):
    def peek(self) -> Value:
        return self._items[-1]

    def take(self) -> Value:
        return self._items.pop()


class PriorityQueue(Container):
    def __init__(self) -> None:
        self._items, self._arrivals = [], 0

    def contents(self) -> Value:
        return [entry[-1] for entry in sorted(self._items)]

    def add(self, value: Value, priority: Value = None) -> None:
        self._arrivals += 1
        rank = value if priority is None else priority
        heapq.heappush(self._items, (rank, self._arrivals, value))

    def peek(self) -> Value:
        return self._items[0][-1]

    def take(self) -> Value:
        return heapq.heappop(self._items)[-1]


class MaxPriorityQueue(PriorityQueue):
    def add(self, value: Value, priority: Value = None) -> None:
        self._arrivals += 1
        rank = -(value if priority is None else priority)
        heapq.heappush(self._items, (rank, self._arrivals, value))


class List(Container):
    def get(self, number: int) -> Value:
        return self._items[number - BASE]

    def set(self, number: int, value: Value) -> None:
        self._items[number - BASE] = value

    def remove(self, number: int) -> Value:
        value = self._items[number - BASE]
        del self._items[number - BASE]
        return value

    def contains(self, value: Value) -> bool:
        return value in self._items
