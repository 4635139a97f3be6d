"""Group Japanese characters into words: the declared names, the lexicon's, and unknown ones."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..paste.source import UNKNOWN, Token
from .inflection import begins_a_word, forms

# The reading with the lowest cost wins: few unknown characters, and then few words.
_WORD, _ACROSS_LINES, _UNKNOWN = 1.0, 5.0, 10.0
_A_NAME = 0.9  # so that a variable called 合計 is one
_LONG_VOWEL = "ー"


class _Choice(NamedTuple):
    cost: float
    end: int
    text: str  # none for a token that stays as it is


def grouped(tokens: list[Token], names: Collection[str]) -> list[Token]:
    known = forms()
    name_starts = {name[:end] for name in names for end in range(1, len(name) + 1)}
    best = [_Choice(0, 0, "")] * (len(tokens) + 1)
    for first in reversed(range(len(tokens))):
        token = tokens[first]
        choice = _Choice(
            best[first + 1].cost + (_UNKNOWN if token.is_letter else _WORD), first + 1, ""
        )
        text, penalty = "", 0.0
        for last in range(first, len(tokens)):
            if tokens[last].kind == "newline" and text:
                penalty = _ACROSS_LINES
                continue
            text += tokens[last].text
            if tokens[last].kind in ("string", "end") or not (
                text in name_starts or begins_a_word(text)
            ):
                break
            if text in known or (text in names and not penalty):
                cost = best[last + 1].cost + penalty + (_A_NAME if text in names else _WORD)
                choice = _Choice(cost, last + 1, text) if cost <= choice.cost else choice
        best[first] = choice
    return list(_words(tokens, best, names))


def _words(tokens: list[Token], best: list[_Choice], names: Collection[str]) -> Iterator[Token]:
    place = 0
    while place < len(tokens):
        token, (_, end, text) = tokens[place], best[place]
        lemma, *more = forms().get(text, ("",))
        if text in names:
            yield token._replace(kind="name", text=text, lemma="" if more else lemma)
        elif text:
            yield token._replace(text=text, lemma=lemma)
            yield from (token._replace(text="", lemma=each) for each in more)
        elif token.text == _LONG_VOWEL:
            yield token._replace(text="-")
        elif token.is_letter:
            while _goes_on(tokens, best, place, end):
                end += 1
            yield token._replace(
                text="".join(each.text for each in tokens[place:end]), lemma=UNKNOWN
            )
        else:
            yield token
        place = end


def _goes_on(tokens: list[Token], best: list[_Choice], first: int, place: int) -> bool:
    """Whether an unknown word takes in this character. アー1 is a blank less one, but キーワード a word."""
    token, before = tokens[place], tokens[place - 1]
    if not token.is_letter or best[place].text or token.start != before.start + len(before.text):
        return False
    return token.text != _LONG_VOWEL or place - first > 1 or tokens[place + 1].is_letter
