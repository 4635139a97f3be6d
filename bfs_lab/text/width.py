"""Measure and align text on a terminal, where a Japanese character takes two columns."""

import unicodedata
from collections.abc import Sequence


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(sign) in ("W", "F") else 1 for sign in spacing)


def table(rows: Sequence[Sequence[object]], right: Sequence[int] = ()) -> list[str]:
    """Format rows as lines with aligned columns. The columns numbered in `right` align right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def pad(cell: str, column: int) -> str:
        gap = " " * (widths[column] - width(cell))
        return gap + cell if column in right else cell + gap

    return ["  ".join(pad(cell, n) for n, cell in enumerate(row)).rstrip() for row in cells]
