"""A program's text, and the tokens that point back into it."""

import re
import unicodedata
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from ...text.language import Text
from ...text.safe import printable
from ...text.width import width

UNKNOWN = "?"  # the lemma of a Japanese word that is neither declared nor in the lexicon
KEYWORDS = {"if", "elseif", "else", "endif", "while", "endwhile", "do", "for", "endfor", "return"}
KEYWORDS |= {"and", "or", "mod"}
_CONTEXT = 70  # characters shown on each side of a caret


class Source:
    def __init__(self, text: str, name: str = "") -> None:
        self.text = unicodedata.normalize("NFC", text)
        self.name = name
        self.figure_numbers: dict[int, int] = {}  # line of the text -> the number typed before it
        self.comments: dict[int, str] = {}  # line of the text -> the comments that start on it
        self.notes: list[Text] = []  # on what was read one way, and could be meant another
        self.code_starts: dict[int, int] = {}  # line of the text -> where its code's indent starts
        self.fills: dict[int, tuple[int, str]] = {}  # a blank's start -> its end, and its filling
        self.host = self  # of a blank's filling, the program that it stands in

    def number_of(self, line: int) -> int:
        """What a trace calls a line: the figure's number for it, if the text has those."""
        return self._numbers[line - 1]

    @cached_property
    def _numbers(self) -> list[int]:
        lines = range(1, self.text.count("\n") + 2)
        typed = list(self.figure_numbers.values())
        if not typed or len(set(typed)) < len(typed):  # two figures may each count from 1
            return list(lines)
        return list(accumulate(lines, lambda last, n: self.figure_numbers.get(n, last), initial=0))[
            1:
        ]

    def listing(self) -> dict[int, str]:
        """The text by number_of, blanks filled. A line that the paper wraps becomes one line again."""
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
        """The Latin words and the other single characters in a line's comments."""
        return re.findall(
            r"[A-Za-z0-9_]+|\S", unicodedata.normalize("NFKC", self.comments.get(line, ""))
        )


class Token(NamedTuple):
    # A mark is a sign or a Japanese word. A negative form is two: its lemma, and ない.
    kind: Literal["name", "number", "string", "mark", "newline", "end"]
    text: str
    source: Source
    start: int
    line: int
    lemma: str = ""  # of a Japanese word, also where the program uses it as a name

    @property
    def word(self) -> str:
        """What patterns are matched against. A string matches none."""
        return '"' if self.kind == "string" else self.lemma or self.text

    @property
    def is_letter(self) -> bool:
        """Whether it is Japanese, and no name."""
        return self.kind == "mark" and (
            bool(self.lemma) or (self.text.isalpha() and not self.text.isascii())
        )

    @property
    def indent(self) -> int:
        """Of its line, in columns."""
        source = self.source
        start = source.code_starts.get(self.line, self.start)
        line = source.text[start : start + _CONTEXT]
        return width(line[: len(line) - len(line.lstrip())].expandtabs(4))

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    def caret(self) -> str:
        """The token's line, with ^ under the token."""
        text = self.source.text
        before = text[text.rfind("\n", 0, self.start) + 1 : self.start][-_CONTEXT:]
        after = text[self.start :].partition("\n")[0][:_CONTEXT]
        before, after = (printable(part.replace("\t", " ")) for part in (before, after))
        return f"{before}{after}\n{' ' * width(before)}^"
