"""Read a sliding board that the user typed, for Figure 7 or for the solver."""

from exam_ap_r7.array import Rows
from exam_ap_r7.board_reader import BoardError, read_board
from exam_ap_r7.runner import MAX_SIZE, check_start

from ...text.errors import LimitError, UserError
from ...text.language import Text
from .figure7 import PAPER_ROOT


def read_start(text: str | None) -> Rows:
    """Read a square board for Figure 7 to start from. The default is the root of Figure 2."""
    if text is None:
        return PAPER_ROOT
    try:
        start = read_board(text)
        if len(start) > MAX_SIZE:
            message = Text("一辺は {} マスまでです。", "A side can have at most {} cells.")
            raise LimitError(message.fill(MAX_SIZE))
        check_start(start)
    except BoardError as error:
        raise UserError(Text(error.ja, error.en)) from None
    return start


def read_rectangle(text: str) -> tuple[tuple[int, ...], int]:
    """Return a board of any shape as the solver needs it (flat, 0 for the blank), and its width."""
    try:
        rows = read_board(text, square=False)
    except BoardError as error:
        raise UserError(Text(error.ja, error.en)) from None
    cells = len(rows) * len(rows[0])
    return tuple(tile % cells for row in rows for tile in row), len(rows[0])
