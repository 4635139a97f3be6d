"""List a program's blanks, procedures and undefined names, without running it."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..syntax.lexer import tokenize
from .blanks import blank_labels, blank_places
from .source import KEYWORDS, Source, Token

_BUILT_IN = {*KEYWORDS, "not", "new", "break", "function", "endfunction"}
_BUILT_IN |= {"true", "false", "NULL", "null", "output", "print", "println", "display"}
_HEADINGS = ("○", "function", "手続")


class Outline(NamedTuple):
    blanks: tuple[str, ...]
    procedures: dict[str, tuple[str, ...]]  # each with its parameters
    unknown_names: tuple[str, ...]  # used, but neither declared, assigned nor supplied


def outline(source: Source, supplied: Collection[str]) -> Outline:
    tokens = tokenize(source)
    blanks = blank_places(tokens)
    procedures: dict[str, tuple[str, ...]] = {}
    known, used = {*_BUILT_IN, *supplied}, []
    for line in _lines([token for n, token in enumerate(tokens) if n not in blanks]):
        own = list(_introduced(line))
        known.update(own)
        if line[0].word in _HEADINGS and own:
            procedures[own[0]] = tuple(own[1:])
        if not any(token.word == "抜ける" for token in line):  # a loop's label is not a variable
            pairs = pairwise([line[-1], *line])
            used += [name.text for last, name in pairs if name.kind == "name" and last.text != "."]
    unknown = dict.fromkeys(name for name in used if name not in known)
    return Outline(blank_labels(tokens), procedures, tuple(unknown))


def _lines(tokens: list[Token]) -> Iterator[list[Token]]:
    line = []
    for token in tokens:
        line.append(token)
        if token.ends_line:
            yield line
            line = []


def _introduced(line: list[Token]) -> Iterator[str]:
    """Yield the names that a line declares, assigns or uses as a loop counter."""
    is_heading = line[0].word in _HEADINGS
    declares, depth = False, 0
    for n, (token, following) in enumerate(pairwise(line)):
        if token.kind == "mark":
            declares |= token.text == ":"
            depth += token.depth_change
        elif (
            token.kind == "name" and following.text not in (":", "型") and token.text != "function"
        ):
            before = line[n - 1].text
            is_listed = following.text in ("(", ",", ")", "\n", "") and is_heading
            is_declared = declares and depth == 0 and before in (":", ",") and not is_heading
            is_assigned = (n == 0 and following.text == "←") or (n == 2 and line[0].text == "for")
            if is_listed or is_declared or is_assigned:
                yield token.text
