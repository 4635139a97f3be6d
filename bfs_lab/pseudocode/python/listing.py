"""Collect lines of Python, each with its line number and comments from the pseudocode."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePath

from ...text.width import width
from ..paste.source import Source, Token
from ..syntax import tree
from .code import escaped

_WIDEST = 72  # Line numbers are aligned after the longest line, up to this width.
_CLOSER = re.compile(r"[\W\d]*(end|else)", re.IGNORECASE)


@dataclass
class _Line:
    indent: int
    code: str
    line: int | None = None  # the line in the pseudocode
    notes: list[str] = field(default_factory=list)
    is_simple: bool = False  # another statement may follow it after a semicolon


class PythonLines:
    def __init__(self, source: Source) -> None:
        self._source, self._lines = source, list[_Line]()
        self._text = unicodedata.normalize("NFKC", source.text).split("\n")
        self._indent = self._reached = 0
        self._comments = dict(source.comments)

    def add(
        self, code: str, at: Token | None = None, parts: object = (), is_simple: bool = False
    ) -> None:
        """Add a line. `parts` are its expressions, which may hold blanks or span several lines."""
        tokens = [at] if at else []
        tokens += [node.at for node in tree.walk(parts) if isinstance(node, tree.Expression)]
        notes = [*dict.fromkeys(x.source.name for x in tokens if x.source.name.startswith("【"))]
        # A blank's answer, or a defined phrase, has the line of the words that it replaces.
        lines = [
            x.line
            for x in tokens
            if self._reached or x.source is self._source or x.source.name in notes
        ]
        if at and not lines:
            notes = [PurePath(at.source.name).name]  # Do not reveal the user's folders.
        new = _Line(self._indent, code, min(lines, default=None), notes, is_simple)
        self._append_line(new, max(lines, default=0))

    def add_closer(self, code: str) -> None:
        """Add an else or an end line. The tree has no position for it, so search the text."""
        following = range(self._reached + 1, len(self._text) + 1)
        line = next((n for n in following if _CLOSER.match(self._text[n - 1])), None)
        self._append_line(_Line(self._indent, code, line if self._reached else None), line or 0)

    def start(self) -> None:
        """Start a new section of the file, such as a procedure."""
        self._reached = 0
        if self._lines and self._lines[-1].code:
            self._lines += [_Line(0, ""), _Line(0, "")]

    def _append_line(self, new: _Line, last_line: int) -> None:
        if new.line:
            above = new.line - 1
            while above > self._reached and self._is_only_comment(above):
                above -= 1
            comments = self._take_comments(range(above + 1, new.line))
            self._lines += [_Line(self._indent, f"# {text}") for text in comments]
            new.notes += self._take_comments(range(new.line, last_line + 1))
            self._reached = last_line
        before = self._lines[-1] if self._lines else _Line(0, "")
        shares_line = new.line and (before.line, before.indent) == (new.line, new.indent)
        if shares_line and new.is_simple and before.is_simple:
            before.code += "; " + new.code
            before.notes += [note for note in new.notes if note not in before.notes]
        else:
            self._lines.append(new)

    def _is_only_comment(self, line: int) -> bool:
        text = self._text[line - 1]
        return bool(re.match(r"[\s\d:]*(/[/*]|$)", text)) or ("*/" in text and "/*" not in text)

    def _take_comments(self, lines: Iterable[int]) -> list[str]:
        comments = (self._comments.pop(line) for line in lines if line in self._comments)
        texts = (" ".join(re.sub(r"^//|/\*|\*/", " ", comment).split()) for comment in comments)
        return [escaped(text) for text in texts if text]

    @contextmanager
    def indented(self) -> Iterator[None]:
        self._indent += 1
        start = len(self._lines)
        yield
        if all(line.code.startswith("#") for line in self._lines[start:]):
            self.add("pass")
        self._indent -= 1

    def text(self) -> str:
        codes = ["    " * line.indent + line.code for line in self._lines]
        numbered = (width(code) for code, line in zip(codes, self._lines, strict=True) if line.line)
        column = max((line for line in numbered if line <= _WIDEST), default=0)
        rows = []
        for code, line in zip(codes, self._lines, strict=True):
            number = [str(self._source.number_of(line.line))] if line.line else []
            note = escaped(" ".join(number + line.notes))
            rows.append(f"{code}{' ' * (column - width(code))}  # {note}" if note else code)
        rest = [f"# {text}" for text in self._take_comments(sorted(self._comments))]
        return "\n".join(rows + rest).strip("\n")
