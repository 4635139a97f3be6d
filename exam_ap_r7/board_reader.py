"""Read a sliding-puzzle board as people type it. The whole project uses this one reader."""

import math
import re
import unicodedata
from collections import Counter

from .array import Rows

MAX_CHARACTERS = 1_000_000
_BLANK_MARKS = "_□"
_MOST_NAMED = 8
_EXAMPLE = "867/254/391"


class BoardError(ValueError):
    """The text is not a usable board. `ja` and `en` say why."""

    def __init__(self, ja: str, en: str) -> None:
        self.ja = f"{ja}（盤面の例: {_EXAMPLE}）"
        self.en = f"{en} (a board looks like {_EXAMPLE})"
        super().__init__(f"{self.ja}\n{self.en}")


def read_board(text: str, *, square: bool = True) -> Rows:
    """The rows of a board. The blank, however typed, becomes the number of cells."""
    rows = read_cells(text)
    if square and len(rows) != len(rows[0]):
        shape = f"{len(rows)}×{len(rows[0])}"
        raise BoardError(f"盤面が正方形ではありません（{shape}）", f"{shape} is not a square board")
    _check_tiles([tile for row in rows for tile in row])
    return rows


def read_cells(text: str) -> Rows:
    """Like read_board, but any rectangle of numbers will do."""
    if len(text) > MAX_CHARACTERS:
        raise BoardError(
            f"盤面が長すぎます（上限 {MAX_CHARACTERS:,} 文字）",
            f"the board is longer than {MAX_CHARACTERS:,} characters",
        )
    rows = _split(unicodedata.normalize("NFKC", text).strip().strip("'\"‘’“”\ufeff"))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BoardError(
                f"1 行目は {len(rows[0])} マスですが、{number} 行目は {len(row)} マスです",
                f"row 1 has {len(rows[0])} cells but row {number} has {len(row)}",
            )
    if len(rows) < 2 or len(rows[0]) < 2:
        raise BoardError("盤面には 2×2 以上のマスが必要です", "a board needs at least 2×2 cells")
    blank = len(rows) * len(rows[0])
    return tuple(tuple(_number(cell) or blank for cell in row) for row in rows)


def _split(text: str) -> list[list[str]]:
    if stray := re.search(rf"[^0-9{_BLANK_MARKS}\s,、/;|{{}}\[\]()]", text):
        raise BoardError(
            f"{stray.start() + 1} 文字目の {stray[0]!r} は盤面に使えません",
            f"{stray[0]!r} at character {stray.start() + 1} cannot be part of a board",
        )
    # Inner brackets say where the rows end, wherever the lines happen to break.
    nested = len(re.findall(r"[{\[(]", text)) > 1
    rows = _rows(text, r"[}\])]" if nested else r"[/;|\r\n]")
    if nested and len(rows) == 1:  # [[8 6 7; 2 5 4; 3 9 1]]
        rows, nested = _rows(text, r"[/;|\r\n]"), False
    if (
        not nested
        and len(rows) > 3
        and all(len(row) == 1 for row in rows)
        and min(len(row[0]) for row in rows) == 1
    ):
        rows = _rows(text, r"[/\r\n]")  # ; or | parts the cells, as in a table
    if len(rows) == 1:
        return _fold(rows[0])
    return [list(row[0]) if len(row) == 1 and not nested else row for row in rows]


def _rows(text: str, row_end: str) -> list[list[str]]:
    parts = re.split(row_end, text)
    return [row for part in parts if (row := re.findall(f"[0-9{_BLANK_MARKS}]+", part))]


def _fold(words: list[str]) -> list[list[str]]:
    """Make rows of a board that was typed with nothing between its rows."""
    if len(words) in (2, 3) and all(len(word) > 1 for word in words):  # 867 254 391
        return [list(word) for word in words]
    cells = list(words[0]) if len(words) == 1 else words
    size = math.isqrt(len(cells))
    if len(cells) in (2, 3):  # one row: the rest of 867;254;391 never reaches us
        raise BoardError(
            f"マスが {len(cells)} 個しかありません。行を ; や | で区切るときは、全体を引用符で囲みます",
            f"there are only {len(cells)} cells. If ; or | parts the rows, quote the board, or the shell ends the command there",
        )
    if size * size != len(cells):
        raise BoardError(
            f"マスが {len(cells)} 個では正方形になりません。行は / で、2 桁の駒は空白で区切ります",
            f"{len(cells)} cells make no square; part rows with / and two-digit tiles with spaces",
        )
    return [cells[first : first + size] for first in range(0, len(cells), size)]


def _number(cell: str) -> int:
    if not cell.strip(_BLANK_MARKS):
        return 0
    if not cell.isdigit() or len(cell) > 7:
        raise BoardError(f"{cell[:20]} は駒の数字として読めません", f"{cell[:20]} is not a tile")
    return int(cell)


def _check_tiles(tiles: list[int]) -> None:
    blank = len(tiles)
    counts = Counter(tiles)
    faults = [
        ("重複している駒", "repeated", [tile for tile in counts if counts[tile] > 1]),
        ("大きすぎる駒", "too large", [tile for tile in counts if tile > blank]),
        ("足りない駒", "missing", [tile for tile in range(1, blank + 1) if tile not in counts]),
    ]

    def name(found: list[int], blank_name: str) -> str:
        names = [blank_name if tile == blank else str(tile) for tile in sorted(found)]
        return ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")

    if faults := [fault for fault in faults if fault[2]]:
        raise BoardError(
            "。".join(f"{ja}: {name(found, f'空白（{blank}）')}" for ja, _, found in faults),
            "; ".join(f"{en}: {name(found, f'the blank ({blank})')}" for _, en, found in faults),
        )
