"""Turn text into tokens, accepting full-width characters and other ways to type each symbol."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

from ...text.language import Text
from ..errors import PseudocodeError
from ..japanese.words import grouped
from ..paste.layout import Layout
from ..paste.lines import statement_lines
from ..paste.names import declared_names
from ..paste.source import Source, Token

MAX_NESTING = 40
MAX_DIGITS = 1000

# Each character becomes exactly one, so positions in the folded text match the original.
_FOLD = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "−‐‑–—―〇◯、､≤≥“”‘’✕∗⇐⟵\ufeff\u200b", "------○○,,≦≧\"\"''××←←  "
)
_SIGNS = {"<=": "≦", ">=": "≧", "!=": "≠", "<>": "≠", "==": "=", "*": "×", "/": "÷", "%": "mod"}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "【": "】", "〔": "〕"}
_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+)
    | (?P<newline>\n)
    | (?P<comment>//[^\n]*|/\*.*?\*/|(?:[◀◁◄]|[←<]?[━─]{2})[^\n]*)  # // note, /* note */ or ◀━━ α
    | (?P<name>[A-Za-z_][A-Za-z0-9_]*)
    | (?P<number>0[01]{3}(?:\ [01]{4})+(?![0-9.])|[0-9]+(?:\.[0-9]+)?)
    | (?P<string>"[^"\n]*"|'[^'\n]*'|「[^」\n]*」)
    | (?P<unclosed>/\*|["'「])
    | (?P<mark><<|>>|<-|<=|>=|!=|<>|==|.[ﾞﾟ]?)""",
    re.VERBOSE | re.DOTALL,
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?(?![0-9])")
_BITS_OR_THOUSANDS = r"1[01]{2}(?!(?:,000)+$)(?:,[01]{3})+"
# In 「…旨のメッセージを出力」, the text before 旨 is the message to print.
_PROSE = re.compile(r"(?:(?!//|/\*)[^\n\"'「旨])+(?=旨)")
_TWO_WORDS = {("end", word): "end" + word for word in ("if", "while", "for", "function")}
_TWO_WORDS["else", "if"] = "elseif"
_SYNONYMS = {word.upper(): word for word in ("and", "or", "not", "mod")}
_SYNONYMS |= {"elsif": "elseif", "elif": "elseif"}


def tokenize(source: Source, names: Collection[str] = ()) -> list[Token]:
    """Run both stages below. `names` are Japanese names that the text need not declare."""
    letters = characters(source)
    if any(token.is_letter for token in letters):
        names = {*names, *declared_names(letters)}
    return words_of(letters, names)


def characters(source: Source) -> list[Token]:
    """Stage 1: split the text into tokens, leaving Japanese as single characters."""
    source.comments.clear()  # a text may be read more than once
    return _Lexer(source).run()


def words_of(tokens: list[Token], names: Collection[str]) -> list[Token]:
    """Stage 2: group Japanese into words. `names` must include those that the text declares."""
    if any(token.is_letter for token in tokens):  # most answers do not need the lexicon
        tokens = grouped(tokens, {name for name in names if not name.isascii()})
    return statement_lines(tokens)


def texts_of(text: str) -> list[str]:
    """Return only the tokens' texts, which are equal for two ways of typing the same code."""
    return [token.text for token in tokenize(Source(text)) if not token.ends_line]


