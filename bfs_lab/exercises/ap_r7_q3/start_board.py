"""The start board of the calls that run the exam's search."""

from exam_ap_r7 import read_board
from exam_ap_r7.array import Rows
from exam_ap_r7.runner import MAX_SIZE, check_start

from ...api.boards import reading
from ...text.errors import LimitError
from ...text.language import Text
from .figure7 import PAPER_ROOT


def read_start(text: str | None) -> Rows:
    if text is None:
        return PAPER_ROOT
    with reading():
        start = read_board(text)
        if len(start) > MAX_SIZE:
            message = Text("一辺は {} マスまでです。", "The limit is {} cells a side.")
            raise LimitError(message.fill(MAX_SIZE))
        check_start(start)
    return start
