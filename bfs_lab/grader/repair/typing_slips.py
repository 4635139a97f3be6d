"""Edits for a file that does not parse."""

import re
import unicodedata
from collections.abc import Iterator

from .edits import Edit, Source

_STRING_OR_COMMENT = r"""("[^"\n]*"|'[^'\n]*'|#.*)"""
_CURLY = str.maketrans("“”‘’−、", "\"\"''-,")
_REWRITES = [  # the kind, and a pattern on the line with its replacement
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


def typing_edits(source: Source, error: SyntaxError) -> Iterator[Edit]:
    line = min(error.lineno or 1, len(source.lines))
    old = source.lines[line - 1]
    for space in ("  ", " ", "    "):  # an ideographic space may be any part of an indent
        if _narrowed(old, space) != old:
            yield source.replacing_lines(line, line, "full-width", [_narrowed(old, space)])
            whole = [_narrowed(each, space) for each in source.lines]
            changed = [
                n for n, each in enumerate(whole, 1) if n >= line and each != source.lines[n - 1]
            ]
            yield source.replacing_lines(
                line, changed[-1], "full-width", whole[line - 1 : changed[-1]]
            )
    if isinstance(error, IndentationError):
        nearby = source.lines[max(0, line - 12) : line + 2]
        indents = {
            each[: len(each) - len(each.lstrip())] + more
            for each in nearby
            for more in ("", "    ")
        }
        for place in {line: 0, max(1, line - 1): 0}:
            for indent in sorted(
                indents, key=lambda each: (abs(len(each) - (len(old) - len(old.lstrip()))), each)
            ):
                yield source.replacing_lines(
                    place, place, "indentation", [indent + source.lines[place - 1].lstrip()]
                )
        return
    for kind, pattern, replacement in _REWRITES:
        if (new := re.sub(pattern, replacement, old, count=0 if "$" not in pattern else 1)) != old:
            yield source.replacing_lines(line, line, kind, [new])


def _narrowed(line: str, space: str) -> str:
    """Half-width, outside strings and comments."""
    parts = re.split(_STRING_OR_COMMENT, line)
    parts[::2] = [
        unicodedata.normalize("NFKC", part.replace("\u3000", space)).translate(_CURLY)
        for part in parts[::2]
    ]
    return "".join(parts)
