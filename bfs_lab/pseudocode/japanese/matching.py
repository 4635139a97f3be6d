"""A table of patterns as a tree of words, so that matching takes no longer the more there are."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

OPERAND = "{}"

_Parts = tuple[str, ...]  # each is a|b, or [a b] for words that may be left out


class Branch:
    """A place in the patterns. It grows when a text reaches it, and few texts reach many."""

    def __init__(self, rests: Iterable[tuple[str, _Parts]]) -> None:
        """Each pattern that leads here, with what is left of it."""
        self._rests = [(pattern, way) for pattern, rest in rests for way in _openings(rest)]
        self.pattern = next((pattern for pattern, rest in self._rests if not rest), None)

    @cached_property
    def after(self) -> dict[str, "Branch"]:
        rests: dict[str, list[tuple[str, _Parts]]] = {}
        for pattern, rest in self._rests:
            for word in rest[0].split("|") if rest else ():
                rests.setdefault(word, []).append((pattern, rest[1:]))
        return {word: Branch(each) for word, each in rests.items()}


def _openings(parts: _Parts) -> Iterator[_Parts]:
    """The parts with and without each optional one at their start."""
    while parts and parts[0].startswith("["):
        yield (*parts[0][1:-1].split(), *parts[1:])
        parts = parts[1:]
    yield parts


def branches(patterns: Iterable[str]) -> Branch:
    return _branches(tuple(patterns))


@cache
def _branches(patterns: tuple[str, ...]) -> Branch:
    return Branch((each, tuple(re.findall(r"\[[^]]*\]|\S+", each))) for each in patterns)
