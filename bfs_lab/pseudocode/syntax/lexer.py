"""Turn text into tokens, whichever way its characters were typed."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

from ...text.language import Text
from ..errors import PseudocodeError
from ..paste.layout import Layout
from ..paste.lines import statement_lines
from ..paste.source import KEYWORDS, Source, Token

MAX_NESTING = 40
MAX_DIGITS = 1000

# One character for one, so that a place in the folded text is the same place in the original.
_FOLD = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "−‐‑–—―〇◯、､≤≥“”‘’✕∗⇐⟵\ufeff\u200b", "------○○,,≦≧\"\"''××←←  "
)
_SIGNS = {"<=": "≦", ">=": "≧", "!=": "≠", "<>": "≠", "==": "=", "*": "×", "/": "÷", "%": "mod"}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "【": "】", "〔": "〕"}
_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+)
    | (?P<newline>\n)
    | (?P<comment>//[^\n]*|/\*.*?\*/|(?:[◀◁◄]|[←<]?[━─]{2})[^\n]*)  # or an arrow that marks the line
    | (?P<name>[A-Za-z_][A-Za-z0-9_]*)
    | (?P<number>[0-9]+(?:\.[0-9]+)?)
    | (?P<string>"[^"\n]*"|'[^'\n]*'|「[^」\n]*」)
    | (?P<unclosed>/\*|["'「])
    | (?P<mark><<|>>|<-|<=|>=|!=|<>|==|.[ﾞﾟ]?)""",
    re.VERBOSE | re.DOTALL,
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?(?![0-9])")
# In 「…旨のメッセージを出力」 the first part is free prose, to be printed.
_PROSE = re.compile(r"(?:(?!//|/\*)[^\n\"'「旨])+(?=旨)")
_TWO_WORDS = {("end", word): "end" + word for word in ("if", "while", "for", "function")} | {
    ("else", "if"): "elseif"
}
_SAME_WORDS = {
    "elsif": "elseif",
    "elif": "elseif",
    "AND": "and",
    "OR": "or",
    "NOT": "not",
    "MOD": "mod",
}


def tokenize(source: Source, names: Collection[str] = ()) -> list[Token]:
    """`names` are Japanese ones that the text may use without declaring them."""
    letters = characters(source)
    if any(token.is_letter for token in letters):
        from ..paste.names import declared_names

        names = {*names, *declared_names(letters)}
    return words_of(letters, names)


def characters(source: Source) -> list[Token]:
    """The first stage: tokens in which Japanese is still single characters."""
    source.comments.clear()  # a text may be read more than once
    return _Lexer(source).run()


def words_of(tokens: list[Token], names: Collection[str]) -> list[Token]:
    """The second stage. `names` are all that the tokens may use, their own declared ones too."""
    if any(token.is_letter for token in tokens):  # most answers have none, and skip the lexicon
        from ..japanese.words import grouped

        tokens = grouped(tokens, {name for name in names if not name.isascii()})
    return statement_lines(tokens)


def texts_of(text: str) -> list[str]:
    """The tokens' texts alone: equal for two ways of typing the same thing."""
    return [token.text for token in tokenize(Source(text)) if token.kind not in ("newline", "end")]


class _Lexer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.folded = source.text.translate(_FOLD)
        self.layout = Layout(self.folded)
        self.tokens: list[Token] = []
        self.open_brackets: list[Token] = []
        self.lists: list[bool] = []  # for each open bracket, whether commas part its items
        self.place, self.line = 0, 1
        self.may_assign = True

    def run(self) -> list[Token]:
        self._start_line()
        while match := _TOKEN.match(self.folded, self.place):
            if match.lastgroup == "number" and (number := self._with_thousands()):
                self._take("number", number[0].replace(",", ""))
                self.place = number.end()
                continue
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
        self.place, number = self.layout.code_start(self.place)
        self.source.code_starts[self.line] = self.place
        if number is not None:
            self.source.figure_numbers[self.line] = number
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
        if not self.open_brackets:
            self.may_assign = not self.tokens or self.tokens[-1].word not in (
                "←",
                "+",
                "-",
                "and",
                "or",
            )
            self.tokens.append(self._token("newline", "\n"))

    def _add(self, kind: str | None, text: str) -> None:
        if not self.open_brackets and text in ("←", "return", ",", ";"):
            self.may_assign = text in (",", ";")
        if self.tokens and (whole := _TWO_WORDS.get((self.tokens[-1].word, text))):
            self.tokens[-1] = self.tokens[-1]._replace(text=whole)
        else:
            self.tokens.append(self._token(kind, _SAME_WORDS.get(text, text)))

    def _with_thousands(self) -> re.Match[str] | None:
        """1,000 is one number. In a list, only where a group such as 000 could be nothing else."""
        match = _THOUSANDS.match(self.folded, self.place)
        if match is None or (self.lists[-1:] == [True] and ",0" not in match[0]):
            return None
        if ",0" not in match[0]:
            note = Text(
                "{} 行目の {} は 1 つの数として読みました。",
                "On line {}, {} was read as one number.",
            )
            self.source.notes.append(note.fill(self.line, match[0]))
        return match

    def _mark(self, text: str) -> None:
        if text == "<-":  # an arrow only where an assignment can stand: (a<-1) compares
            for mark in "←" if self.may_assign and not self.open_brackets else "<-":
                self._add("mark", mark)
            return
        self._add("mark", _SIGNS.get(text, text))
        if text in _CLOSERS:
            self.open_brackets.append(self.tokens[-1])
            before = self.tokens[-2:-1]
            is_call = any(
                (each.kind == "name" and each.text not in KEYWORDS) or each.is_letter
                for each in before
            )
            self.lists.append(text != "(" or is_call)
            if len(self.open_brackets) > MAX_NESTING:
                raise too_deep(self.tokens[-1])
        elif text in _CLOSERS.values():
            if not self.open_brackets:
                raise self._fail(Text("この {} は余分です。", "This {} closes nothing.").fill(text))
            self.lists.pop()
            if text != (wanted := _CLOSERS[self.open_brackets.pop().text]):
                raise self._fail(Text("ここには {} が必要です。", "Expected {} here.").fill(wanted))


def too_deep(at: Token) -> PseudocodeError:
    cause = Text(
        "入れ子が深すぎます（上限 {} 段）。", "Nested too deeply (the limit is {} levels)."
    )
    return PseudocodeError("limit", cause.fill(MAX_NESTING), at)
