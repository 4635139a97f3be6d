"""Find the puzzle boards in a message, so that a page can draw them as grids."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_BOARD = re.compile(
    r"""(?<![\w/]) (
        [012]{13}                                                   # a star: 1110111222222
      | \d{2,3} (?: / \d{2,3} ){1,2}                                # 12/34 or 123/456/789
      | \d+ (?: \ \d+ ){3,4} (?: / \d+ (?: \ \d+ ){3,4} ){3,4}      # 1 2 3 4/5 6 7 8/9 10 ...
    ) (?![\w/])""",
    re.VERBOSE | re.ASCII,
)
_STAR_ROWS = [slice(0, 1), slice(1, 5), slice(5, 8), slice(8, 12), slice(12, 13)]


class DrawnBoard(NamedTuple):
    text: str
    kind: str  # "star" or "tiles"
    rows: list[list[str]]


def split_at_boards(text: str) -> Iterator[str | DrawnBoard]:
    """Yield the boards in the text, and the plain text between them."""
    for index, piece in enumerate(_BOARD.split(text)):
        yield _drawn_board(piece) if index % 2 else piece


def _drawn_board(text: str) -> str | DrawnBoard:
    if "/" not in text:
        cells = ["□★☆"[int(digit)] for digit in text]
        return DrawnBoard(text, "star", [cells[row] for row in _STAR_ROWS])
    rows = [row.split() if " " in row else [*row] for row in text.split("/")]
    if any(len(row) != len(rows) for row in rows):
        return text
    blank = str(len(rows) ** 2)
    return DrawnBoard(text, "tiles", [["" if t == blank else t for t in row] for row in rows])
