"""Text as HTML, with the boards in it drawn as grids."""

import html
import re

from ...text.safe import printable

_BOARD = re.compile(
    r"""(?<![\w/]) (?:
        (?P<star> [012]{13} )
      | \d{2,3} (?: / \d{2,3} ){1,2}                                # 12/34 or 123/456/789
      | \d+ (?: \ \d+ ){3,4} (?: / \d+ (?: \ \d+ ){3,4} ){3,4}      # with two-digit tiles
    ) (?![\w/])""",
    re.VERBOSE | re.ASCII,
)
_STAR_ROWS = [(0, 1), (1, 5), (5, 8), (8, 12), (12, 13)]


def safe(text: str) -> str:
    return html.escape(printable(text))


def with_boards(text: str) -> str:
    return _BOARD.sub(_grid, safe(text))


def _grid(board: re.Match[str]) -> str:
    if board["star"]:
        kind, rows = "star", [["□★☆"[int(cell)] for cell in board[0][a:b]] for a, b in _STAR_ROWS]
    else:
        kind, rows = "tiles", [row.split() if " " in row else [*row] for row in board[0].split("/")]
        if any(len(row) != len(rows) for row in rows):
            return board[0]
        rows = [["" if tile == str(len(rows) ** 2) else tile for tile in row] for row in rows]
    cells = ("<span>" + "".join(f"<i>{cell}</i>" for cell in row) + "</span>" for row in rows)
    return f'<span class="board {kind}" role="img" aria-label="{board[0]}" title="{board[0]}">{"".join(cells)}</span>'
