"""Decide which inputs a question allows, from its statement and from what its examples share.

An example always wins: a restriction that one of them breaks was misread, and is dropped.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, factorial, floor, prod

from ...pseudocode.japanese import meanings
from ...questions.stated_inputs import Amount, StatedRule
from ...text.language import Text
from . import restrictions as only
from .model import Data, Slot, Values, leaves
from .restrictions import Restriction, Standing
from .survey import Survey

_CHANCE_ORDERS = 6  # Examples are sorted on purpose if they could have had this many orders.
_MOST_LETTERS = 16


class Assumptions:
    """The restrictions on the parameters of one procedure, or on the globals."""

    def __init__(
        self,
        slots: Sequence[Slot],
        examples: Sequence[Values],
        statement: str,
        rules: Sequence[StatedRule],
        survey: Survey,
        are_globals: bool,
    ) -> None:
        self._slots, self._examples = {slot.name: slot for slot in slots}, examples
        self._statement, self._survey, self._are_globals = statement, survey, are_globals
        self._scalars = [slot.name for slot in slots if not slot.rank]
        self._rules = rules
        self.restrictions: list[Restriction] = []
        kept = [slot for slot in slots if self._is_state(slot)]
        self._add(only.as_printed(slot.name, self._seen(slot)[0]) for slot in kept)
        # Repairs run in this order, so that a later one undoes as little as it can.
        for step in (self._items, self._sizes, self._layout, self._order):
            for slot in slots:
                self._add(iter(()) if slot in kept else step(slot))
        self._add(self._relations())

    def _add(self, candidates: Iterator[Restriction]) -> None:
        for candidate in candidates:
            is_new = all(candidate.text != known.text for known in self.restrictions)
            if is_new and self._is_shared(candidate):
                self.restrictions.append(candidate)

    def _is_shared(self, restriction: Restriction) -> bool:
        return all(map(restriction.holds, self._examples))

    def _said(self, kind: str, slot: Slot, of_size: bool = False) -> list[StatedRule]:
        rules = (rule for rule in self._rules if rule.kind == kind and slot.name in rule.names)
        return [rule for rule in rules if rule.is_about_size == of_size]

    def _mentions(self, pattern: str) -> bool:
        return re.search(pattern, self._statement) is not None

    def _seen(self, slot: Slot) -> list[Data]:
        return [example[slot.name] for example in self._examples]

    def _bounds(self, kind: str, slot: Slot, of_size: bool) -> list[Restriction]:
        """Return the stated bounds that the examples meet. Of two numbers, the looser counts."""
        is_least, is_whole = kind == "least", of_size or slot.kind == "整数"
        fixed: list[tuple[bool, float, Restriction]] = []
        relative: list[Restriction] = []
        for rule in self._said(kind, slot, of_size):
            amount = _inclusive(rule.amount, is_least) if is_whole else rule.amount
            if amount.name and (amount.name == slot.name and amount.is_size == of_size):
                continue
            if amount.name and not self._is_a_number(amount):
                continue
            bound = only.bound(slot.name, slot.rank > 0, of_size, "≧" if is_least else "≦", amount)
            bound = bound if rule.is_sure else bound.left(Standing.OPEN)
            if self._is_shared(bound) and amount.name:
                relative.append(bound)
            elif self._is_shared(bound):
                fixed.append((not rule.is_sure, amount.number * (1 if is_least else -1), bound))
        return [bound for *_, bound in sorted(fixed, key=lambda one: one[:2])[:1]] + relative

    def _is_a_number(self, amount: Amount) -> bool:
        other = self._slots.get(amount.name)
        return bool(
            other and (other.rank if amount.is_size else other.is_numeric and not other.rank)
        )

    def _items(self, slot: Slot) -> Iterator[Restriction]:
        name, items = slot.name, [*leaves(tuple(self._seen(slot)))]
        if self._are_globals and items and not self._is_variable_data(slot):
            yield only.as_printed(name, self._seen(slot)[0]).left(Standing.OPEN)
        if slot.kind == "文字" or (slot.kind == "文字列" and self._said("letters", slot)):
            yield from self._letters(slot, items)
        if not slot.is_numeric:
            return
        least, most = (self._bounds(kind, slot, False) for kind in ("least", "most"))
        if not most and slot.rank and len(items) >= 4 and {*items} == {0, 1}:
            yield only.one_of(name, [0, 1])
            return
        yield from least
        is_bounded = any(bound.standing == Standing.ASSUMED for bound in least)
        is_lowered = any(rule.amount.number < 1 for rule in self._said("least", slot))
        if not (is_bounded or (least and is_lowered) or self._said("negative", slot)):
            beyond = Standing.OPEN if slot.rank == 1 else Standing.USUAL
            lowest = 0 if 0 in items else -1 if min(items, default=0) == -1 else 1
            if lowest == 1 and slot.kind == "整数":
                yield only.bound(name, slot.rank > 0, False, "≧", Amount(1)).left(Standing.OPEN)
            yield only.bound(name, slot.rank > 0, False, "≧", Amount(min(lowest, 0))).left(beyond)
        yield from most
        if most or not slot.rank:
            return
        *rest, largest = sorted({0, *items})
        if items and largest <= 9 and self._mentions("各桁|桁ごと"):
            yield only.bound(name, True, False, "≦", Amount(9))
        elif largest >= 99 and largest >= 5 * rest[-1] and re.fullmatch("9+|10+", str(largest)):
            yield only.small_or(name, max(9, 2 * int(rest[-1])), largest)

    def _is_state(self, slot: Slot) -> bool:
        """What the procedures keep for themselves in a global changes only through calls."""
        is_kept = self._are_globals and slot.name in self._survey.written and self._examples
        return bool(is_kept and self._takes_arguments() and not self._is_variable_data(slot))

    def _is_variable_data(self, slot: Slot) -> bool:
        """Say whether the question is about any value of this global, and not just the paper's."""
        has_a_range = any(
            slot.name in rule.names and rule.is_sure
            for rule in self._rules
            if rule.kind in ("least", "most")
        )
        if has_a_range or slot.name in self._survey.given:
            return True
        is_named = self._mentions(rf"(?<![A-Za-z0-9_]){re.escape(slot.name)}(?![A-Za-z0-9_])")
        is_regular = len({len(row) for row in self._seen(slot)[0]}) == 1 if slot.rank == 2 else True
        is_written = slot.name in self._survey.written
        if is_written and self._takes_arguments() and self._statement:
            is_numbering = slot.rank == 1 and slot.is_numeric and _is_counting(self._seen(slot)[0])
            return slot.rank > 0 and is_regular and is_named and not is_numbering
        return slot.rank > 0 and is_regular and (is_named or is_written)

    def _takes_arguments(self) -> bool:
        procedures = (self._survey.procedures[name] for name in self._survey.outermost())
        return not self._survey.is_script and any(one.parameters for one in procedures)

    def _letters(self, slot: Slot, items: list[Data]) -> Iterator[Restriction]:
        stated = "".join(rule.letters for rule in self._said("letters", slot))
        tested = [
            text for text in self._survey.tested_literals() if type(text) is str and len(text) == 1
        ]
        letters = [*items, *(stated or tested)]
        if not stated:
            digits = "0123456789" if {*letters} & {*"23456789"} else ""
            in_binary = self._mentions("2 ?進") and not letters
            letters += "01" if in_binary else digits if items else digits + "abc"
        letters = sorted({*letters} - {'"'})
        if len(letters) == 1:
            letters.append("b" if letters == ["a"] else "a")
        restriction = only.one_of(slot.name, letters)
        if len(letters) > _MOST_LETTERS:
            text = Text("{} に使う文字は、問題に出てくるもの", "{} uses the question's characters")
            restriction = restriction._replace(text=text.fill(slot.name))
        yield restriction if stated else restriction.left(Standing.OPEN)

    def _sizes(self, slot: Slot) -> Iterator[Restriction]:
        if not slot.rank:
            return
        least, most = (self._bounds(kind, slot, True) for kind in ("least", "most"))
        yield from [*least, *most]
        sizes = {*map(len, self._seen(slot))}
        size = min(sizes, default=0)
        fixed = only.bound(slot.name, True, True, "＝", Amount(size))
        is_counted = size >= 3 and len(sizes) == 1 and not self._survey.measures(slot.name)
        is_printed = self._are_globals and slot.name not in self._survey.given
        if is_printed and sizes and not (least or most or self._size_ties(slot)):
            yield fixed.left(Standing.OPEN)
        elif is_counted and size in self._survey.literals() and not (self._size_ties(slot) or most):
            yield fixed
        elif not least and not slot.is_built:
            yield only.bound(slot.name, True, True, "≧", Amount(1)).left(Standing.OPEN)

    def _size_ties(self, array: Slot) -> list[Restriction]:
        """Find a number that stands for the size of an array which the program never measures."""
        if self._survey.measures(array.name) or array.is_built:
            return []
        ties = []
        for name in (name for name in self._scalars if self._slots[name].kind == "整数"):
            tie = only.bound(name, False, False, "＝", Amount(0, array.name, True))
            if (
                self._is_shared(tie)
                if self._examples
                else name.lower() in ("n", "size", "len", "length")
            ):
                ties.append(tie)
        return ties[:1]

    def _layout(self, slot: Slot) -> Iterator[Restriction]:
        if slot.rank != 2:
            return
        name, tables = slot.name, [rows for rows in self._seen(slot) if rows]
        if not self._is_shared(only.rectangular(name)):
            return
        yield only.rectangular(name)
        for rule in self._said("columns", slot)[:1]:
            yield only.fixed_width(name, int(rule.amount.number))
        widths, rows = {len(table[0]) for table in tables}, max(map(len, tables), default=0)
        counts_columns = self._survey.measures(name, meanings.column_count)
        is_free = self._said("oblong", slot) and not self._said("square", slot)
        is_square = self._is_shared(only.square(name)) and not is_free
        if is_square and (self._said("square", slot) or (rows > 1 and not counts_columns)):
            yield only.square(name)
        elif is_square and rows > 1 and not self._statement:
            yield only.square(name).left(Standing.OPEN)
        elif len(widths) == 1 and max(widths) <= 3 and not (is_free or counts_columns):
            yield only.fixed_width(name, max(widths))
        if is_square and (
            rows >= 3 or (self._said("symmetric", slot) and self._said("square", slot))
        ):
            yield only.symmetric(name)
        if is_square and rows >= 3:
            yield only.diagonal(name, tables[0][0][0])
        if rows >= 4 and max(widths) >= 4:
            yield only.border(name, tables[0][0][0])

    def _order(self, slot: Slot) -> Iterator[Restriction]:
        if slot.rank != 1 or slot.kind == "論理":
            return
        name, seen = slot.name, self._seen(slot)
        # A statement that says nothing of order has sorted examples only by chance.
        may_be_sorted = not self._statement or self._mentions(
            "[昇降]順|い順|整列済|ソート済|2 ?分探索|二分探索"
        )
        # So has an example that just counts 1, 2, 3, and so has a program that compares no elements.
        chosen = [items for items in seen if not (slot.kind == "整数" and _is_counting(items))]
        possible_orders = prod(factorial(len({*items})) for items in chosen)
        is_telling = (
            may_be_sorted and possible_orders >= _CHANCE_ORDERS and self._survey.compares(name)
        )
        orders = {"ascending": only.ascending(name), "descending": only.descending(name)}
        kept = [
            order
            for kind, order in orders.items()
            if self._is_shared(order) and (self._said(kind, slot) or (is_telling and not slot.pack))
        ][:1]
        is_permuted = self._said("permutation", slot)
        if (is_permuted or self._said("distinct", slot)) and not self._said("ties", slot):
            yield only.distinct(name)
            if is_permuted and slot.kind == "整数":
                yield only.permutation(name, min(leaves(tuple(seen)), default=1))
        elif kept and not self._said("ties", slot):
            yield only.distinct(name).left(Standing.OPEN)
        yield from kept
        yield from (only.first_item(name, rule.amount.number) for rule in self._said("first", slot))
        if seen and slot.is_numeric and not kept and self._mentions("ヒープ"):
            parts = (slice(0), slice(1), slice(-1, None))
            heaps = (only.heap(name, largest, free) for free in parts for largest in (True, False))
            if self._mentions(
                "ヒープ[^。]{0,30}(受け取|与え|対し)|ヒープ(である|になっている|の条件を満たして)"
            ):
                yield from [*filter(self._is_shared, heaps)][:1]

    def _relations(self) -> Iterator[Restriction]:
        arrays = [slot for slot in self._slots.values() if slot.rank and not slot.is_built]
        for slot in arrays[1:]:
            tie = only.bound(slot.name, True, True, "＝", Amount(0, arrays[0].name, True))
            are_measured = all(self._survey.measures(one.name) for one in (arrays[0], slot))
            is_stated = any(rule.kind == "same-size" for rule in self._rules)
            is_stated |= self._mentions(
                r"(いずれも|ともに|どちらも)[，、,]?\s*(要素数|長さ)が\s*[a-zA-Z]"
            )
            is_alike = slot.rank == arrays[0].rank and not self._said("other-sizes", slot)
            if is_alike and (
                is_stated or (self._examples and not are_measured and not self._size_ties(slot))
            ):
                yield tie
        for slot in arrays:
            yield from self._size_ties(slot)
        for rule in self._rules:
            scalars = [name for name in rule.names if name in self._scalars]
            holders = [name for name in rule.names if name in self._slots.keys() - scalars]
            if rule.kind == "distinct" and len(scalars) > 1:
                yield only.different(scalars)
            elif rule.kind == "contained" and len(scalars) == len(holders) == 1:
                yield only.contained(scalars[0], holders[0])


def _inclusive(amount: Amount, is_least: bool) -> Amount:
    """Turn "more than 0" into "at least 1", for whole numbers."""
    if is_least:
        number = floor(amount.number) + 1 if amount.is_excluded else ceil(amount.number)
    else:
        number = ceil(amount.number) - 1 if amount.is_excluded else floor(amount.number)
    return amount._replace(number=number, is_excluded=False)


def _is_counting(items: Sequence[int]) -> bool:
    return {b - a for a, b in pairwise(items)} in ({1}, {-1})
