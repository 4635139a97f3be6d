"""Find the Japanese names that a program declares, so that they are not split into words."""

import re
from collections.abc import Iterator

from ..japanese.inflection import forms
from .source import Token

_NAME = r"[^\W\d]\w*"
_HEADING = r"(?:○(?:\s*(?:関数|手続き?)(?=[A-Za-z]))?|function\b|procedure\b|(?:手続き?|関数)(?!\s*(?:を|から|の)))\s*"
_ARRAY_OF = r"(?:型|の?(?:二次元|2次元|一次元)?配列)*"
_BASIC = r"(?:整数|実数|文字列|文字|論理|ビット)"
_PARTICLE = "[のをにがと]"


def declared_names(tokens: list[Token]) -> set[str]:
    """Collect the declared Japanese names from tokens that are still single characters."""
    names = {name for line in _lines(tokens) for name in _declared(line)}
    # A particle between commas, as in 「a，かつ，b」, is not a variable.
    return {
        name
        for name in names
        if not (name.isascii() or (name in forms() and re.fullmatch("[ぁ-ん]+", name)))
    }


def _lines(tokens: list[Token]) -> Iterator[str]:
    pieces: list[str] = []
    end = 0
    for token in tokens:
        if token.ends_line or (token.text == ";" and token.kind == "mark"):
            yield "".join(pieces).strip()
            pieces = []
        else:
            space = " " if token.start > end else ""
            pieces.append(space + ('""' if token.kind == "string" else token.text))
            end = token.start + len(token.text)


def _declared(line: str) -> Iterator[str]:
    if line.isascii():
        return
    for kind in re.findall(rf"(?:^|[○(,:])\s*({_NAME})\s*:", line):
        if not re.search(rf"{_BASIC}{_ARRAY_OF}$|^大域|^定数", kind):
            yield re.sub(rf"{_ARRAY_OF}$", "", kind) or kind  # a class
    if heading := re.match(_HEADING, line):
        without_result = re.sub(r"\)\s*(?::|→|- ?>).*", ")", line[heading.end() :])
        yield from re.findall(rf"(?<!\w)({_NAME})\s*(?=[(),.]|$)", without_result)
        return
    outside_brackets, count = line, 1
    while count:
        outside_brackets, count = re.subn(r"\([^()]*\)|\{[^{}]*\}", "∅", outside_brackets)
    outside_brackets = re.sub(
        rf"^({_BASIC}型{_ARRAY_OF})\s*(?=\w+\s*(?:[←,]|$))", r"\1:", outside_brackets
    )
    assigned = re.match(rf"({_NAME})\s*(?:←|[\[.].*←)", line)
    counter = re.match(r"for\s*\(?\s*(?:変数\s*)?([^\W\d][^\Wの]*?)\s*(?:の\s*値\s*)?[をに]", line)
    if ":" in outside_brackets:
        yield from re.findall(rf"[:,]\s*({_NAME})\s*(?=[←,]|$)", outside_brackets)
    elif assigned and not re.search(_PARTICLE, assigned[1]):
        yield assigned[1]
    elif counter:
        yield counter[1]
