"""A place in a list of tokens: what both parsers use to look ahead and to report errors."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from ..text.language import Text, same, sentences
from .errors import PseudocodeError, closest
from .lexer import MAX_NESTING, texts_of, too_deep
from .source import Token


@cache
def _marks(words: str) -> list[str]:
    return texts_of(words) if len(words) > 1 else list(words)


def is_japanese(token: Token) -> bool:
    return token.kind == "mark" and token.text.isalpha() and not token.text.isascii()


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.place = tokens, 0
        self._depth = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.place]

    def advance(self) -> Token:
        self.place += 1
        return self.tokens[self.place - 1]

    def sees(self, words: str) -> bool:
        for offset, mark in enumerate(_marks(words)):
            token = self.tokens[self.place + offset]  # the end token matches nothing
            if token.text != mark or token.kind == "string":
                return False
        return True

    def accept(self, *choices: str) -> str:
        """Step over the first of `choices` that stands here and return it, or return ""."""
        for words in choices:
            if self.sees(words):
                self.place += len(_marks(words))
                return words
        return ""

    def expect(self, words: str) -> None:
        if not self.accept(words):
            raise self.expected(same(words))

    def expect_name(self) -> Token:
        if self.token.kind != "name":
            raise self.expected(Text("名前（英字で始まる英数字）", "a name in ASCII letters"))
        return self.advance()

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise too_deep(self.token)
        try:
            yield
        finally:
            self._depth -= 1

    def known_phrases(self) -> Iterable[str]:
        return ()

    def expected(self, wanted: Text) -> PseudocodeError:
        if not is_japanese(self.token):
            return PseudocodeError(
                "syntax",
                Text("ここには {} が必要です。", "Expected {} here.").fill(wanted),
                self.token,
            )
        first = last = self.place
        while first and is_japanese(self.tokens[first - 1]):
            first -= 1
        while is_japanese(self.tokens[last]):
            last += 1
        words = "".join(token.text for token in self.tokens[first:last])[:40]
        cause = Text("「{}」という書き方は、ここでは読めません。", "Unknown phrase here: {}.").fill(
            words
        )
        pieces = {piece for phrase in self.known_phrases() for piece in phrase.split("{}")}
        if (likely := closest(words.partition("を")[0] or words, pieces)) and likely not in words:
            mend = Text("「{}」のことですか？", "Did you mean {}?").fill(likely)
        else:
            mend = Text("{} が来るはずの場所です。", "Expected {}.").fill(wanted)
        return PseudocodeError("syntax", sentences(cause, mend), self.token)
