"""Read what a student's printResult printed for a 3×3 path. The paper leaves its form open."""

import re
import unicodedata

from ...text.language import Text
from ...text.safe import shorten
from .exam_parts import Cells, shown


def fault_in_printing(printed: str, path: list[Cells]) -> Text | None:
    text = unicodedata.normalize("NFKC", printed)
    without_row_labels = re.sub(r"(?m)^[^\n:|]*[:|]", "", text)
    boards = path[1:]  # createStart has printed the first
    found = max(_boards_found(each, boards) for each in (text, without_row_labels))
    if found < len(boards):
        fault = Text("盤面 {} がありません", "the board {} is missing").fill(shown(boards[found]))
    elif not path or str(len(boards)) not in _counts(text):
        fault = Text("正しい移動回数がありません", "the right number of moves is missing")
    else:
        return None
    return Text("{}。出力: {!r}", "{} from {!r}").fill(fault, shorten(text, 300))


def _boards_found(text: str, boards: list[Cells]) -> int:
    """Any layout and any mark for the blank will do, so only the tiles' digits are looked at."""
    rest = re.sub("[^1-8]", "", text)
    for number, cells in enumerate(boards):
        _, tiles, rest = rest.partition("".join(str(tile) for tile in cells if tile != 9))
        if not tiles:
            return number
    return len(boards)


def _counts(text: str) -> list[str]:
    """The numbers on the lines that speak of the count or, if there are none, all numbers."""
    lines = [
        line for line in text.splitlines() if re.search("回数|手数|moves", line, re.IGNORECASE)
    ]
    return re.findall("[0-9]+", " ".join(lines)) or re.findall("[0-9]+", text)
