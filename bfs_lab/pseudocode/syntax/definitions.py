"""A user's meaning for a free phrase, such as Xの左の子=X.left, put in its place word for word."""

from collections.abc import Sequence
from typing import NamedTuple

from ...text.language import Text
from ..errors import PseudocodeError
from ..paste.source import KEYWORDS, UNKNOWN, Token
from .expression_parser import parse_expression

_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")
_MOST_GROWTH = 20  # times the text's length, with a little to spare for a short one


class Rewrite(NamedTuple):
    phrase: list[Token]
    meaning: list[Token]
    placeholders: frozenset[str]  # capital letters that stand in both
    is_value: bool  # and so goes in brackets

    @staticmethod
    def of(phrase: list[Token], meaning: list[Token]) -> "Rewrite":
        capitals = [
            {t.text for t in side if t.kind == "name" and len(t.text) == 1 and t.text.isupper()}
            for side in (phrase, meaning)
        ]
        # X, Y and Z stand for anything even where the meaning ignores them.
        return Rewrite(
            phrase, meaning, frozenset(capitals[0] & {*capitals[1], *"XYZ"}), is_expression(meaning)
        )


def is_expression(tokens: list[Token]) -> bool:
    try:
        parse_expression([*tokens, tokens[-1]._replace(kind="end", text="", lemma="")])
    except PseudocodeError:
        return False
    return all(token.kind != "newline" for token in tokens)


def rewritten(tokens: list[Token], rewrites: Sequence[Rewrite]) -> list[Token]:
    """The longer phrase first. The result is read again, so that phrases chain and nest."""
    rewrites = sorted(rewrites, key=lambda each: -len(each.phrase))
    done: list[Token] = []
    ahead, room = tokens[::-1], _MOST_GROWTH * len(tokens) + 10_000  # the next token is last
    while ahead and rewrites:
        line = _Line(ahead, done[-1] if done else ahead[0])
        match = next(filter(None, map(line.match, rewrites)), None)
        if match is None:
            done.append(ahead.pop())
            continue
        length, replacement = match
        if (room := room - len(replacement) - 1) < 0:
            cause = Text(
                "定義が互いを呼び合っていて、置き換えが終わりません。",
                "The definitions lead to each other without end.",
            )
            raise PseudocodeError("limit", cause, ahead[-1])
        ahead[-length:] = replacement[::-1]
    return done + ahead[::-1]


class _Line:
    """The tokens from one place on, numbered from 0."""

    def __init__(self, ahead: list[Token], before: Token) -> None:
        self._ahead, self._before = ahead, before

    def _at(self, place: int) -> Token:
        return self._ahead[max(0, len(self._ahead) - 1 - place)]

    def match(self, rewrite: Rewrite) -> tuple[int, list[Token]] | None:
        """How many tokens the phrase takes here, and what to put in their place."""
        operands: dict[str, list[Token]] = {}
        place = 0
        for n, wanted in enumerate(rewrite.phrase):
            place += (
                bool(n) and self._at(place).kind == "newline"
            )  # a phrase may be wrapped anywhere
            if wanted.text in rewrite.placeholders and wanted.kind == "name":
                following = rewrite.phrase[n + 1] if 0 < n < len(rewrite.phrase) - 1 else None
                end = (
                    self._until(place, following)
                    if following
                    else self._operand_end(place, rewrite.phrase[n + 1 : n + 3])
                )
                if end == place:
                    return None
                operands[wanted.text], place = [self._at(each) for each in range(place, end)], end
            elif _is_same(self._at(place), wanted) and self._at(place).source is not wanted.source:
                place += 1
            else:
                return None
        line = self._at(0).line
        pieces = (
            _bracketed(operands[t.text])
            if t.kind == "name" and t.text in operands
            else [t._replace(line=line)]
            for t in rewrite.meaning
        )
        replacement = [token for piece in pieces for token in piece]
        return place, _bracketed(replacement) if rewrite.is_value else replacement

    def _group_end(self, place: int) -> int:
        depth = 0
        while self._at(place).kind != "end":
            depth += (self._at(place).word in _OPENERS) - (self._at(place).word in _CLOSERS)
            place += 1
            if depth <= 0:
                break
        return place

    def _until(self, start: int, following: Token) -> int:
        """An operand between two words is all that stands between them."""
        place = start
        while (
            self._at(place).kind not in ("newline", "end") and self._at(place).word not in _CLOSERS
        ):
            place = self._group_end(place)
            if _is_same(self._at(place), following):
                return place
        return start

    def _operand_end(self, start: int, following: list[Token]) -> int:
        """One at either end of the phrase is a name, a literal or a bracket, with its indexes and members."""
        first, before = self._at(start), self._before if start == 0 else self._at(start - 1)
        is_atom = first.kind in ("number", "string") or (
            first.kind == "name" and first.text not in KEYWORDS
        )
        is_call = (
            start == 0
            and first.word == "("
            and before.kind == "name"
            and before.text not in KEYWORDS
        )
        if (
            not (is_atom or first.word in ("(", "{"))
            or is_call
            or (start == 0 and before.word == ".")
        ):
            return start
        place = self._group_end(start)
        while not (
            following
            and all(_is_same(self._at(place + n), each) for n, each in enumerate(following))
        ):
            if self._at(place).word in ("(", "["):
                place = self._group_end(place)
            elif self._at(place).word == "." or (
                self._at(place).word,
                self._at(place + 1).word,
            ) in (("の", "値"), ("の", "要素数")):
                place += 2
            else:
                break
        return place


def _is_same(token: Token, wanted: Token) -> bool:
    is_literal = wanted.lemma == UNKNOWN or wanted.kind == "string"
    return token.word == wanted.word and (token.text == wanted.text or not is_literal)


def _bracketed(tokens: list[Token]) -> list[Token]:
    if len(tokens) == 1:
        return tokens
    opener, closer = (tokens[0]._replace(kind="mark", text=text, lemma="") for text in "()")
    return [opener, *tokens, closer]
