"""Propose cases for a pseudocode program: try small calls, and keep those that add coverage."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from random import Random
from typing import Any

from ...pseudocode import Type, show
from ...pseudocode.runtime.values import Bits
from ...pseudocode.syntax import tree
from ...questions.case_file import Line, calls_on
from ...text.errors import UserError
from ...text.words import half_width
from .notation_model import NotationModel

Target = tuple[int, bool | None]  # A line number and, for a condition, its outcome.
_MOST_TRIES, _ORDINARY_TRIES, _MOST_SPARE, _MOST_STEPS = 1_500, 300, 60, 20_000


def _targets(model: NotationModel) -> set[Target]:
    """Return what the cases should cover: each line, and both outcomes of each condition."""
    assert model.start.reading
    found: set[Target] = set()
    for node in tree.walk(model.start.reading.program.procedures):
        if not isinstance(node, tree.Statement) or node.at.source is not model.source:
            continue
        if isinstance(node, tree.If):
            tests = [at for at, _, _ in node.branches]
        elif isinstance(node, tree.While):
            tests = [] if isinstance(node.condition, tree.Constant) else [node.test_at]
        elif isinstance(node, tree.Count | tree.ForEach):
            tests = []
            found.add((model.source.number_of(node.at.line), True))
        else:
            tests = []
            if not isinstance(node, tree.Reset):
                found.add((model.source.number_of(node.at.line), None))
        found |= {(model.source.number_of(at.line), way) for at in tests for way in (True, False)}
    return found


def _reached(model: NotationModel, text: str, most_steps: int | None = None) -> set[Target] | None:
    """Return what one case covers, or None if its run fails."""
    found: set[Target] = set()

    def observe(line: int, outcome: object, variables: object) -> None:
        found.update([(line, None), (line, outcome if isinstance(outcome, bool) else None)])

    limits = model.interpreter.limits
    limits = replace(limits, steps=most_steps or limits.steps)
    failed = model.run(calls_on(Line("", 0, text)), observer=observe, limits=limits).error
    return None if failed else found


def uncovered(model: NotationModel, calls: Sequence[str]) -> set[Target]:
    """Return the lines and branches that none of the calls reaches."""
    return _targets(model).difference(*(_reached(model, call) or () for call in calls))


def propose(model: NotationModel, given: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the given calls plus those that add coverage, and some spare calls that also run."""
    left, chosen, seen = uncovered(model, given), [*given], set(given)
    spare: list[str] = []
    for number, text in enumerate(_CallGenerator(model).lines()):
        if number > _ORDINARY_TRIES and not left:
            break
        if (
            text not in seen
            and (found := _reached(model, text, _MOST_STEPS)) is not None
            and _is_valid_case(model, text)
        ):
            if found & left:
                chosen.append(text)
                left -= found
            elif number <= _ORDINARY_TRIES and (number % 4 == 0 or len(spare) < 8):
                spare.append(text)
        seen.add(text)
    return chosen, spare[:_MOST_SPARE]


def _is_valid_case(model: NotationModel, text: str) -> bool:
    """Return whether a call can be a case. For example, one that returns an instance cannot."""
    try:
        return bool(model.case(Line("", 0, text)))
    except UserError:
        return False


class _CallGenerator:
    """Generates calls: ordinary arguments first, then edge cases such as 0 and empty arrays."""

    def __init__(self, model: NotationModel) -> None:
        assert model.start.reading
        self._model, self._random = model, Random(0)
        procedures = model.start.reading.program.procedures
        values = [node.value for node in tree.walk(procedures) if isinstance(node, tree.Constant)]
        self._numbers = [n for n in values if isinstance(n, int | float) and 0 < n < 10**9] or [1]
        self._words = [word for word in values if isinstance(word, str) and '"' not in word] or [
            "a"
        ]
        helpers = {
            node.at.text
            for procedure in procedures
            for node in tree.walk(procedure.body)
            if isinstance(node, tree.Call) and node.at.text != procedure.at.text
        }
        self._procedure_names = names = [
            procedure.at.text for procedure in procedures if procedure.at.source is model.source
        ]
        self._entries = [name for name in names if name not in helpers] or names
        self._is_sorted = bool(
            re.search("昇順|整列済|ソート済|(?i:sorted)", half_width(model.source.text))
        )

    def lines(self) -> Iterator[str]:
        procedures = self._model.start.procedures
        has_choices = self._entries[1:] or procedures[self._entries[0]]
        for number in range(_MOST_TRIES):
            has_sequences = self._model.is_stateful and (has_choices or number > _ORDINARY_TRIES)
            count = self._random.randint(1, 1 + min(number // 5, 4)) if has_sequences else 1
            yield "; ".join(self._call(number) for _ in range(count))

    def _call(self, number: int) -> str:
        random = self._random
        self._is_edge_case = number > _ORDINARY_TRIES // 2 and random.random() < 0.5
        self._used: list[Any] = []
        self._length = random.randint(0 if self._is_edge_case else 2, min(3 + number // 20, 7))
        name = random.choice(self._entries if number <= _ORDINARY_TRIES else self._procedure_names)
        kinds = self._model.start.procedures[name].values()
        return f"{name}({', '.join(show(self._value(kind)) for kind in kinds)})"

    def _value(self, kind: Type, is_element: bool = False) -> Any:
        random = self._random
        if kind.rank:
            length = min(self._length, 3) if kind.rank > 1 else self._length
            self._length = length + (
                self._is_edge_case and not is_element and random.random() < 0.2
            )
            items = [self._value(kind.element, True) for _ in range(length)]
            is_sorted = kind.rank == 1 and random.random() < (0.9 if self._is_sorted else 0.25)
            order = show if kind.name == "8ビット" else None
            return sorted(items, key=order) if is_sorted else items
        same_type = [value for used_kind, value in self._used if used_kind == kind]
        is_repeated = same_type and random.random() < (0.15 if is_element else 0.4)
        self._used.append(
            (kind, random.choice(same_type) if is_repeated else self._scalar(kind, is_element))
        )
        return self._used[-1][1]

    def _scalar(self, kind: Type, is_element: bool) -> Any:
        random = self._random
        if kind.name == "論理":
            return random.random() < 0.5
        if kind.name == "8ビット":
            return Bits(random.randrange(256))
        if kind.name in ("文字", "文字列"):
            letters = [*"abc", *(word for word in self._words if len(word) == 1)]
            alphabets = [letters, letters[3:] or letters, [*"01"]]
            letters = random.choice([*alphabets, [*"aZ9 "]] if self._is_edge_case else alphabets)
            if kind.name == "文字列" and random.random() < 0.2:
                return random.choice(self._words)
            length = (
                1 if kind.name == "文字" else random.randint(1, 2) if is_element else self._length
            )
            return "".join(random.choices(letters, k=length))
        value: float = random.randint(1, 9)
        if self._is_edge_case:
            value = random.choice([0, -value, value, random.randint(10, 3000)])
        if random.random() < 0.35:
            value = prod(random.choices(self._numbers, k=random.randint(1, 2)))
            value += random.choice([0, 0, 1, -1])
        if not is_element and self._used and random.random() < 0.2:
            value = random.choice([1, self._length])  # The first or last index of an array.
        return round(value + random.choice([0, 0.5]), 4) if kind.name == "実数" else int(value)
