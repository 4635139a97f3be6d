"""Turn text into tokens, whichever way its characters were typed."""

import re
import unicodedata
from typing import Any

from ..text.language import Text
from .errors import PseudocodeError
from .source import Source, Token

MAX_NESTING = 40
MAX_DIGITS = 1000

# One character for one, so that a place in the folded text is the same place in the original.
_FOLD = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "−ーｰ‐‑–—―〇◯、､≤≥“”‘’✕∗\ufeff\u200b", "--------○○,,≦≧\"\"''××  "
)
_SIGNS = {"<=": "≦", ">=": "≧", "!=": "≠", "<>": "≠", "==": "=", "*": "×", "/": "÷", "%": "mod"}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "【": "】"}
_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+)
    | (?P<newline>\n)
    | (?P<comment>//[^\n]*|/\*.*?\*/)
    | (?P<name>[A-Za-z_][A-Za-z0-9_]*)
    | (?P<number>[0-9]+(?:\.[0-9]+)?)
    | (?P<string>"[^"\n]*"|'[^'\n]*'|「[^」\n]*」)
    | (?P<unclosed>/\*|["'「])
    | (?P<mark><<|>>|<-|<=|>=|!=|<>|==|.[ﾞﾟ]?)""",
    re.VERBOSE | re.DOTALL,
)
_FIGURE_NUMBER = re.compile(r"[^\S\n]*([0-9]{1,6})[^\S\n]*:")
# The same without its colon. Only a text whose first two lines count up so is read this way.
_BARE_NUMBER = re.compile(r"[^\S\n]*([0-9]{1,6})(?:[^\S\n]+(?![\sぁ-ん+×÷*-]|/[^/*])|(?=\n))")
# A page number, a heading or a caption that was pasted along.
_LEFTOVER = re.compile(
    r"[^\S\n]*(?:- *[0-9]+ *-|〔[^\n]*〕|図 *[0-9]+[^\n旨]*)[^\S\n]*$", re.MULTILINE
)
# In 「…旨のメッセージを出力」 the first part is free prose, to be printed.
_PROSE = re.compile(r"(?:(?!//|/\*)[^\n\"'「旨])+(?=旨)")
# No statement ends with one of the first, or begins like the second, so there the line runs on.
_WANTS_MORE = {*"←+-×÷∧∨⊕,:をにとのが", "and", "or", "mod", "つ", "は"}
_CARRIES_ON = re.compile("[←+×÷∧∨⊕ぁ-ん]|and|or|mod|(?![整実文論大繰未工力])[一-龥]")


def tokenize(source: Source) -> list[Token]:
    return _Lexer(source).run()


def texts_of(text: str) -> list[str]:
    """The tokens' texts alone: equal for two ways of typing the same thing."""
    return [token.text for token in tokenize(Source(text)) if token.kind not in ("newline", "end")]


class _Lexer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.folded = source.text.translate(_FOLD)
        self.tokens: list[Token] = []
        self.open_brackets: list[Token] = []
        self.place, self.line = 0, 1
        self.may_assign = True
        lines = [
            line + "\n"
            for line in self.folded.split("\n")
            if line.strip() and not _LEFTOVER.match(line)
        ]
        first = [int(match[1]) for line in lines[:2] if (match := _BARE_NUMBER.match(line))]
        self.numbering = (
            _BARE_NUMBER if len(first) == 2 and first[1] == first[0] + 1 else _FIGURE_NUMBER
        )

    def run(self) -> list[Token]:
        self._start_line()
        while match := _TOKEN.match(self.folded, self.place):
            self._take(match.lastgroup, match[0])
            self.place = match.end()
            self.line += match[0].count("\n")
            if match.lastgroup == "newline":
                self._start_line()
        if self.open_brackets:
            bracket = self.open_brackets[-1]
            cause = Text("{} に対応する {} がありません。", "This {} has no closing {}.")
            raise PseudocodeError(
                "syntax", cause.fill(bracket.text, _CLOSERS[bracket.text]), bracket
            )
        return [*self.tokens, self._token("end", "")]

    def _token(self, kind: Any, text: str) -> Token:
        return Token(kind, text, self.source, self.place, self.line)

    def _fail(self, cause: Text) -> PseudocodeError:
        return PseudocodeError("syntax", cause, self._token("mark", ""))

    def _start_line(self) -> None:
        if leftover := _LEFTOVER.match(self.folded, self.place):
            self.place = leftover.end()
        if number := self.numbering.match(self.folded, self.place):
            self.source.figure_numbers[self.line] = int(number[1])
            self.place = number.end()
        if prose := _PROSE.match(self.folded, self.place):
            self.tokens.append(
                self._token("string", self.source.text[self.place : prose.end()].strip())
            )
            self.place = prose.end()

    def _take(self, kind: str | None, text: str) -> None:
        if kind == "comment":
            self.source.comments[self.line] = self.source.comments.get(self.line, "") + text
        elif kind == "unclosed":
            raise self._fail(
                Text("この {} が閉じられていません。", "This {} is never closed.").fill(text)
            )
        elif kind == "newline":
            self._end_line()
        elif kind == "string":
            inside = self.source.text[self.place + 1 : self.place + len(text) - 1]
            self.tokens.append(self._token(kind, inside))
        elif kind == "number" and len(text) > MAX_DIGITS:
            cause = Text("数は {:,} 桁までです。", "A number may have {:,} digits.").fill(
                MAX_DIGITS
            )
            raise PseudocodeError("limit", cause, self._token(kind, ""))
        elif kind == "mark":
            self._mark(unicodedata.normalize("NFKC", text))
        elif kind != "space":
            self._add(kind, text)

    def _end_line(self) -> None:
        if self.tokens and not self.open_brackets:
            last = self.tokens[-1]
            if last.kind == "string" or (last.kind != "newline" and last.text not in _WANTS_MORE):
                self.tokens.append(self._token("newline", "\n"))
                self.may_assign = True

    def _add(self, kind: str | None, text: str) -> None:
        if self.tokens and self.tokens[-1].kind == "newline" and self._carries_on(text):
            self.tokens.pop()
        if not self.open_brackets and text in ("←", "return", ","):
            self.may_assign = text == ","
        self.tokens.append(self._token(kind, text))

    def _carries_on(self, text: str) -> bool:
        if text == "-":  # only a statement that prints can begin with a minus
            return not re.match(r"[^\n]*出\s*力", self.folded[self.place : self.place + 1000])
        return bool(_CARRIES_ON.fullmatch(text))

    def _mark(self, text: str) -> None:
        if text == "<-":  # an arrow only where an assignment can stand: (a<-1) compares
            for mark in "←" if self.may_assign and not self.open_brackets else "<-":
                self._add("mark", mark)
            return
        self._add("mark", _SIGNS.get(text, text))
        if text in _CLOSERS:
            self.open_brackets.append(self.tokens[-1])
            if len(self.open_brackets) > MAX_NESTING:
                raise too_deep(self.tokens[-1])
        elif text in _CLOSERS.values():
            if not self.open_brackets:
                raise self._fail(Text("この {} は余分です。", "This {} closes nothing.").fill(text))
            if text != (wanted := _CLOSERS[self.open_brackets.pop().text]):
                raise self._fail(Text("ここには {} が必要です。", "Expected {} here.").fill(wanted))


def too_deep(at: Token) -> PseudocodeError:
    cause = Text(
        "入れ子が深すぎます（上限 {} 段）。", "Nested too deeply (the limit is {} levels)."
    )
    return PseudocodeError("limit", cause.fill(MAX_NESTING), at)
