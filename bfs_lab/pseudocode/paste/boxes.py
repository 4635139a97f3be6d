"""Find a program's blanks, in all the forms that they take when printed and copied."""

import re
from collections.abc import Collection, Iterator
from itertools import count
from typing import NamedTuple

from ...text.words import KATAKANA_LABELS, LOOK_ALIKES, normalise_keyword
from .source import KEYWORDS, UNKNOWN, Token

_CLOSERS = {"[": "]", "【": "】", "〔": "〕"}
_LABEL = rf"[{KATAKANA_LABELS}{''.join(LOOK_ALIKES)}]|[A-Za-z][0-9]?"
IN_A_STRING = rf"[【〔［\[]\s*(?:空欄)?\s*({_LABEL}|[ａ-ｚ])\s*[】〕］\]]"
_BEFORE_A_VALUE = {*"←=≠<≦>≧+-×÷(,がをにと", "return", "mod", "and", "or", "から", "まで"}
_AFTER_A_VALUE = {*"=≠<≦>≧×÷)\nがをのと", "mod", "and", "or"}
_AFTER_A_VALUE |= {"から", "まで", "ずつ", "以上", "以下", "より"}
_GAP = 3  # this many columns of white space may be a lost blank


class BlankBox(NamedTuple):
    start: int  # the index of its first token
    end: int  # the index after its last token; equal to `start` if it has no tokens
    label: str  # empty if the paper gives it no label
    is_certain: bool = True  # False for a gap before + or -, where the code is valid as it is


def plain_label(text: str) -> str:
    return LOOK_ALIKES.get(text) or normalise_keyword(text)


def find_blanks(
    tokens: list[Token], filled: Collection[str], given: Collection[str] = ()
) -> list[BlankBox]:
    """List the blanks in order. `given` are the variables whose values the user supplies."""
    declared = {*_declared(tokens), *given}
    # FE exam papers label blanks a, b, c. Such a letter is a blank unless it is used as a name.
    used = {
        token.text
        for n, token in enumerate(tokens[:-1])
        if tokens[n + 1].word in ("←", "(") or tokens[n - 1].word == "."
    }
    letters = ({*"abcdefgh"} - used | {*filled}) - declared
    blanks, place = [], 0
    while place < len(tokens):
        found = _bracketed_blank(tokens, place, declared, letters) or _bare_blank(
            tokens, place, letters
        )
        if gap := None if found else _lost_blank(tokens, place):
            blanks.append(gap)
        blanks += [found] if found else []
        place = max(place + 1, found.end if found else 0)
    return blanks


def _label(token: Token) -> str:
    if token.kind == "mark" and token.text.isdecimal():  # ①, which the lexer has turned into 1
        return token.text
    may_be_label = token.kind == "name" or token.lemma == UNKNOWN
    return plain_label(token.text) if may_be_label and re.fullmatch(_LABEL, token.text) else ""


def _bare_blank(tokens: list[Token], place: int, letters: set[str]) -> BlankBox | None:
    """Match a blank without brackets, such as □, ___, 空欄ア or a label alone."""
    token = tokens[place]
    if token.word == "□" or re.fullmatch("__+", token.word):
        return BlankBox(place, place + 1, "")
    if token.text == "?":
        return BlankBox(place, next(n for n in count(place) if tokens[n].text != "?"), "")
    if token.word == "空欄" and token.kind == "mark":
        label = _label(tokens[place + 1])
        return BlankBox(place, place + 1 + bool(label), label)
    label = _label(token)
    is_blank = label and (token.kind != "name" or token.text in letters)
    return BlankBox(place, place + 1, label) if is_blank else None


def _bracketed_blank(
    tokens: list[Token], place: int, declared: set[str], letters: set[str]
) -> BlankBox | None:
    """Match a blank in brackets, such as ［ア］, 【a】 or [  ]."""
    opener = tokens[place]
    if opener.word not in _CLOSERS:
        return None
    words = [token.word for token in tokens[place + 1 : place + 5]]
    if (
        words[::2] == ["(", ")"]
        and words[3:] == [_CLOSERS[opener.word]]
        and not tokens[place - 1].is_identifier
        and re.fullmatch("[1-9]", tokens[place + 2].text)
    ):
        return BlankBox(place, place + 5, tokens[place + 2].text)  # [ (1) ]
    says_blank = tokens[place + 1].word == "空欄"
    label = _label(tokens[place + 1 + says_blank])
    last = place + 1 + says_blank + bool(label)
    if tokens[last].word != _CLOSERS[opener.word]:
        return None
    before = tokens[place - 1]
    may_index = before.word in ("]", ")", "】", "〕") or (
        before.is_identifier and before.text != "not"
    )
    if opener.word != "[" or not may_index:
        return BlankBox(place, last + 1, label)
    # After a name, the brackets may be an index with the blank inside it.
    text, following = opener.source.text, tokens[last + 1]
    is_padded, is_full_width = text[opener.start + 1].isspace(), text[opener.start] == "［"
    stands_apart = is_full_width and text[opener.start - 1].isspace()
    inner = tokens[last - 1]
    is_variable = label and inner.kind == "name" and inner.text not in letters and not says_blank
    if (is_variable and not (stands_apart and is_padded)) or not (label or says_blank or is_padded):
        return None
    precedes_a_value = following.kind in ("number", "string") or following.is_identifier
    follows_unknown_name = is_full_width and before.kind == "name" and before.text not in declared
    if stands_apart or precedes_a_value or follows_unknown_name:
        return BlankBox(place, last + 1, label)
    return BlankBox(place + 1, last, label)


def _lost_blank(tokens: list[Token], place: int) -> BlankBox | None:
    """Match a lost blank: white space where a value should be, before the token at `place`."""
    before, token = tokens[place - 1], tokens[place]
    if not place or before.word not in _BEFORE_A_VALUE or before.source is not token.source:
        return None
    following = "\n" if token.kind == "end" else token.word
    if before.word == "←" and following == "\n":
        return BlankBox(place, place, "")
    space = token.source.text[before.start + len(before.text) : token.start]
    columns = sum(1 if character == " " else 2 for character in space)
    if not space.isspace() or "\n" in space or columns < _GAP:
        return None
    if before.word == "(" and following == ")" and tokens[place - 2].text not in KEYWORDS:
        return None  # a call without arguments
    if following in _AFTER_A_VALUE and (before.word, following) != ("return", "\n"):
        return BlankBox(place, place, "")
    is_aligned = before.word in ("←", ",")  # as in a table of values
    if following == "+" or (
        following == "-" and not (is_aligned and _touches_next_token(tokens, place))
    ):
        return BlankBox(place, place, "", is_certain=False)
    return None


def _touches_next_token(tokens: list[Token], sign: int) -> bool:
    return tokens[sign + 1].start == tokens[sign].start + 1


def _declared(tokens: list[Token]) -> Iterator[str]:
    """Yield parameters, declared variables and loop counters, which cannot be blanks."""
    declaring, heading, depth = False, False, 0
    for n, token in enumerate(tokens):
        if token.kind == "newline":
            declaring = heading = False
        elif token.word in ("○", "function", "procedure", "手続") and tokens[n - 1].ends_line:
            heading = True
        elif token.kind == "mark":
            declaring |= token.word in (":", "型")
            depth += token.depth_change
        elif token.kind == "name":
            follows_for = "for" in (tokens[n - 1].word, tokens[n - 2].word)
            is_counter = follows_for and tokens[n + 1].word in ("を", "に")
            follows_type = tokens[n - 1].word in (":", ",", "型", "配列")
            if is_counter or heading or (declaring and depth == 0 and follows_type):
                yield token.text
