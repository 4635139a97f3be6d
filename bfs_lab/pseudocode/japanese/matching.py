"""Store a table of patterns as a tree of words (a trie), so that a large table matches quickly."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

OPERAND = "{}"

_Parts = tuple[str, ...]  # Each part is a|b (either word) or [a b] (optional words).


class Branch:
    """A node of the trie. Its children are built on first use, because most are never needed."""

    def __init__(self, rests: Iterable[tuple[str, _Parts]]) -> None:
        """`rests` holds each pattern that leads here, with its parts that are not matched yet."""
        self._rests = [
            (pattern, alternative) for pattern, rest in rests for alternative in _alternatives(rest)
        ]
        self.pattern = next((pattern for pattern, rest in self._rests if not rest), None)

    @cached_property
    def after(self) -> dict[str, "Branch"]:
        rests: dict[str, list[tuple[str, _Parts]]] = {}
        for pattern, rest in self._rests:
            for word in rest[0].split("|") if rest else ():
                rests.setdefault(word, []).append((pattern, rest[1:]))
        return {word: Branch(remaining) for word, remaining in rests.items()}


def _alternatives(parts: _Parts) -> Iterator[_Parts]:
    """Yield the parts with and without each optional part at their start."""
    while parts and parts[0].startswith("["):
        yield (*parts[0][1:-1].split(), *parts[1:])
        parts = parts[1:]
    yield parts


def pattern_trie(patterns: Iterable[str]) -> Branch:
    return _cached_trie(tuple(patterns))


@cache
def _cached_trie(patterns: tuple[str, ...]) -> Branch:
    return Branch((pattern, tuple(re.findall(r"\[[^]]*\]|\S+", pattern))) for pattern in patterns)
