"""Read a pair of squares as people type it. checkio() itself trusts its input."""

import re
import unicodedata
from string import ascii_lowercase

_FILES = [first + second for first in ("", *ascii_lowercase) for second in ascii_lowercase]
_SQUARE = r"([a-z]{1,2})\s*([0-9]{1,4})"
_MOVE = re.compile(rf"{_SQUARE}\s*(?:->|[-‐–—―−ー,、→~〜])?\s*{_SQUARE}")


class MoveError(ValueError):
    """The text is not two squares of the board. `ja` and `en` say why."""

    def __init__(self, ja: str, en: str) -> None:
        self.ja = f"{ja}（例: b1-d5）"
        self.en = f"{en} (a move looks like b1-d5)"
        super().__init__(f"{self.ja}\n{self.en}")


def read_move(text: str, width: int = 8, height: int = 8) -> tuple[str, str]:
    """The two squares' names, such as ("b1", "d5")."""
    match = _MOVE.fullmatch(unicodedata.normalize("NFKC", text).lower().strip().strip("'\""))
    if match is None:
        shown = repr(text[:40])
        raise MoveError(f"{shown} は 2 つのマスとして読めません", f"{shown} is not two squares")
    last_file = _FILES[width - 1]
    squares = [(match[1], int(match[2])), (match[3], int(match[4]))]
    for file, rank in squares:
        if _FILES.index(file) >= width or not 1 <= rank <= height:
            raise MoveError(
                f"{file}{rank} は盤の外です。マスは a1 から {last_file}{height} までです",
                f"{file}{rank} is off the board, which runs from a1 to {last_file}{height}",
            )
    start, goal = (f"{file}{rank}" for file, rank in squares)
    return start, goal
