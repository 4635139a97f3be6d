"""A program's text, and the tokens that point back into it."""

import unicodedata
from typing import Literal, NamedTuple

from ..text.safe import printable
from ..text.width import width

_CONTEXT = 70  # characters shown on each side of a caret


class Source:
    def __init__(self, text: str, name: str = "") -> None:
        self.text = unicodedata.normalize("NFC", text)
        self.name = name
        self.figure_numbers: dict[int, int] = {}  # line of the text -> the number typed before it
        self.comments: dict[int, str] = {}  # line of the text -> the comments that start on it


class Token(NamedTuple):
    # A mark is a sign or one Japanese character. Phrases are matched mark by mark, which is why
    # spaces inside them never matter.
    kind: Literal["name", "number", "string", "mark", "newline", "end"]
    text: str
    source: Source
    start: int
    line: int

    def caret(self) -> str:
        """The token's line, with ^ under the token."""
        text = self.source.text
        before = text[text.rfind("\n", 0, self.start) + 1 : self.start][-_CONTEXT:]
        after = text[self.start :].partition("\n")[0][:_CONTEXT]
        before, after = (printable(part.replace("\t", " ")) for part in (before, after))
        return f"{before}{after}\n{' ' * width(before)}^"
