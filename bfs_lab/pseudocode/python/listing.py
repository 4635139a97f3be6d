"""Lines of Python, each with its number in the source and the source's comments."""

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

_WIDEST = 72  # a longer line does not push every number out to its own width
_CLOSER = re.compile(r"[\W\d]*(end|else)", re.IGNORECASE)


@dataclass
class _Line:
    indent: int
    code: str
    line: int | None = None  # in the text
    notes: list[str] = field(default_factory=list)
    is_simple: bool = False  # another statement may follow it after a semicolon


class Listing:
    def __init__(self, source: Source) -> None:
        self._source, self._lines = source, list[_Line]()
        self._text = unicodedata.normalize("NFKC", source.text).split("\n")
        self._indent = self._reached = 0
        self._comments = dict(source.comments)

    def add(
        self, code: str, at: Token | None = None, parts: object = (), is_simple: bool = False
    ) -> None:
        """`parts` are the line's expressions, which may hold blanks or run on to other lines."""
        tokens = [at] if at else []
        tokens += [each.at for each in tree.walk(parts) if isinstance(each, tree.Expression)]
        notes = [*dict.fromkeys(x.source.name for x in tokens if x.source.name.startswith("【"))]
        # A fill, or a defined phrase's meaning, has the line of the words that it replaces.
        lines = [
            x.line
            for x in tokens
            if self._reached or x.source is self._source or x.source.name in notes
        ]
        if at and not lines:
            notes = [PurePath(at.source.name).name]  # a handout should not show the folders
        self._put(
            _Line(self._indent, code, min(lines, default=None), notes, is_simple),
            max(lines, default=0),
        )

    def closer(self, code: str) -> None:
        """An else or an end, which the tree does not place: it is the next in the text."""
        following = range(self._reached + 1, len(self._text) + 1)
        line = next((n for n in following if _CLOSER.match(self._text[n - 1])), None)
        self._put(_Line(self._indent, code, line if self._reached else None), line or 0)

    def start(self) -> None:
        """A new part of the file, such as a procedure."""
        self._reached = 0
        if self._lines and self._lines[-1].code:
            self._lines += [_Line(0, ""), _Line(0, "")]

    def _put(self, new: _Line, last_line: int) -> None:
        if new.line:
            above = new.line - 1
            while above > self._reached and self._is_only_comment(above):
                above -= 1
            for line in range(above + 1, new.line):
                self._lines += [_Line(self._indent, f"# {text}") for text in self._take([line])]
            new.notes += self._take(range(new.line, last_line + 1))
            self._reached = last_line
        before = self._lines[-1] if self._lines else _Line(0, "")
        if (
            new.line
            and new.is_simple
            and before.is_simple
            and (before.line, before.indent) == (new.line, new.indent)
        ):
            before.code += "; " + new.code
            before.notes += [note for note in new.notes if note not in before.notes]
        else:
            self._lines.append(new)

    def _is_only_comment(self, line: int) -> bool:
        text = self._text[line - 1]
        return bool(re.match(r"[\s\d:]*(/[/*]|$)", text)) or ("*/" in text and "/*" not in text)

    def _take(self, lines: Iterable[int]) -> list[str]:
        comments = (self._comments.pop(line) for line in lines if line in self._comments)
        texts = (" ".join(re.sub(r"^//|/\*|\*/", " ", each).split()) for each in comments)
        return [escaped(text) for text in texts if text]

    @contextmanager
    def indented(self) -> Iterator[None]:
        self._indent += 1
        start = len(self._lines)
        yield
        if all(each.code.startswith("#") for each in self._lines[start:]):
            self.add("pass")
        self._indent -= 1

    def text(self) -> str:
        codes = ["    " * each.indent + each.code for each in self._lines]
        numbered = (width(code) for code, each in zip(codes, self._lines, strict=True) if each.line)
        column = max((each for each in numbered if each <= _WIDEST), default=0)
        rows = []
        for code, each in zip(codes, self._lines, strict=True):
            number = [str(self._source.number_of(each.line))] if each.line else []
            note = escaped(" ".join(number + each.notes))
            rows.append(f"{code}{' ' * (column - width(code))}  # {note}" if note else code)
        rest = [f"# {text}" for text in self._take(sorted(self._comments))]
        return "\n".join(rows + rest).strip("\n")
