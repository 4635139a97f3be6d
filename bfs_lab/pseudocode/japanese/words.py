"""Group Japanese characters into words: declared names, words of the lexicon, and unknown words."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..paste.source import UNKNOWN, Token
from .inflection import begins_a_word, forms

# The cheapest grouping wins: first the fewest unknown characters, then the fewest words.
_WORD_COST, _LINE_BREAK_COST, _UNKNOWN_COST = 1.0, 5.0, 10.0
_NAME_COST = 0.9  # A name costs less than a word, so a variable called 合計 is read as a name.
_LONG_VOWEL = "ー"


class _Choice(NamedTuple):
    cost: float
    end: int
    text: str  # empty for a token that is not grouped


def grouped(tokens: list[Token], names: Collection[str]) -> list[Token]:
    """Choose the cheapest grouping by dynamic programming, and return a token for each word."""
    known = forms()
    name_starts = {name[:end] for name in names for end in range(1, len(name) + 1)}
    best = [_Choice(0, 0, "")] * (len(tokens) + 1)
    for first in reversed(range(len(tokens))):
        token = tokens[first]
        choice = _Choice(
            best[first + 1].cost + (_UNKNOWN_COST if token.is_letter else _WORD_COST), first + 1, ""
        )
        text, penalty = "", 0.0
        for last in range(first, len(tokens)):
            if tokens[last].kind == "newline" and text:
                penalty = _LINE_BREAK_COST
                continue
            text += tokens[last].text
            if tokens[last].kind in ("string", "end") or not (
                text in name_starts or begins_a_word(text)
            ):
                break
            if text in known or (text in names and not penalty):
                cost = best[last + 1].cost + penalty + (_NAME_COST if text in names else _WORD_COST)
                choice = _Choice(cost, last + 1, text) if cost <= choice.cost else choice
        best[first] = choice
    return list(_words(tokens, best, names))


def _words(tokens: list[Token], best: list[_Choice], names: Collection[str]) -> Iterator[Token]:
    position = 0
    while position < len(tokens):
        token, (_, end, text) = tokens[position], best[position]
        lemma, *more = forms().get(text, ("",))
        if text in names:
            yield token._replace(kind="name", text=text, lemma="" if more else lemma)
        elif text:
            yield token._replace(text=text, lemma=lemma)
            yield from (token._replace(text="", lemma=extra_lemma) for extra_lemma in more)
        elif token.text == _LONG_VOWEL:
            yield token._replace(text="-")
        elif token.is_letter:
            while _word_continues(tokens, best, position, end):
                end += 1
            yield token._replace(
                text="".join(letter.text for letter in tokens[position:end]), lemma=UNKNOWN
            )
        else:
            yield token
        position = end


def _word_continues(tokens: list[Token], best: list[_Choice], first: int, position: int) -> bool:
    """Test whether an unknown word continues here. キーワード is one word, but アー1 is ア minus 1."""
    token, before = tokens[position], tokens[position - 1]
    if not token.is_letter or best[position].text or token.start != before.start + len(before.text):
        return False
    return token.text != _LONG_VOWEL or position - first > 1 or tokens[position + 1].is_letter
