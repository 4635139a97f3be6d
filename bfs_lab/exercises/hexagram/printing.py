"""Read the boards and numbers in a hexagram program's output, whatever the spacing."""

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
    """Read the output, ignoring lines that hold neither a board nor a labelled number."""
    text = re.sub(r"[^\S\n]", "", unicodedata.normalize("NFKC", text))
    # Try the C program's format first, so that a list printed for debugging is not read as a board.
    boards = _boards(text) or _boards(text.translate(_AS_DIGITS))
    return Printed(
        boards, _numbers_after(text, "総数|total"), _numbers_after(text, "最長手数|longest")
    )


def _boards(text: str) -> list[str]:
    rows = re.findall("(?m)^[0-9]+$", text)
    boards, n = [], 0
    while n < len(rows):
        if [len(row) for row in rows[n : n + 5]] == _ROWS:
            boards.append("".join(rows[n : n + 5]))
            n += 4
        n += 1
    return boards or [row for row in rows if len(row) == 13]


def _numbers_after(text: str, words: str) -> list[int]:
    pattern = rf"(?:{words})[a-z]*[:=は]?([0-9]{{1,9}}(?:,[0-9]{{3}})?)"
    return [int(digits.replace(",", "")) for digits in re.findall(pattern, text, re.IGNORECASE)]
