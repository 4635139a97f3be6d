"""A position in a list of tokens, which the parsers use to look ahead and to report errors."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from ...text.errors import Remedy
from ...text.language import Text, same, sentences
from ...text.safe import shorten
from ..errors import PseudocodeError, closest
from ..japanese.inflection import forms
from ..paste.source import KEYWORDS, UNKNOWN, Token
from .lexer import MAX_NESTING, too_deep

_ENDS_A_PHRASE = {*"←()[]{},=≠<≦>≧+-×÷:\n", "かつ", "または", *KEYWORDS, ""}
_COMPARES = {"等しい", "同じ", "異なる", "以上", "以下", "未満", "大きい", "小さい", "未定義"}


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.place = tokens, 0
        self.farthest = 0  # the furthest token that any pattern reached
        self._depth = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.place]

    def advance(self) -> Token:
        self.place += 1
        return self.tokens[self.place - 1]

    def sees(self, words: str) -> bool:
        """Check whether `words` come next. They are lemmas or symbols, separated by spaces."""
        for offset, word in enumerate(words.split(" ")):
            if self.tokens[self.place + offset].word != word:  # the end token matches nothing
                return False
        return True

    def accept(self, *choices: str) -> str:
        """Consume and return the first of `choices` that comes next, or return "" if none does."""
        here = self.tokens[self.place].word
        for words in choices:
            if words == here or (" " in words and self.sees(words)):
                self.place += words.count(" ") + 1
                return words
        return ""

    def expect(self, words: str) -> None:
        if not self.accept(words):
            raise self.expected(same(words))

    def expect_name(self) -> Token:
        if self.token.kind != "name" and self.token.lemma != UNKNOWN:
            raise self.expected(Text("名前", "a name"))
        return self.advance()

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth >= MAX_NESTING:
            raise too_deep(self.token)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def expected(self, wanted: Text) -> PseudocodeError:
        """Build the error for finding something other than `wanted` at this position."""
        if self.token.kind == "mark" and _is_unknown_symbol(self.token.text):
            cause = Text("記号 {} の意味が分かりません。", "Unknown sign: {}.")
            remedy = Remedy("define", f"X {self.token.text} Y=…")
            return PseudocodeError("syntax", cause.fill(self.token.text), self.token, remedy)
        if not self.token.is_letter:
            cause = Text("^ のところには{}が来るはずです。", "Expected {} here.")
            return PseudocodeError("syntax", cause.fill(wanted), self.token)
        first, last = self._phrase_around()
        # Point at an unknown word if there is one, or else at the furthest token reached.
        unknown = (token for token in self.tokens[self.place : last] if token.lemma == UNKNOWN)
        at = next(unknown, self.tokens[min(max(self.place, self.farthest), last)])
        phrase = _without_sentence(self.tokens[first:last], at)
        written = shorten("".join(token.text for token in phrase), 60)
        cause = Text("「{}」という書き方は読めません。", "Unknown phrase: {}.").fill(written)
        remedy = Remedy("define", _with_placeholders(phrase) + "=…")
        return PseudocodeError("syntax", sentences(cause, _hint(at)), at, remedy)

    def _phrase_around(self) -> tuple[int, int]:
        """Find where the current phrase starts and ends, including its indexes and arguments."""
        first = last = self.place
        depth = 0
        while first:
            token = self.tokens[first - 1]
            if not depth and token.depth_change >= 0 and token.word in _ENDS_A_PHRASE:
                break
            first, depth = first - 1, depth - token.depth_change
        while (token := self.tokens[last]).kind != "end":
            if not depth and token.depth_change <= 0 and token.word in _ENDS_A_PHRASE:
                break
            last, depth = last + 1, depth + token.depth_change
        return first, last


def _hint(at: Token) -> Text:
    """Say what is wrong with the token where a phrase could not be read."""
    if at.lemma == UNKNOWN:
        if likely := closest(at.text, (form for form in forms() if len(form) > 1), 2 / 3):
            hint = Text("「{}」は「{}」のことですか？", "Did you mean {1} instead of {0}?")
            return hint.fill(at.text, likely)
        return Text("「{}」は登録されていない言葉です。", "{} is not a known word.").fill(at.text)
    if at.is_letter:
        hint = Text("「{}」から先を解釈できません。", "It cannot be read from {} onwards.")
        return hint.fill(at.text or "ない")
    return Text("文が途中で終わっています。", "The sentence is not finished.")


def _without_sentence(phrase: list[Token], blamed: Token) -> list[Token]:
    """Remove 「…を出力」 or 「…が…と等しい」 from around a value that could not be read."""
    words = [token.word for token in phrase if token.word not in ("である", "ない")]
    particle = "を" if words[-1:] == ["出力"] else "が" if {*words[-1:]} & _COMPARES else None
    ends = [n for n, token in enumerate(phrase) if token.word == particle]
    return phrase[: ends[-1]] if ends and blamed in phrase[: ends[-1]] else phrase


def _is_unknown_symbol(text: str) -> bool:
    is_symbol = len(text) == 1 and unicodedata.category(text) in ("Sm", "So")
    return is_symbol and text not in {*_ENDS_A_PHRASE, *"○∧∨⊕∞□|"}


def _with_placeholders(phrase: list[Token]) -> str:
    """Replace each operand with a capital letter: 「t.nextの左の子」 becomes 「Xの左の子」."""
    letters, pieces, depth, in_operand = iter("XYZUVW"), [], 0, False
    for token in phrase:
        if token.is_letter and not depth:
            pieces.append(token.text)
        elif not in_operand:
            pieces.append(next(letters, "X"))
        in_operand = bool(depth) or not token.is_letter
        depth += token.depth_change
    return "".join(pieces)
