"""Read what a student's printResult printed for a 3×3 path. The paper leaves its form open."""

import re
import unicodedata

from ....text.language import Text
from ....text.safe import shorten
from .parts import Cells, shown


def fault_in_printing(printed: str, path: list[Cells]) -> Text | None:
    text = unicodedata.normalize("NFKC", printed)
    without_row_labels = re.sub(r"(?m)^[^\n:|]*[:|]", "", text)
    boards = path[1:]
    found = max(_boards_found(each, boards) for each in (text, without_row_labels))
    if found < len(boards):
        fault = Text("盤面 {} がありません", "the board {} is missing").fill(shown(boards[found]))
    elif path and not any(_shows_first_move(each, path) for each in (text, without_row_labels)):
        fault = Text("開始時点の盤面 {} がありません", "the start board {} is missing").fill(
            shown(path[0])
        )
    elif not path or str(len(boards)) not in _counts(text):
        fault = Text("正しい移動回数がありません", "the right number of moves is missing")
    else:
        return None
    return Text("{}。出力: {!r}", "{} from {!r}").fill(fault, shorten(text, 300))


def _shows_first_move(text: str, path: list[Cells]) -> bool:
    """By the start board, or by naming the tile that moved or the way that it went."""
    if len(path) < 2 or _boards_found(text, path[:2]) == 2:
        return True
    second = "[^1-8]*".join(str(tile) for tile in path[1] if tile != 9)
    before = re.split(second, text, maxsplit=1)[0]
    return bool(
        re.search(
            rf"(?i){path[1][path[0].index(9)]}|[上下左右↑↓←→]|\b(up|down|left|right)\b", before
        )
    )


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
