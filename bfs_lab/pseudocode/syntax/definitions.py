"""Replace phrases that the user defined, such as Xの左の子=X.left, with their meanings."""

from collections.abc import Sequence
from typing import NamedTuple

from ...text.language import Text
from ..errors import PseudocodeError
from ..japanese.shorthand import spelt_out
from ..paste.source import UNKNOWN, Token
from .expression_parser import parse_expression

_MOST_GROWTH = 20  # replacements may add about this many times the program's length


class Rewrite(NamedTuple):
    phrase: list[Token]
    meaning: list[Token]
    placeholders: frozenset[str]  # the capital letters that match any operand
    is_value: bool  # whether the meaning is an expression, which is then put in brackets

    @staticmethod
    def of(phrase: list[Token], meaning: list[Token]) -> "Rewrite":
        # X, Y and Z are placeholders even if the meaning does not use them.
        placeholders = _capitals(phrase) & {*_capitals(meaning), *"XYZ"}
        return Rewrite(phrase, meaning, placeholders, is_expression(meaning))


def _capitals(tokens: list[Token]) -> frozenset[str]:
    names = (token.text for token in tokens if token.kind == "name")
    return frozenset(name for name in names if len(name) == 1 and name.isupper())


def is_expression(tokens: list[Token]) -> bool:
    try:
        parse_expression(spelt_out([*tokens, tokens[-1]._replace(kind="end", text="", lemma="")]))
    except PseudocodeError:
        return False
    return all(token.kind != "newline" for token in tokens)


def rewritten(tokens: list[Token], rewrites: Sequence[Rewrite]) -> list[Token]:
    """Apply the rewrites, longest phrase first. Results are read again, so phrases can nest."""
    rewrites = sorted(rewrites, key=lambda rewrite: -len(rewrite.phrase))
    done: list[Token] = []
    ahead, tokens_left = tokens[::-1], _MOST_GROWTH * len(tokens) + 10_000  # the next token is last
    while ahead and rewrites:
        remaining = _Remaining(ahead, done[-1] if done else ahead[0])
        match = next(filter(None, map(remaining.match, rewrites)), None)
        if match is None:
            done.append(ahead.pop())
            continue
        length, replacement = match
        if (tokens_left := tokens_left - len(replacement) - 1) < 0:
            cause = Text(
                "定義が互いを参照しているため、置き換えが終わりません。",
                "The definitions refer to each other in an endless loop.",
            )
            raise PseudocodeError("limit", cause, ahead[-1])
        ahead[-length:] = replacement[::-1]
    return done + ahead[::-1]


class _Remaining:
    """The tokens that have not been rewritten yet, numbered from 0."""

    def __init__(self, ahead: list[Token], before: Token) -> None:
        self._ahead, self._before = ahead, before

    def _at(self, place: int) -> Token:
        return self._ahead[max(0, len(self._ahead) - 1 - place)]

    def match(self, rewrite: Rewrite) -> tuple[int, list[Token]] | None:
        """If the phrase starts here, return its length in tokens and its replacement."""
        operands: dict[str, list[Token]] = {}
        place = 0
        for n, wanted in enumerate(rewrite.phrase):
            if n and self._at(place).kind == "newline":  # a phrase may continue on the next line
                place += 1
            if wanted.text in rewrite.placeholders and wanted.kind == "name":
                if 0 < n < len(rewrite.phrase) - 1:
                    end = self._inner_operand_end(place, rewrite.phrase[n + 1])
                else:
                    end = self._outer_operand_end(place, rewrite.phrase[n + 1 : n + 3])
                if end == place:
                    return None
                operands[wanted.text], place = [*map(self._at, range(place, end))], end
            elif _is_same(self._at(place), wanted) and self._at(place).source is not wanted.source:
                place += 1
            else:
                return None
        replacement: list[Token] = []
        for token in rewrite.meaning:
            if token.kind == "name" and token.text in operands:
                replacement += _bracketed(operands[token.text])
            else:
                replacement.append(token._replace(line=self._at(0).line))
        return place, _bracketed(replacement) if rewrite.is_value else replacement

    def _group_end(self, place: int) -> int:
        depth = 0
        while self._at(place).kind != "end":
            depth += self._at(place).depth_change
            place += 1
            if depth <= 0:
                break
        return place

    def _inner_operand_end(self, start: int, following: Token) -> int:
        """Find the end of an operand in the middle of a phrase. It runs up to the next word."""
        place = start
        while not self._at(place).ends_line and self._at(place).depth_change >= 0:
            place = self._group_end(place)
            if _is_same(self._at(place), following):
                return place
        return start

    def _outer_operand_end(self, start: int, following: list[Token]) -> int:
        """Find the end of a phrase's first or last operand, such as `a[i].next` or `(1 + 2)`."""
        first = self._at(start)
        is_operand = first.kind in ("number", "string") or first.is_identifier
        if not (is_operand or first.word in ("(", "{")):
            return start
        is_call = first.word == "(" and self._before.is_identifier
        if start == 0 and (is_call or self._before.word == "."):
            return start
        place = self._group_end(start)
        while not (following and self._has_at(place, following)):
            word, next_word = self._at(place).word, self._at(place + 1).word
            if word in ("(", "["):
                place = self._group_end(place)
            elif word == "." or (word == "の" and next_word in ("値", "要素数")):
                place += 2
            else:
                break
        return place

    def _has_at(self, place: int, wanted: list[Token]) -> bool:
        return all(_is_same(self._at(n), token) for n, token in enumerate(wanted, place))


def _is_same(token: Token, wanted: Token) -> bool:
    is_literal = wanted.lemma == UNKNOWN or wanted.kind == "string"
    return token.word == wanted.word and (token.text == wanted.text or not is_literal)


def _bracketed(tokens: list[Token]) -> list[Token]:
    if len(tokens) == 1:
        return tokens
    opener, closer = (tokens[0]._replace(kind="mark", text=text, lemma="") for text in "()")
    return [opener, *tokens, closer]
