"""Propose edits for a file that has a syntax error."""

import re
import unicodedata
from collections.abc import Iterator

from .edits import Edit, EditableFile, indent_of

_STRING_OR_COMMENT = r"""("[^"\n]*"|'[^'\n]*'|#.*)"""
_CURLY = str.maketrans("“”‘’−、", "\"\"''-,")
_REWRITES = [  # the kind of slip, a pattern to find in the line, and its replacement
    ("c-operator", r"^(\s*)([\w.\[\]]+)([-+])\3\s*;?", r"\1\2 \3= 1"),
    ("syntax", r"^(\s*(?:if|elif|else|while|for|def|class)\b[^#]*?)\s*;?(\s*#.*)?$", r"\1:\2"),
    ("syntax", r"\belse ?if\b", "elif"),
    ("syntax", "&&", " and "),
    ("syntax", r"\|\|", " or "),
    ("syntax", r"!(?!=)", " not "),
    ("syntax", r"(?<![<>=!])=(?!=)", "=="),
    ("syntax", "=([<>])", r"\1="),
    ("syntax", "←", "="),
    ("syntax", r"\bprint\s+([^#]*)", r"print(\1)"),
    *(("syntax", r"\s*(:?\s*(?:#.*)?)$", rf"{closer}\1") for closer in ")]"),
    ("syntax", r"[)\]](:?\s*)$", r"\1"),
]


def typing_edits(source: EditableFile, error: SyntaxError) -> Iterator[Edit]:
    line = min(error.lineno or 1, len(source.lines))
    old = source.lines[line - 1]
    for space in ("  ", " ", "    "):  # a full-width space may stand for 2, 1 or 4 spaces
        if _to_half_width(old, space) != old:
            yield source.replacing_lines(line, line, "full-width", [_to_half_width(old, space)])
            whole = [_to_half_width(text, space) for text in source.lines]
            last = max(n for n, text in enumerate(whole, 1) if text != source.lines[n - 1])
            yield source.replacing_lines(line, last, "full-width", whole[line - 1 : last])
    if isinstance(error, IndentationError):
        nearby = source.lines[max(0, line - 12) : line + 2]
        indents = sorted({indent_of(text) + more for text in nearby for more in ("", "    ")})
        indents.sort(key=lambda indent: abs(len(indent) - len(indent_of(old))))
        for place in [line, line - 1] if line > 1 else [line]:
            code = source.lines[place - 1].lstrip()
            for indent in indents:
                yield source.replacing_lines(place, place, "indentation", [indent + code])
        return
    for kind, pattern, replacement in _REWRITES:
        if (new := re.sub(pattern, replacement, old, count=0 if "$" not in pattern else 1)) != old:
            yield source.replacing_lines(line, line, kind, [new])


def _to_half_width(line: str, space: str) -> str:
    """Convert full-width characters to half-width, except in strings and comments."""
    parts = re.split(_STRING_OR_COMMENT, line)
    parts[::2] = [
        unicodedata.normalize("NFKC", part.replace("\u3000", space)).translate(_CURLY)
        for part in parts[::2]
    ]
    return "".join(parts)
