"""Repair a program with lines of a right one: take every difference, then as few as will do."""

import ast
import builtins
import keyword
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from ..submissions.syntax import parsed
from .edits import Edit, EditableFile, indent_of

_TOKEN = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*|\.?[^\W\d]\w*|\d+|[-+*/<>=!]=|\S""")
_DOCSTRING = re.compile(r"""(?ms)^[ \t]*(\"{3}|'{3}).*?\1""")
_RESERVED = {*keyword.kwlist, *dir(builtins)}
_STILL_THE_STUDENTS = 0.6  # A changed line that is this like the old one counts as kept.
_MOST_DIFFERENCES, _MOST_EDITS = 16, 6  # More is a rewrite, and shows nobody a fault.
_LEAST_LIKENESS = 0.2
_MOST_ROWS, _MOST_FOR_PAIRS = 80, 5


class Row(NamedTuple):
    line: int
    depth: int
    text: str
    tokens: tuple[str, ...]


class Difference(NamedTuple):
    edit: Edit
    lost: int  # How many of the student's lines it gives up.
    added: int


class Plan(NamedTuple):
    edits: list[Edit]
    own_share: float  # Of the repaired program's lines.


def rows_of(text: str, is_script: bool) -> list[Row]:
    """List the lines of code. Unless it is a script, those outside a definition are left out."""
    text = _DOCSTRING.sub(lambda found: "\n" * found[0].count("\n"), text)
    rows, indents, is_inside = [], [0], False
    for number, line in enumerate(text.split("\n"), 1):
        tokens = [token.replace('"', "'") for token in _TOKEN.findall(line) if token[0] != "#"]
        if not tokens:
            continue
        width = len(indent_of(line).expandtabs())
        indents = [*(indent for indent in indents if indent < width), width]
        is_inside = tokens[0] in ("def", "class", "import", "from") if not width else is_inside
        if is_script or is_inside:
            rows.append(Row(number, len(indents) - 1, line.strip(), (*tokens,)))
    return rows


@lru_cache(1000)
def reference_rows(text: str, is_script: bool) -> list[Row]:
    tree = parsed(text)
    return [] if isinstance(tree, SyntaxError) else rows_of(ast.unparse(tree), is_script)


def likeness(own: Sequence[Row], reference: Sequence[Row]) -> float:
    """Compare two programs quickly, without their variables' names."""
    first, second = (
        Counter(pair for row in rows for pair in pairwise(_shape(row))) for rows in (own, reference)
    )
    return (first & second).total() / ((first | second).total() or 1)


def _is_a_variable(token: str) -> bool:
    return token.isidentifier() and token not in _RESERVED


def _shape(row: Row) -> tuple[str, ...]:
    return (*("v" if _is_a_variable(token) else token for token in row.tokens),)


@lru_cache(100_000)
def _ratio(first: tuple[str, ...], second: tuple[str, ...]) -> float:
    return 1 if first == second else SequenceMatcher(None, first, second, False).ratio()


def _aligned(
    own: Sequence[Row], other: Sequence[Row], words: Callable[[Row], tuple[str, ...]]
) -> list[tuple[Row | None, Row | None]]:
    """Pair the rows in order, so that the pairs are as alike as they can be."""
    ours, theirs = [*map(words, own)], [*map(words, other)]
    best = [[0.0] * (len(other) + 1) for _ in range(len(own) + 1)]
    for i in reversed(range(len(own))):
        for j in reversed(range(len(other))):
            gain = _ratio(ours[i], theirs[j]) ** 2 + 0.2 * (own[i].depth == other[j].depth)
            gain -= 2 * (own[i].text.endswith(":") != other[j].text.endswith(":") and gain < 0.7)
            best[i][j] = max(best[i + 1][j + 1] + gain, best[i + 1][j], best[i][j + 1])
    pairs: list[tuple[Row | None, Row | None]] = []
    i = j = 0
    while i < len(own) or j < len(other):
        takes_ours = i < len(own) and not (j < len(other) and best[i][j] == best[i][j + 1])
        takes_theirs = not takes_ours or (j < len(other) and best[i][j] != best[i + 1][j])
        pairs.append((own[i] if takes_ours else None, other[j] if takes_theirs else None))
        i, j = i + takes_ours, j + takes_theirs
    return pairs


