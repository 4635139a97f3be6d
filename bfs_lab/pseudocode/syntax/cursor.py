"""A place in a list of tokens: what both parsers use to look ahead and to report errors."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ...text.errors import Remedy
from ...text.language import Text, same, sentences
from ...text.safe import shorten
from ..errors import PseudocodeError, closest
from ..paste.source import KEYWORDS, UNKNOWN, Token
from .lexer import MAX_NESTING, too_deep

_ENDS_A_PHRASE = {*"←()[]{},=≠<≦>≧+-×÷:\n", "かつ", "または", *KEYWORDS, ""}
_COMPARES = {"等しい", "同じ", "異なる", "以上", "以下", "未満", "大きい", "小さい", "未定義"}


def is_japanese(token: Token) -> bool:
    return token.is_letter


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.place = tokens, 0
        self.farthest = 0  # the first token that no pattern got past
        self._depth = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.place]

    def advance(self) -> Token:
        self.place += 1
        return self.tokens[self.place - 1]

    def sees(self, words: str) -> bool:
        """`words` are lemmas or signs, parted by spaces."""
        for offset, word in enumerate(words.split(" ")):
            if self.tokens[self.place + offset].word != word:  # the end token matches nothing
                return False
        return True

    def accept(self, *choices: str) -> str:
        """Step over the first of `choices` that stands here and return it, or return ""."""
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

    def known_phrases(self) -> Iterable[str]:
        from ..japanese.inflection import forms

        return (form for form in forms() if len(form) > 1)

    def expected(self, wanted: Text) -> PseudocodeError:
        if self.token.kind == "mark" and _is_strange_sign(self.token.text):
            cause = Text("記号 {} の意味が分かりません。", "Unknown sign: {}.").fill(
                self.token.text
            )
            remedy = Remedy("define", f"X {self.token.text} Y=…")
            return PseudocodeError("syntax", cause, self.token, remedy)
        if not self.token.is_letter:
            return PseudocodeError(
                "syntax",
                Text("^ のところには{}が来るはずです。", "Expected {} here.").fill(wanted),
                self.token,
            )
        first, last = self._phrase_around()
        # An unknown word is to blame. Without one, it is the word that no pattern got past.
        unknown = (token for token in self.tokens[self.place : last] if token.lemma == UNKNOWN)
        at = next(unknown, self.tokens[min(max(self.place, self.farthest), last)])
        phrase = _without_sentence(self.tokens[first:last], at)
        written = shorten("".join(token.text for token in phrase), 60)
        cause = Text("「{}」という書き方は読めません。", "Unknown phrase: {}.").fill(written)
        if at.lemma == UNKNOWN and (likely := closest(at.text, self.known_phrases(), 2 / 3)):
            mend = Text("「{}」は「{}」のことですか？", "Did you mean {1} for {0}?").fill(
                at.text, likely
            )
        elif at.lemma == UNKNOWN:
            mend = Text("「{}」は知らない言葉です。", "{} is not a known word.").fill(at.text)
        elif at.is_letter:
            mend = Text(
                "「{}」のところで意味が取れなくなります。", "It stops making sense at {}."
            ).fill(at.text or "ない")
        else:
            mend = Text("文が途中で終わっています。", "It ends too soon.")
        return PseudocodeError(
            "syntax",
            sentences(cause, mend),
            at,
            Remedy("define", _with_placeholders(phrase) + "=…"),
        )

    def _phrase_around(self) -> tuple[int, int]:
        """Its words and operands, with their indexes and arguments."""
        first = last = self.place
        depth = 0
        while first and (
            depth
            or self.tokens[first - 1].word in (")", "]", "}")
            or self.tokens[first - 1].word not in _ENDS_A_PHRASE
        ):
            first -= 1
            depth += (self.tokens[first].word in (")", "]", "}")) - (
                self.tokens[first].word in ("(", "[", "{")
            )
        while self.tokens[last].kind != "end" and (
            depth
            or self.tokens[last].word in ("(", "[", "{")
            or self.tokens[last].word not in _ENDS_A_PHRASE
        ):
            depth += (self.tokens[last].word in ("(", "[", "{")) - (
                self.tokens[last].word in (")", "]", "}")
            )
            last += 1
        return first, last


def _without_sentence(phrase: list[Token], blamed: Token) -> list[Token]:
    """An unknown value, without the printing or the comparison that it stands in."""
    words = [token.word for token in phrase if token.word not in ("である", "ない")]
    particle = "を" if words[-1:] == ["出力"] else "が" if {*words[-1:]} & _COMPARES else None
    ends = [n for n, token in enumerate(phrase) if token.word == particle]
    return phrase[: ends[-1]] if ends and blamed in phrase[: ends[-1]] else phrase


def _is_strange_sign(text: str) -> bool:
    is_symbol = len(text) == 1 and unicodedata.category(text) in ("Sm", "So")
    return is_symbol and text not in {*_ENDS_A_PHRASE, *"○∧∨⊕∞□|"}


def _with_placeholders(phrase: list[Token]) -> str:
    """Xの左の子 for 「t.nextの左の子」."""
    letters, pieces, depth, in_operand = iter("XYZUVW"), [], 0, False
    for token in phrase:
        if token.is_letter and not depth:
            pieces.append(token.text)
        elif not in_operand:
            pieces.append(next(letters, "X"))
        in_operand = bool(depth) or not token.is_letter
        depth += (token.word in ("(", "[", "{")) - (token.word in (")", "]", "}"))
    return "".join(pieces)
