"""A table of patterns as a tree of words, so that a match costs the same however many there are."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

OPERAND = "{}"


class Branch:
    def __init__(self) -> None:
        self.after: dict[str, Branch] = {}
        self.pattern: str | None = None  # the one that ends here


def spellings(pattern: str) -> Iterator[list[str]]:
    """Every sequence of lemmas that a pattern stands for."""
    choices = []
    for optional, required in re.findall(r"\[([^]]*)\]|(\S+)", pattern):
        ways = [*product(*(word.split("|") for word in (optional or required).split()))]
        choices.append([*ways, ()] if optional else ways)
    return ([word for part in parts for word in part] for parts in product(*choices))


def branches(patterns: Iterable[str]) -> Branch:
    return _branches(tuple(patterns))


@cache
def _branches(patterns: tuple[str, ...]) -> Branch:
    root = Branch()
    for pattern in patterns:
        for words in spellings(pattern):
            branch = root
            for word in words:
                branch = branch.after.get(word) or branch.after.setdefault(word, Branch())
            branch.pattern = branch.pattern or pattern
    return root