def _in_own_names(own: Sequence[Row], reference: Sequence[Row]) -> list[Row]:
    votes: Counter[tuple[str, str]] = Counter()
    for ours, theirs in _aligned(own, reference, _shape):
        if ours and theirs:
            matcher = SequenceMatcher(None, _shape(ours), _shape(theirs), False)
            is_heading = ours.tokens[0] == theirs.tokens[0] == "def"
            for i, j, size in matcher.get_matching_blocks():
                for pair in zip(theirs.tokens[j : j + size], ours.tokens[i:], strict=False):
                    votes[pair] += all(map(_is_a_variable, pair)) * (1 + 20 * is_heading)
    # Only a helper function may have another name.
    defined = {row.tokens[1]: row.depth for row in reference if row.tokens[0] == "def"}
    own_names = {name for row in own for name in row.tokens[:2]}
    names = {name: name for name, depth in defined.items() if depth or name in own_names}
    for (theirs_name, ours_name), count in votes.most_common():
        if count and theirs_name not in names and ours_name not in names.values():
            names[theirs_name] = ours_name

    def renamed(token: str) -> str:
        return names.get(token) or token + "_" * (token in names.values())

    return [
        row._replace(
            text=_TOKEN.sub(lambda token: renamed(token[0]), row.text),
            tokens=(*map(renamed, row.tokens),),
        )
        for row in reference
    ]


def _differences(
    source: EditableFile, own: Sequence[Row], reference: Sequence[Row]
) -> Iterator[Difference]:
    indents = {row.depth: indent_of(source.lines[row.line - 1]) for row in reversed(own)}

    def written(row: Row, text: str) -> str:
        nearest = max(depth for depth in (0, *indents) if depth <= row.depth)
        return indents.get(nearest, "") + "    " * (row.depth - nearest) + text

    def kind_of(pair: tuple[Row | None, Row | None]) -> object:
        """Lines that only move sideways are one edit. Every other line is one of its own."""
        ours, theirs = pair
        return theirs.depth - ours.depth if ours and theirs and ours[3] == theirs[3] else pair

    above = own[0].line - 1
    for kind, group in groupby(_aligned(own, reference, lambda row: row.tokens), kind_of):
        (ours, theirs), *_ = pairs = [*group]
        first, above = (
            ours.line if ours else above + 1,
            max([above, *(a.line for a, _ in pairs if a)]),
        )
        if isinstance(kind, int):
            lines = [written(b, a.text) for a, b in pairs if a and b]
            edit = source.replacing_lines(first, above, "indentation", lines)
            yield from [Difference(edit, 0, 0)] if kind else []
            continue
        name = "changed-line" if ours and theirs else "stray-line" if ours else "dropped-line"
        lines = [written(theirs, theirs.text)] if theirs else []
        is_kept = ours and theirs and _ratio(ours.tokens, theirs.tokens) >= _STILL_THE_STUDENTS
        edit = source.replacing_lines(first, above, name, lines)
        yield Difference(edit, int(bool(ours and not is_kept)), int(bool(theirs and not is_kept)))


def fewest_edits(
    source: EditableFile,
    own: Sequence[Row],
    reference: Sequence[Row],
    passes: Callable[[Sequence[Edit]], bool],
) -> Plan | None:
    """Return edits that make the program pass, if they keep at least half of its statements."""
    is_too_long = max(len(own), len(reference)) > _MOST_ROWS
    if not own or is_too_long or likeness(own, reference) < _LEAST_LIKENESS:
        return None
    total = sum(row.tokens[0] not in ("def", "class", "pass") for row in own)
    every = [*_differences(source, own, _in_own_names(own, reference))]

    if len(every) > _MOST_DIFFERENCES:
        return None

    def works(chosen: Sequence[Difference]) -> bool:
        return bool(chosen) and passes([difference.edit for difference in chosen])

    pairs = combinations(every, 2) if len(every) <= _MOST_FOR_PAIRS else pairwise(every)
    few = next(filter(works, [*([one] for one in every), *map(list, pairs)]), None)
    if not (few or works(every)):
        return None
    chosen = few or _shrunk(every, works)
    kept = total - sum(difference.lost for difference in chosen)
    added = sum(difference.added for difference in chosen)
    touched = sum(one.edit.kind in ("changed-line", "stray-line") for one in chosen)
    if not kept or 2 * kept < total or 2 * touched > len(own) or len(chosen) > _MOST_EDITS:
        return None
    return Plan([difference.edit for difference in chosen], kept / (kept + added))


def _shrunk(
    chosen: list[Difference], works: Callable[[Sequence[Difference]], bool]
) -> list[Difference]:
    """Leave out runs of neighbouring edits, since one often needs the next."""
    for width in (4, 2, 1):
        start = 0
        while start + width <= len(chosen):
            rest = chosen[:start] + chosen[start + width :]
            chosen, start = (rest, start) if works(rest) else (chosen, start + 1)
    return chosen
