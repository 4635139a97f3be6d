"""Find a paper's blanks, in every form that printing and copying give them."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...text.words import KATAKANA_LABELS, LOOK_ALIKES, word
from .source import KEYWORDS, UNKNOWN, Token

_CLOSERS = {"[": "]", "【": "】", "〔": "〕"}
_LABEL = rf"[{KATAKANA_LABELS}{''.join(LOOK_ALIKES)}]|[A-Za-z][0-9]?"
IN_A_STRING = rf"[【〔［\[]\s*(?:空欄)?\s*({_LABEL}|[ａ-ｚ])\s*[】〕］\]]"
_BEFORE_A_VALUE = {*"←=≠<≦>≧+-×÷(,がをにと", "return", "mod", "and", "or", "から", "まで"}
_AFTER_A_VALUE = {
    *"=≠<≦>≧×÷)\nがをのと",
    "mod",
    "and",
    "or",
    "から",
    "まで",
    "ずつ",
    "以上",
    "以下",
    "より",
}
_GAP = 3  # columns of white space


class Blank(NamedTuple):
    start: int  # its first token
    end: int  # the token after it, which for a gap or an empty index is the same
    label: str  # none if it is known by its position
    is_certain: bool = True  # unlike a gap before a sign, where the text also reads without it


def plain_label(text: str) -> str:
    return LOOK_ALIKES.get(text) or word(text)


def find_blanks(
    tokens: list[Token], filled: Collection[str], given: Collection[str] = ()
) -> list[Blank]:
    """`given` are the variables that get their values from outside."""
    declared = {*_declared(tokens), *given}
    # FE papers label their blanks from a. Such a letter is one unless the program uses it as a name.
    used = {
        a.text
        for n, a in enumerate(tokens[:-1])
        if tokens[n + 1].word in ("←", "(") or tokens[n - 1].word == "."
    }
    letters = ({*"abcdefgh"} - used | {*filled}) - declared
    blanks, place = [], 0
    while place < len(tokens):
        found = _box(tokens, place, declared, letters) or _bare(tokens, place, letters)
        if gap := None if found else _gap(tokens, place):
            blanks.append(gap)
        blanks += [found] if found else []
        place = max(place + 1, found.end if found else 0)
    return blanks


def _label(token: Token) -> str:
    if token.kind == "mark" and token.text.isdecimal():  # ①, which the lexer has made 1
        return token.text
    is_free = token.kind == "name" or token.lemma == UNKNOWN
    return plain_label(token.text) if is_free and re.fullmatch(_LABEL, token.text) else ""


def _bare(tokens: list[Token], place: int, letters: set[str]) -> Blank | None:
    token = tokens[place]
    if token.word == "□" or re.fullmatch("__+", token.word):
        return Blank(place, place + 1, "")
    if token.word == "空欄" and token.kind == "mark":
        label = _label(tokens[place + 1])
        return Blank(place, place + 1 + bool(label), label)
    label = _label(token)
    return (
        Blank(place, place + 1, label)
        if label and (token.kind != "name" or token.text in letters)
        else None
    )


def _box(tokens: list[Token], place: int, declared: set[str], letters: set[str]) -> Blank | None:
    opener = tokens[place]
    if opener.word not in _CLOSERS:
        return None
    is_named = tokens[place + 1].word == "空欄"
    label = _label(tokens[place + 1 + is_named])
    last = place + 1 + is_named + bool(label)
    if tokens[last].word != _CLOSERS[opener.word]:
        return None
    before = tokens[place - 1]
    may_index = before.word in ("]", ")", "】", "〕") or (
        before.kind == "name" and before.text not in {*KEYWORDS, "not"}
    )
    if opener.word != "[" or not may_index:
        return Blank(place, last + 1, label)
    # After a name, the brackets may be an index with the blank inside it.
    text, following = opener.source.text, tokens[last + 1]
    is_roomy, is_wide = text[opener.start + 1].isspace(), text[opener.start] == "［"
    stands_apart = is_wide and text[opener.start - 1].isspace()
    is_variable = (
        bool(label)
        and tokens[last - 1].kind == "name"
        and tokens[last - 1].text not in letters
        and not is_named
    )
    if (is_variable and not (stands_apart and is_roomy)) or not (label or is_named or is_roomy):
        return None
    precedes_a_value = following.kind in ("number", "string") or (
        following.kind == "name" and following.text not in KEYWORDS
    )
    if (
        stands_apart
        or precedes_a_value
        or (is_wide and before.kind == "name" and before.text not in declared)
    ):
        return Blank(place, last + 1, label)
    return Blank(place + 1, last, label)


def _gap(tokens: list[Token], place: int) -> Blank | None:
    """White space where a value belongs, before the token at `place`."""
    before, token = tokens[place - 1], tokens[place]
    if not place or before.word not in _BEFORE_A_VALUE or before.source is not token.source:
        return None
    following = "\n" if token.kind == "end" else token.word
    if before.word == "←" and following == "\n":
        return Blank(place, place, "")
    space = token.source.text[before.start + len(before.text) : token.start]
    if not space.isspace() or "\n" in space or sum(1 + (each != " ") for each in space) < _GAP:
        return None
    if before.word == "(" and following == ")" and tokens[place - 2].text not in KEYWORDS:
        return None  # a call without arguments
    if following in _AFTER_A_VALUE and (before.word, following) != ("return", "\n"):
        return Blank(place, place, "")
    is_aligned = before.word in ("←", ",")  # as in a table of values
    return (
        Blank(place, place, "", False)
        if following == "+" or (following == "-" and not (is_aligned and _is_tight(tokens, place)))
        else None
    )


def _is_tight(tokens: list[Token], sign: int) -> bool:
    return tokens[sign + 1].start == tokens[sign].start + 1


def _declared(tokens: list[Token]) -> Iterator[str]:
    """The names that the program declares, counts with or stores into. Those are no blanks."""
    declaring, heading, depth = False, False, 0
    for n, token in enumerate(tokens):
        if token.kind == "newline":
            declaring = heading = False
        elif token.word in ("○", "function", "procedure", "手続") and tokens[n - 1].kind in (
            "newline",
            "end",
        ):
            heading = True
        elif token.kind == "mark":
            declaring |= token.word in (":", "型")
            depth += (token.word in ("(", "{", "[")) - (token.word in (")", "}", "]"))
        elif token.kind == "name":
            counts = "for" in (tokens[n - 1].word, tokens[n - 2].word) and tokens[n + 1].word in (
                "を",
                "に",
            )
            if (
                counts
                or heading
                or (declaring and depth == 0 and tokens[n - 1].word in (":", ",", "型", "配列"))
            ):
                yield token.text
