"""Format a rectangular grid on one line."""

from collections.abc import Sequence


def board_line(cells: Sequence[object], width: int) -> str:
    """Join the rows with slashes, as in `12/34`. Spaces separate cells if any cell is longer."""
    texts = [str(cell) for cell in cells]
    gap = "" if all(len(text) == 1 for text in texts) else " "
    return "/".join(gap.join(texts[first : first + width]) for first in range(0, len(texts), width))
