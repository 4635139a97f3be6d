"""The kinds of restriction on an input. Each can test values, and change them so that they pass."""

import operator
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import cycle, islice
from typing import NamedTuple

from ...questions.stated_inputs import Amount
from ...text.language import Text, same
from .model import Data, Values, leaves, map_leaves, written

_SIGNS: dict[str, tuple[Callable[[Data, Data], bool], str]] = {
    "≧": (operator.ge, "以上"),
    "＞": (operator.gt, "より大きい"),
    "≦": (operator.le, "以下"),
    "＜": (operator.lt, "未満"),
    "＝": (operator.eq, "と等しい"),
}


class Standing(Enum):
    ASSUMED = 1  # No input breaks it.
    OPEN = 2  # Nothing settles it. If an answer fails only beyond it, we ask.
    USUAL = 3  # It goes without saying, unless the program has a branch for what lies beyond.


class Restriction(NamedTuple):
    text: Text
    holds: Callable[[Values], bool]
    repair: Callable[[Values], object] = lambda values: None
    standing: Standing = Standing.ASSUMED
    condition: str = ""  # The same in the notation, if that is short.

    def left(self, standing: Standing) -> "Restriction":
        return self._replace(standing=standing)


def _on_one(
    name: str, form: Text, repaired: Callable[[Data], Data], *details: object
) -> Restriction:
    """Restrict one input to the values that `repaired` leaves as they are."""
    return Restriction(
        form.fill(name, *details),
        lambda values: bool(repaired(values[name]) == values[name]),
        lambda values: values.update({name: repaired(values[name])}),
    )


def bound(name: str, is_array: bool, is_size: bool, sign: str, amount: Amount) -> Restriction:
    """Bound a number, each item of an array, or its size. `sign` is ≧, ≦ or ＝."""
    sign = {"≧": "＞", "≦": "＜"}[sign] if amount.is_excluded else sign
    passes, words = _SIGNS[sign]
    other = f"{amount.name}の要素数" if amount.is_size else amount.name
    offset = f" {'＋－'[amount.number < 0]} {abs(amount.number)}" if amount.number else ""
    limit_text = other + offset if other else str(amount.number)

    def limit(values: Values) -> Data:
        value: Data = values[amount.name] if amount.name else 0
        return amount.number + (len(value) if amount.is_size else value)

    def holds(values: Values) -> bool:
        edge, value = limit(values), values[name]
        return passes(len(value), edge) if is_size else all(passes(x, edge) for x in leaves(value))

    def repair(values: Values) -> None:
        edge, value = limit(values), values[name]

        def mirrored(number: Data) -> Data:
            if passes(number, edge) or sign == "＝":
                return edge if sign == "＝" else number
            if sign in "≧＞":
                return edge + (abs(number) or (0.5 if amount.is_excluded else 0))
            if amount.is_excluded:
                return edge - 0.5
            return edge - (number - edge - 1) % max(1, edge) if edge > 1 else edge - number % 2

        if not is_size:
            values[name] = map_leaves(mirrored, value)
        elif not passes(len(value), edge) and 0 <= edge <= 200:
            values[name] = tuple(islice(cycle(value), int(edge)))

    subject = same(name)
    if is_size:
        subject = Text("{} の要素数", "the size of {}").fill(name)
    elif is_array:
        subject = Text("{} の各要素", "each element of {}").fill(name)
    shown = Text(
        limit_text,
        limit_text.replace(other, f"the size of {amount.name}") if amount.is_size else limit_text,
    )
    own = f"{name}の要素数" if is_size else f"{name}の全ての要素" if is_array else name
    text = same("{} {} {}").fill(subject, sign, shown)
    return Restriction(text, holds, repair, condition=f"{own} が {limit_text} {words}")


def _in_order(items: Data, is_reversed: bool = False) -> Data:
    return tuple(sorted(items, key=lambda item: getattr(item, "number", item), reverse=is_reversed))


def ascending(name: str) -> Restriction:
    return _on_one(name, Text("{} は昇順", "{} is in ascending order"), _in_order)


def descending(name: str) -> Restriction:
    form = Text("{} は降順", "{} is in descending order")
    return _on_one(name, form, lambda items: _in_order(items, True))


def distinct(name: str) -> Restriction:
    form = Text("{} に同じ値はない", "{} has no equal elements")
    return _on_one(name, form, lambda items: tuple(dict.fromkeys(items)))


def permutation(name: str, first: int) -> Restriction:
    def ranks(items: Data) -> Data:
        order = sorted(range(len(items)), key=items.__getitem__)
        return tuple(first + order.index(place) for place in range(len(items)))

    form = Text(
        "{} は {} からの連続した整数の並べ替え", "{} holds the numbers from {} on, once each"
    )
    return _on_one(name, form, ranks, first)


