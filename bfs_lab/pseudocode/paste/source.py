"""A program's text (`Source`), and the tokens that point into it (`Token`)."""

import re
import unicodedata
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from ...text.language import Text
from ...text.safe import printable
from ...text.width import width

UNKNOWN = "?"  # the lemma of a Japanese word that is neither declared nor in the lexicon
OPEN_BLANK = "\ue000"  # stands for a blank with no answer; no pasted program has this character
KEYWORDS = {"if", "elseif", "else", "endif", "while", "endwhile", "do", "for", "endfor", "return"}
KEYWORDS |= {"and", "or", "mod"}
_DEPTH_CHANGES = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_CONTEXT = 70  # characters shown on each side of a caret


class Source:
    def __init__(self, text: str, name: str = "") -> None:
        self.text = unicodedata.normalize("NFC", text)
        self.name = name
        self.figure_numbers: dict[int, int] = {}  # line of the text -> the number typed before it
        self.comments: dict[int, str] = {}  # line of the text -> the comments that start on it
        self.notes: list[Text] = []  # warnings about text that has more than one meaning
        self.code_starts: dict[int, int] = {}  # line of the text -> where its code's indent starts
        self.fills: dict[int, tuple[int, str]] = {}  # a blank's start -> its end and its answer
        self.host = self  # for a blank's answer, the program that contains the blank

    def number_of(self, line: int) -> int:
        """Return the number to show for a line: the printed one, if the text has line numbers."""
        return self._numbers[line - 1]

    @cached_property
    def _numbers(self) -> list[int]:
        lines = range(1, self.text.count("\n") + 2)
        typed = list(self.figure_numbers.values())
        if not typed or len(set(typed)) < len(typed):  # two figures may each count from 1
            return list(lines)
        numbers = accumulate(lines, lambda last, n: self.figure_numbers.get(n, last), initial=0)
        return list(numbers)[1:]

    def listing(self) -> dict[int, str]:
        """Map each line's number to its code, with blanks filled and wrapped lines joined."""
        listing: dict[int, str] = {}
        start = 0
        for line, text in enumerate(self.text.rstrip().split("\n"), 1):
            code = text
            for first, (end, filling) in sorted(self.fills.items(), reverse=True):
                if start <= first <= start + len(text):
                    code = code[: first - start] + filling + code[end - start :]
            if line in self.figure_numbers:
                code = code[self.code_starts[line] - start :].removeprefix(" ")
            start += len(text) + 1
            listing[self.number_of(line)] = listing.get(self.number_of(line), "") + code
        return listing

    def comment_words(self, line: int) -> list[str]:
        """Split a line's comments into Latin words and single characters."""
        comment = unicodedata.normalize("NFKC", self.comments.get(line, ""))
        return re.findall(r"[A-Za-z0-9_]+|\S", comment)


class Token(NamedTuple):
    # A "mark" is a symbol or a Japanese word. A negative form is two marks: its lemma and ない.
    kind: Literal["name", "number", "string", "mark", "newline", "end"]
    text: str
    source: Source
    start: int
    line: int
    lemma: str = ""  # a Japanese word's dictionary form, even if the word is used as a name

    @property
    def word(self) -> str:
        """Return the text that patterns are matched against. A string matches no pattern."""
        return '"' if self.kind == "string" else self.lemma or self.text

    @property
    def is_letter(self) -> bool:
        """Return whether this is a Japanese character or word that is not a name."""
        is_japanese = bool(self.lemma) or (self.text.isalpha() and not self.text.isascii())
        return self.kind == "mark" and is_japanese

    @property
    def is_identifier(self) -> bool:
        return self.kind == "name" and self.text not in KEYWORDS

    @property
    def ends_line(self) -> bool:
        return self.kind in ("newline", "end")

    @property
    def depth_change(self) -> int:
        """Return 1 for an opening bracket, -1 for a closing one, and otherwise 0."""
        return _DEPTH_CHANGES.get(self.word, 0)

    @property
    def indent(self) -> int:
        """Measure the indentation of the token's line, in columns."""
        source = self.source
        start = source.code_starts.get(self.line, self.start)
        line = source.text[start : start + _CONTEXT]
        return width(line[: len(line) - len(line.lstrip())].expandtabs(4))

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    def caret(self) -> str:
        """Show the token's line, with ^ under the token."""
        text = self.source.text
        before = text[text.rfind("\n", 0, self.start) + 1 : self.start][-_CONTEXT:]
        after = text[self.start :].partition("\n")[0][:_CONTEXT]
        before, after = (printable(part.replace("\t", " ")) for part in (before, after))
        return f"{before}{after}\n{' ' * width(before)}^"
