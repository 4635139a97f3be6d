"""How many columns text takes on a terminal."""

import unicodedata
from collections.abc import Sequence


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    widths = {"W": 2, "F": 2}
    return sum(
        widths.get(unicodedata.east_asian_width(character), 1)
        for character in text
        if not unicodedata.combining(character)
    )


def table(rows: Sequence[Sequence[object]], right: Sequence[int] = ()) -> list[str]:
    """Lines with aligned columns. Those numbered in `right` are flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def pad(cell: str, column: int) -> str:
        gap = " " * (widths[column] - width(cell))
        return gap + cell if column in right else cell + gap

    return ["  ".join(pad(cell, n) for n, cell in enumerate(row)).rstrip() for row in cells]
