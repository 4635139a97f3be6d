"""Read a script or a notebook as Python source, even if its file extension is wrong."""

import io
import re
import tokenize
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from ...text.errors import UserError
from ...text.files import decode
from ...text.language import Text
from .cells import without_magics
from .entries import Entry
from .names import DOCUMENTS, OTHER_LANGUAGES, suffix
from .notebooks import looks_like_notebook, read_notebook
from .syntax import defines, imported_names, normal_form, parse, quoted_paths

MAX_SOURCE = 1_000_000  # characters in one file
_SCRIPTS = ("py", "pyw", "py.txt")
_NOTEBOOKS = ("ipynb", "ipynb.txt")


@dataclass(eq=False)
class CodeFile:
    entry: Entry
    text: str
    is_answer: bool  # whether it defines the task's function
    cells: list[tuple[int, int]] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)  # the files that %%writefile creates

    @cached_property
    def imports(self) -> set[str]:
        return imported_names(self.text)

    @cached_property
    def paths(self) -> set[str]:
        return quoted_paths(self.text)

    @cached_property
    def normal_form(self) -> str:
        return normal_form(without_magics(self.text))  # Colab's export keeps its ! lines


def is_named_as_code(entry: Entry) -> bool:
    return entry.read is not None and suffix(entry.parts[-1]) in _SCRIPTS + _NOTEBOOKS


def read_code(entry: Entry, recognise: str) -> CodeFile | None:
    """Return None if the file is not Python. Raise UserError if it may be, but is unreadable."""
    name = entry.parts[-1]
    kind = suffix(name)
    if entry.read is None or kind in DOCUMENTS or kind in OTHER_LANGUAGES:
        return None
    content = entry.read()
    try:
        text = _source_text(content, name)
    except UserError:
        if is_named_as_code(entry):
            raise
        return None
    if kind in _NOTEBOOKS or looks_like_notebook(text):
        text, cells, written = read_notebook(text, name, recognise)
        code = CodeFile(entry, text, defines(text, recognise), cells, written)
    elif kind in _SCRIPTS or (kind in ("", "txt") and defines(text, recognise) and parse(text)):
        code = CodeFile(entry, text, defines(text, recognise))
    else:
        return None
    if len(text) > MAX_SOURCE:
        message = Text(
            "{} は上限の {:,} 文字を超えています。", "{} is over the limit of {:,} characters."
        )
        raise UserError(message.fill(name, MAX_SOURCE))
    code.text = _declaring_utf8(text)
    return code


def _source_text(content: bytes, name: str) -> str:
    with suppress(SyntaxError, UnicodeError, LookupError):
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        content = content.decode(encoding).encode()
    return decode(content, name)


def _declaring_utf8(text: str) -> str:
    """Change a `# coding:` line to UTF-8, because the text will be saved in that encoding."""
    lines = text.split("\n", 2)
    lines[:2] = [re.sub(r"^(\s*#.*?coding[:=]\s*)[-\w.]+", r"\1utf-8", line) for line in lines[:2]]
    return "\n".join(lines)
