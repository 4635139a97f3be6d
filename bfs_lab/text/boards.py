"""A sliding board on one line, in a form that the board reader takes back."""

from collections.abc import Sequence


def board_line(cells: Sequence[object], width: int) -> str:
    marks = [str(cell) for cell in cells]
    gap = "" if all(len(mark) == 1 for mark in marks) else " "
    return "/".join(gap.join(marks[first : first + width]) for first in range(0, len(marks), width))