def heap(name: str, is_largest_first: bool, free: slice) -> Restriction:
    """Restrict an array to a heap, apart from the elements in `free`, such as a changed root."""

    def repaired(items: Data) -> Data:
        nodes, skipped = [*items], range(len(items))[free]
        for child in [*range(len(nodes))] * len(nodes).bit_length():
            parent = (child - 1) // 2
            if child and parent not in skipped and child not in skipped:
                pair = sorted([nodes[parent], nodes[child]], reverse=is_largest_first)
                nodes[parent], nodes[child] = pair
        return tuple(nodes)

    but = Text("根を除いて", " apart from its root") if free.stop == 1 else same("")
    but = Text("末尾を除いて", " apart from its last element") if free.start == -1 else but
    return _on_one(name, Text("{} は{}ヒープ", "{} is a heap{}"), repaired, but)


def different(names: Sequence[str]) -> Restriction:
    text = Text("{} は互いに異なる", "{} differ from each other").fill(", ".join(names))
    return Restriction(text, lambda values: len({values[name] for name in names}) == len(names))


def contained(name: str, array: str) -> Restriction:
    def repair(values: Values) -> None:
        if items := values[array]:
            values[name] = items[sum(map(ord, repr(values[name]))) % len(items)]

    return Restriction(
        Text("{} は {} の要素", "{} is an element of {}").fill(name, array),
        lambda values: values[name] in values[array],
        repair,
    )


def one_of(name: str, choices: Sequence[Data]) -> Restriction:
    def repaired(item: Data) -> Data:
        number = sum(map(ord, item)) if type(item) is str else int(item)
        return item if item in choices else choices[number % len(choices)]

    form, listed = Text("{} に使う値は {}", "{} uses only {}"), " ".join(map(written, choices))
    return _on_one(name, form, lambda data: map_leaves(repaired, data), listed)


def small_or(name: str, most: int, marker: int) -> Restriction:
    """Keep the items far below a value such as 999, which stands for infinity."""

    def repaired(item: Data) -> Data:
        return item if item <= most else marker if item > marker // 2 else item % most + 1

    form = Text("{} の各要素は {} 以下か {}", "each element of {} is at most {}, or is {}")
    return _on_one(name, form, lambda data: map_leaves(repaired, data), most, marker)


def _cells(rows: Data, cell: Callable[[int, int], Data]) -> Data:
    return tuple(tuple(cell(r, c) for c in range(len(row))) for r, row in enumerate(rows))


def _with_width(rows: Data, width: int) -> Data:
    return tuple(tuple(islice(cycle(row), width)) for row in rows)


def rectangular(name: str) -> Restriction:
    form = Text("{} の各行は同じ長さで、空でない", "the rows of {} are equally long and not empty")
    repairing = _on_one(name, form, lambda rows: _with_width(rows, len(rows[0])) if rows else rows)
    return repairing._replace(holds=lambda values: all(values[name]) and repairing.holds(values))


def fixed_width(name: str, width: int) -> Restriction:
    form = Text("{} は {} 列", "{} has {} column(s)")
    return _on_one(name, form, lambda rows: _with_width(rows, width), width)


def square(name: str) -> Restriction:
    form = Text("{} は行数と列数が等しい", "{} is square")
    return _on_one(name, form, lambda rows: _with_width(rows, len(rows)))


def symmetric(name: str) -> Restriction:
    def mirrored(rows: Data) -> Data:
        if any(len(row) != len(rows) for row in rows):
            return ()
        return _cells(rows, lambda r, c: rows[min(r, c)][max(r, c)])

    return _on_one(name, Text("{} は対称", "{} is symmetric"), mirrored)


def diagonal(name: str, value: Data) -> Restriction:
    def repaired(rows: Data) -> Data:
        return _cells(rows, lambda r, c: value if r == c else rows[r][c])

    return _on_one(
        name, Text("{} の対角成分は {}", "the diagonal of {} is {}"), repaired, written(value)
    )


def border(name: str, value: Data) -> Restriction:
    def repaired(rows: Data) -> Data:
        def cell(r: int, c: int) -> Data:
            is_inside = 0 < r < len(rows) - 1 and 0 < c < len(rows[r]) - 1
            return rows[r][c] if is_inside else value

        return _cells(rows, cell)

    return _on_one(name, Text("{} の外周は {}", "the border of {} is {}"), repaired, written(value))


def as_printed(name: str, value: Data) -> Restriction:
    return _on_one(
        name, Text("{} は問題に書かれた値のまま", "{} has the paper's value"), lambda _: value
    )


def first_item(name: str, value: Data) -> Restriction:
    form = Text("{} の先頭の要素は {}", "the first element of {} is {}")
    return _on_one(name, form, lambda items: (value, *items[1:]), value)
