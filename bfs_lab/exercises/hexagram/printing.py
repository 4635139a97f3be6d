"""Read the boards and figures in a hexagram program's output, however spaced."""

import re
import unicodedata
from typing import NamedTuple

_ROWS = [1, 4, 3, 4, 1]
_AS_DIGITS = str.maketrans(
    {
        mark: digit
        for digit, marks in (("0", "□・._S空"), ("1", "★●■B#黒"), ("2", "☆○◯〇Wo白"))
        for mark in marks
    }
    | dict.fromkeys(",[]()|/\\-'")
)


class Printed(NamedTuple):
    boards: list[str]
    totals: list[int]
    longest: list[int]


def read_printed(text: str) -> Printed:
    """Lines that hold neither a board nor a figure are passed over."""
    text = re.sub(r"[^\S\n]", "", unicodedata.normalize("NFKC", text))
    # The C's own form first, so that a list printed for debugging is not taken for a board.
    boards = _boards(text) or _boards(text.translate(_AS_DIGITS))
    return Printed(boards, _figures(text, "総数|total"), _figures(text, "最長手数|longest"))


def _boards(text: str) -> list[str]:
    rows = re.findall("(?m)^[0-9]+$", text)
    boards, n = [], 0
    while n < len(rows):
        if [len(row) for row in rows[n : n + 5]] == _ROWS:
            boards.append("".join(rows[n : n + 5]))
            n += 4
        n += 1
    return boards or [row for row in rows if len(row) == 13]


def _figures(text: str, words: str) -> list[int]:
    pattern = rf"(?:{words})[a-z]*[:=は]?([0-9]{{1,9}}(?:,[0-9]{{3}})?)"
    return [int(each.replace(",", "")) for each in re.findall(pattern, text, re.IGNORECASE)]
