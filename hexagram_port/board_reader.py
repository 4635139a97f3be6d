"""Read a hexagram board as people type it: 13 cells, row by row from the top."""

import re
import unicodedata

CELLS = 13
_EXAMPLE = "1111110222222"
_MARKS = str.maketrans("□_★☆", "0012")
_LAYOUT = re.compile(r"[\s,、;/\\|{}\[\]()─'\"-]")
_CUT = (
    "。行を ; や | で区切るときは、全体を引用符で囲みます",
    "; if ; or | parts the rows, quote the board, or the shell ends the command there",
)


class BoardError(ValueError):
    """The text is not a usable board. `ja` and `en` say why."""

    def __init__(self, ja: str, en: str) -> None:
        self.ja = f"{ja}（盤面の例: {_EXAMPLE}）"
        self.en = f"{en} (a board looks like {_EXAMPLE})"
        super().__init__(f"{self.ja}\n{self.en}")


def read_cells(text: str) -> str:
    """Thirteen digits with one 0, the blank. Any kinds of piece will do."""
    cells = _LAYOUT.sub("", unicodedata.normalize("NFKC", text)).translate(_MARKS)
    if stray := re.search("[^0-9]", cells):
        raise BoardError(
            f"{stray.start() + 1} マス目の {stray[0]!r} は盤面に使えません",
            f"{stray[0]!r} in place {stray.start() + 1} cannot be part of a board",
        )
    if len(cells) != CELLS:
        raise BoardError(
            f"マスは {CELLS} 個必要ですが、{len(cells)} 個あります" + _CUT[0] * (len(cells) == 1),
            f"a board has {CELLS} cells, not {len(cells)}" + _CUT[1] * (len(cells) == 1),
        )
    if (blanks := cells.count("0")) != 1:
        raise BoardError(
            f"空き場所（0）は 1 個必要ですが、{blanks} 個あります",
            f"a board has one blank (0), not {blanks}",
        )
    return cells


def read_board(text: str) -> list[int]:
    """A board for the ports, whose hash needs six black and six white pieces."""
    cells = read_cells(text)
    black, white = cells.count("1"), cells.count("2")
    if (black, white) != (6, 6):
        raise BoardError(
            f"黒（1）と白（2）は 6 個ずつ必要ですが、{black} 個と {white} 個です。"
            "ほかの組合せは bfs-lab solve hexagram で解けます",
            f"the C programs need six 1s and six 2s, not {black} and {white}; "
            "bfs-lab solve hexagram takes other pieces",
        )
    return [int(cell) for cell in cells]
