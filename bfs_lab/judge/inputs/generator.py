"""Make allowed inputs from a seed: new ones of a given size, and variations of a known one."""

from collections.abc import Collection, Sequence
from random import Random

from ...pseudocode import Value
from ...pseudocode.runtime.values import Bits
from .domain import Domain
from .model import GLOBALS, Call, Data, Input, Slot, Values, leaves, map_leaves
from .restrictions import Restriction

_LONGEST, _MOST_ROWS, _MOST_CALLS = 40, 7, 60


class Generator:
    def __init__(self, domain: Domain, seed: int, literals: Sequence[Value] = ()) -> None:
        """`literals` are those of an answer. They are tried besides the program's own."""
        self._domain, self.random = domain, Random(seed)
        known = [*domain.survey.literals(), *domain.edges, *literals, *literals]
        numbers = [n for n in known if type(n) in (int, float) and abs(n) < 10**9]
        self._edges = [number + step for number in numbers or [1] for step in (-1, 0, 0, 1)]
        self._own = [n for n in literals if type(n) in (int, float) and 1 < abs(n) < 10**9]
        self._fractions = [number for number in numbers if 0 < abs(number) < 1] or [0.5]
        words = [*domain.survey.tested_literals(), *literals]
        self._words = [word for word in words if type(word) is str and word and '"' not in word]
        self._seen = {
            (name, slot.name): [*leaves(tuple(one[slot.name] for one in domain.values_for(name)))]
            for name, slots in domain.signatures.items()
            for slot in slots
        }
        given = (
            values.values() for name in domain.signatures for values in domain.values_for(name)
        )
        sizes = [len(data) for own in given for data in own if type(data) is tuple]
        limits = [int(number) + 2 for number in numbers if 0 < number <= 30]
        self.largest = min(max(9, *sizes, *limits, 0), _LONGEST)

    def fresh(self, size: int, waived: Collection[Restriction] = ()) -> Input | None:
        domain, random = self._domain, self.random
        given: Values | None = domain.usual_globals
        is_given = None not in domain.usual_globals.values()
        if not is_given or not domain.entries or random.random() < 0.7:
            given = self._values(GLOBALS, size, waived)
        calls = [self._call(name, size, waived, n) for n, name in enumerate(self._names(size), 1)]
        if given is None or any(call.values is None for call in calls):
            return None
        opening = (domain.opening,) if domain.opening else ()
        return Input((*opening, *calls), given)

    def _names(self, size: int) -> list[str]:
        """Choose what to call. Bursts of one procedure fill a container, or empty it."""
        domain, random = self._domain, self.random
        entries = [
            name for name in domain.entries if not domain.opening or name != domain.opening.name
        ]
        if not (entries and domain.has_sequences):
            return random.sample(entries, len(entries[:1]))
        weights, stays = [random.random() + 0.2 for _ in entries], random.choice([0, 0.5, 0.8])
        names = random.choices(entries, weights)
        for _ in range(min(random.randint(size - 1, 3 * size - 2), _MOST_CALLS)):
            names += names[-1:] if random.random() < stays else random.choices(entries, weights)
        return names

    def _call(self, name: str, size: int, waived: Collection[Restriction], place: int = 0) -> Call:
        # Each call of a sequence often has its own number, so that a mixed-up order shows.
        number = place if self._domain.has_sequences and self.random.random() < 0.6 else None
        return Call(name, self._values(name, size, waived, number))

    def _values(
        self, name: str, size: int, waived: Collection[Restriction], number: int | None = None
    ) -> Values | None:
        values: Values = {}
        length = self._length(size)
        for slot in sorted(self._domain.signatures[name], key=lambda slot: not slot.rank):
            if slot.rank:
                own = length if self.random.random() < 0.6 else self._length(size)
                values[slot.name] = self._array(name, slot, own, size, values)
            elif number and slot.kind == "整数" and not values:
                values[slot.name] = number
            else:
                values[slot.name] = self._item(name, slot, size, values)
        return self._domain.repaired(name, values, waived)

    def _length(self, size: int) -> int:
        return self.random.choice(
            [size, size, size, self.random.randint(0, size), max(size - 1, 1)]
        )

    def _array(self, name: str, slot: Slot, length: int, size: int, others: Values) -> Data:
        """Draw the items from a palette: a small one gives ties, and a large one gives none."""
        random = self.random
        count = random.choice([1, 2, 2, 3, 3, length + 1, 2 * length + 1, 2 * length + 1])
        palette = [self._item(name, slot, size, others) for _ in range(count)]
        if slot.kind == "整数" and random.random() < 0.4:
            first = random.choice([1, 1, 1, 0, -(count // 2)])
            palette = [*range(first, first + count)]

        def nested(rank: int, length: int) -> Data:
            if rank == 1:
                is_drawn_once = length <= len(palette) and random.random() < 0.6
                items = (
                    random.sample(palette, length)
                    if is_drawn_once
                    else random.choices(palette, k=length)
                )
                return tuple(items)
            rows = min(length, _MOST_ROWS if rank == 2 else 3)
            width, is_ragged = (
                random.choice([rows, rows, random.randint(1, rows + 1)]),
                random.random() < 0.3,
            )
            widths = (random.randint(0, width + 1) if is_ragged else width for _ in range(rows))
            return tuple(
                nested(rank - 1, max(own, width * (row == 0))) for row, own in enumerate(widths)
            )

        return nested(slot.rank, length)

    def _item(self, name: str, slot: Slot, size: int, others: Values) -> Data:
        random, seen = self.random, self._seen[name, slot.name]
        if slot.kind == "論理":
            return random.random() < 0.5
        if slot.kind == "8ビット":
            return Bits(random.choice([random.randrange(256), 1 << random.randrange(8), size]))
        near = [
            item
            for item in leaves(tuple(others.values()))
            if (type(item) in (int, float) if slot.is_numeric else type(item) is str)
        ]
        if not slot.is_numeric:
            plain = "".join(random.choices("ab" if slot.kind == "文字列" else "abcxz019AZ", k=1))
            known = [*seen, *self._words, *near, *self._given_words]
            pool = [*"".join(known)] if slot.kind == "文字" else known
            return random.choice(pool) if pool and random.random() < 0.7 else plain
        sizes = [
            len(data) + step
            for data in others.values()
            if type(data) is tuple
            for step in (-1, 0, 1)
        ]
        widest = int(max([10 * size, *(2 * abs(item) for item in seen if not slot.rank)]))
        pools = [
            *[range(1, size + 2)] * 3,
            range(-size, size + 1),
            self._edges,
            range(widest + 1) if size > 2 else [0],
            *([] if slot.rank else [sizes, near, near, range(1, 3 * size + 2)]),
            near and [item + random.choice([-1, 0, 1]) for item in near[:20]],
            seen if size > 2 else [],
        ]
        number = random.choice(random.choice([pool for pool in pools if pool]))
        if slot.kind == "整数":
            return int(number)
        return (
            round(
                number
                + random.choice(
                    [0, 0, 0.5, 0.25, random.randint(1, 9) / 10, *self._fractions[-2:]]
                ),
                6,
            )
            * 1.0
        )

    @property
    def _given_words(self) -> list[str]:
        items = leaves(tuple(self._domain.usual_globals.values()))
        return [item for item in items if type(item) is str and item]

    def varied(self, known: Input, waived: Collection[Restriction] = ()) -> Input | None:
        """Change one or two things in an input."""
        result: Input | None = known
        for _ in range(self.random.choice([1, 1, 2, 3])):
            result = result and self._varied_once(result, waived)
        return result

    def _varied_once(self, known: Input, waived: Collection[Restriction]) -> Input | None:
        domain, random = self._domain, self.random
        places = [place for place, part in enumerate(known.parts()) if part.values]
        if domain.has_sequences and domain.entries and (not places or random.random() < 0.7):
            return self._with_other_calls(known, waived)
        if not places:
            return None
        part = known.parts()[place := random.choice(places)]
        values, slot = dict(part.values or {}), random.choice(domain.signatures[part.name])
        items = [*leaves(values[slot.name])]
        if items and self._own and slot.is_numeric and random.random() < 0.2:
            values = self._with_a_literal(part.name, values, random.choice(items))
        else:
            values[slot.name] = self._changed(part.name, slot, values[slot.name], slot.rank, values)
        repaired = domain.repaired(part.name, values, waived)
        return known.with_part(place, repaired) if repaired else None

    def _with_a_literal(self, name: str, values: Values, old: Data) -> Values:
        """Put a number of the answer's wherever `old` is, so that equal values stay equal."""
        new = type(old)(self.random.choice(self._own) + self.random.choice([0, 0, 1, -1]))
        return values | {
            slot.name: map_leaves(lambda item: new if item == old else item, values[slot.name])
            for slot in self._domain.signatures[name]
            if slot.kind == ("実数" if type(old) is float else "整数")
        }

    def _with_other_calls(self, known: Input, waived: Collection[Restriction]) -> Input | None:
        random, calls, first = self.random, [*known.calls], int(bool(self._domain.opening))
        start = random.randint(first, max(first, len(calls)))
        part = slice(start, random.randint(start, max(start, len(calls))))
        names = self._names(random.randint(1, 3))
        added = [self._call(name, 4, waived, len(calls) + n) for n, name in enumerate(names, 1)]
        if any(call.values is None for call in added):
            return None
        calls[part] = random.choice([[], calls[part] * 2, calls[part] + added, added])
        return known._replace(calls=tuple(calls[:_MOST_CALLS])) if calls[first:] else None

    def _changed(self, name: str, slot: Slot, data: Data, rank: int, others: Values) -> Data:
        random = self.random
        if not rank:
            if slot.is_numeric and random.random() < 0.6:
                step = random.choice(
                    [1, 1, 1, 2, 3, 10, max(1, abs(int(data)) // 2), abs(int(data))]
                )
                return data + random.choice([step, -step])
            return self._item(name, slot, 5, others)
        if not data:
            return self._array(name, slot._replace(rank=rank), 1, 3, others)
        items, a, b = [*data], random.randrange(len(data)), random.randrange(len(data))
        move = random.choice(
            ["change", "change", "change", "add", "add", "drop", "swap", "tie", "double"]
        )
        if move in ("change", "add"):
            items[b : b + (move == "change")] = [
                self._changed(name, slot, items[b], rank - 1, others)
            ]
        elif move == "drop":
            del items[a]
        elif move == "double":
            items += random.sample(items, len(items))
        else:
            items[a], items[b] = items[b], items[a] if move == "swap" else items[b]
        return tuple(items[: _LONGEST if slot.rank == 1 else max(len(data), _MOST_ROWS)])