class _Lexer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.folded = source.text.translate(_FOLD)
        self.layout = Layout(self.folded)
        self.tokens: list[Token] = []
        self.open_brackets: list[Token] = []
        self.is_list: list[bool] = []  # for each open bracket, whether commas separate items in it
        self.place, self.line = 0, 1
        self.may_assign = True

    def run(self) -> list[Token]:
        self._start_line()
        while match := _TOKEN.match(self.folded, self.place):
            if match.lastgroup == "number" and (number := self._with_thousands()):
                self._handle_match("number", number[0].replace(",", ""))
                self.place = number.end()
                continue
            self._handle_match(match.lastgroup, match[0])
            self.place = match.end()
            self.line += match[0].count("\n")
            if match.lastgroup == "newline":
                self._start_line()
        if self.open_brackets:
            bracket = self.open_brackets[-1]
            cause = Text("{} に対応する {} がありません。", "This {} has no closing {}.")
            closer = _CLOSERS[bracket.text]
            raise PseudocodeError("syntax", cause.fill(bracket.text, closer), bracket)
        return [*self.tokens, self._token("end", "")]

    def _token(self, kind: Any, text: str) -> Token:
        return Token(kind, text, self.source, self.place, self.line)

    def _error(self, cause: Text) -> PseudocodeError:
        return PseudocodeError("syntax", cause, self._token("mark", ""))

    def _start_line(self) -> None:
        self.place, number = self.layout.code_start(self.place)
        self.source.code_starts[self.line] = self.place
        if number is not None:
            self.source.figure_numbers[self.line] = number
        if prose := _PROSE.match(self.folded, self.place):
            message = self.source.text[self.place : prose.end()].strip()
            self.tokens.append(self._token("string", message))
            self.place = prose.end()

    def _handle_match(self, kind: str | None, text: str) -> None:
        if kind == "comment":
            self.source.comments[self.line] = self.source.comments.get(self.line, "") + text
        elif kind == "unclosed":
            cause = Text("この {} が閉じられていません。", "This {} is never closed.")
            raise self._error(cause.fill(text))
        elif kind == "newline":
            self._end_line()
        elif kind == "string":
            inside = self.source.text[self.place + 1 : self.place + len(text) - 1]
            self.tokens.append(self._token(kind, inside))
        elif kind == "number" and len(text) > MAX_DIGITS:
            cause = Text("数は {:,} 桁までです。", "A number may have at most {:,} digits.")
            raise PseudocodeError("limit", cause.fill(MAX_DIGITS), self._token(kind, ""))
        elif kind == "mark":
            self._add_mark(unicodedata.normalize("NFKC", text))
        elif kind != "space":
            self._add(kind, text.replace(" ", ""))  # Bits may be written in fours: 0000 1111

    def _end_line(self) -> None:
        if not self.open_brackets:
            last = self.tokens[-1].word if self.tokens else ""
            self.may_assign = last not in ("←", "+", "-", "and", "or")
            self.tokens.append(self._token("newline", "\n"))

    def _add(self, kind: str | None, text: str) -> None:
        if not self.open_brackets and text in ("←", "return", ",", ";"):
            self.may_assign = text in (",", ";")
        if self.tokens and (whole := _TWO_WORDS.get((self.tokens[-1].word, text))):
            self.tokens[-1] = self.tokens[-1]._replace(text=whole)
        else:
            self.tokens.append(self._token(kind, _SYNONYMS.get(text, text)))

    def _with_thousands(self) -> re.Match[str] | None:
        """Match 1,000 as one number. In a list, do so only if a group starts with 0."""
        match = _THOUSANDS.match(self.folded, self.place)
        if match is None or (self.is_list[-1:] == [True] and ",0" not in match[0]):
            return None
        if self.is_list[-1:] == [True] and re.fullmatch(_BITS_OR_THOUSANDS, match[0]):
            cause = Text(
                "{} が 1 つの数か、ビット列の並びか決まりません。コンマを除くか、コンマの後に空白を入れてください。",
                "{} may be one number or a list of bits. Remove the comma, or put a space after it.",
            )
            raise self._error(cause.fill(match[0]))
        if ",0" not in match[0]:
            note = Text(
                "{} 行目の {} は 1 つの数として読みました。",
                "On line {}, {} was read as one number.",
            )
            self.source.notes.append(note.fill(self.line, match[0]))
        return match

    def _add_mark(self, text: str) -> None:
        if text == "<-":  # an arrow only where an assignment is possible: (a<-1) means a < -1
            for mark in "←" if self.may_assign and not self.open_brackets else "<-":
                self._add("mark", mark)
            return
        self._add("mark", _SIGNS.get(text, text))
        if text in _CLOSERS:
            self.open_brackets.append(self.tokens[-1])
            before = self.tokens[-2:-1]
            is_call = any(token.is_identifier or token.is_letter for token in before)
            self.is_list.append(text != "(" or is_call)
            if len(self.open_brackets) > MAX_NESTING:
                raise too_deep(self.tokens[-1])
        elif text in _CLOSERS.values():
            if not self.open_brackets:
                cause = Text("この {} は余分です。", "This {} has no opening bracket.")
                raise self._error(cause.fill(text))
            self.is_list.pop()
            if text != (wanted := _CLOSERS[self.open_brackets.pop().text]):
                raise self._error(
                    Text("ここには {} が必要です。", "Expected {} here.").fill(wanted)
                )


def too_deep(at: Token) -> PseudocodeError:
    cause = Text(
        "入れ子が深すぎます（上限 {} 段）。", "Nested too deeply (the limit is {} levels)."
    )
    return PseudocodeError("limit", cause.fill(MAX_NESTING), at)
