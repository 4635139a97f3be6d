"""The route that checkio() finds, and a picture of it."""

import sys
from collections.abc import Sequence
from string import ascii_lowercase
from types import FrameType
from typing import Any

from .solution import checkio


def square_name(square: Sequence[int]) -> str:
    return f"{ascii_lowercase[square[0]]}{square[1] + 1}"


def find_route(start: str, goal: str) -> list[str]:
    """checkio() returns only a length, so listen for what its get_path() returns."""
    left: list[tuple[int, int]] = []

    def listen(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and frame.f_code.co_name == "get_path":
            left.extend(value)

    previous = sys.getprofile()
    sys.setprofile(listen)
    try:
        checkio(f"{start}-{goal}")
    finally:
        sys.setprofile(previous)
    return [*map(square_name, reversed(left)), goal]


def draw_route(route: Sequence[str], width: int = 8, height: int = 8) -> str:
    """The board, with the number of moves made on each square of the route."""
    marks = {square: str(moves) for moves, square in enumerate(route)}
    files = ascii_lowercase[:width]
    rows = [
        [str(rank), *(marks.get(f"{file}{rank}", ".") for file in files)]
        for rank in range(height, 0, -1)
    ]
    return "\n".join(" ".join(cell.rjust(2) for cell in row) for row in [*rows, ["", *files]])
