"""Check what a student's printResult printed for a 3×3 path. The exam does not fix the format."""

import re
import unicodedata

from ....text.language import Text
from ....text.safe import shorten
from .parts import Cells, format_cells


def fault_in_printing(printed: str, path: list[Cells]) -> Text | None:
    text = unicodedata.normalize("NFKC", printed)
    versions = text, re.sub(r"(?m)^[^\n:|]*[:|]", "", text)  # with and without the rows' labels
    boards = path[1:]
    found = max(_boards_found(version, boards) for version in versions)
    if found < len(boards):
        fault = Text("盤面 {} がありません", "the board {} is missing")
        fault = fault.fill(format_cells(boards[found]))
    elif path and not any(_shows_first_move(version, path) for version in versions):
        fault = Text("開始時点の盤面 {} がありません", "the start board {} is missing")
        fault = fault.fill(format_cells(path[0]))
    elif not path or str(len(boards)) not in _counts(text):
        fault = Text("正しい移動回数がありません", "the right number of moves is missing")
    else:
        return None
    return Text("{}。出力: 「{}」", '{}; the output was "{}"').fill(
        fault, shorten(" ⏎ ".join(text.strip().splitlines()), 300)
    )


def _shows_first_move(text: str, path: list[Cells]) -> bool:
    """Check that the output shows the start board, or the first move's tile or direction."""
    if len(path) < 2 or _boards_found(text, path[:2]) == 2:
        return True
    second = "[^1-8]*".join(re.escape(str(tile)) for tile in path[1] if tile != 9)
    before = re.split(second, text, maxsplit=1)[0]
    # The path comes from the submission, so a board may lack the blank or hold any text.
    moved_tile = [re.escape(str(tile)) for was, tile in zip(*path[:2], strict=False) if was == 9]
    signs = [*moved_tile, "[上下左右↑↓←→]", r"\b(up|down|left|right)\b"]
    return bool(re.search("|".join(signs), before, re.IGNORECASE))


def _boards_found(text: str, boards: list[Cells]) -> int:
    """Count the boards that appear in order. Only digits are read, so any layout is accepted."""
    rest = re.sub("[^1-8]", "", text)
    for number, cells in enumerate(boards):
        _, tiles, rest = rest.partition("".join(str(tile) for tile in cells if tile != 9))
        if not tiles:
            return number
    return len(boards)


def _counts(text: str) -> list[str]:
    """Return the numbers on lines that mention the move count, or else all the numbers."""
    lines = [
        line for line in text.splitlines() if re.search("回数|手数|moves", line, re.IGNORECASE)
    ]
    return re.findall("[0-9]+", " ".join(lines)) or re.findall("[0-9]+", text)
