"""Boards as typed: read by the literal packages' readers, and drawn for people."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from exam_ap_r7 import board_reader as sliding_reader
from exam_ap_r7.array import Rows
from hexagram_port import board_reader as hexagram_reader
from knight_checkio.move_reader import MoveError

from ..text.boards import board_line
from ..text.errors import UserError
from ..text.language import Text
from ..text.words import word


@contextmanager
def reading() -> Iterator[None]:
    """The literal packages import nothing of ours, so their errors become ours here."""
    try:
        yield
    except (sliding_reader.BoardError, hexagram_reader.BoardError, MoveError) as error:
        raise UserError(Text(error.ja, error.en)) from None


def read_sliding(text: str) -> tuple[tuple[int, ...], int]:
    """A board in the solver's form, and its width."""
    with reading():
        rows: Rows = sliding_reader.read_board(text, square=False)
    cells = len(rows) * len(rows[0])
    return tuple(tile % cells for row in rows for tile in row), len(rows[0])


def read_hexagram(text: str) -> str:
    with reading():
        return hexagram_reader.read_cells(text)


def read_shape(text: str, least: int) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})\s*[x×*]\s*([0-9]{1,4})", word(text))
    if match is None:
        message = Text("{!r} は大きさとして読めません（例: 3x3）", "{!r} is not a size like 3x3")
        raise UserError(message.fill(text))
    if min(int(match[1]), int(match[2])) < least:
        raise UserError(
            Text("盤面は {0}x{0} 以上にしてください。", "A board is at least {0}x{0}.").fill(least)
        )
    return int(match[1]), int(match[2])


def sliding_line(board: Sequence[int], width: int) -> str:
    return board_line([tile or "_" for tile in board], width)
