"""census: how many boards lie at each distance from the start."""

from dataclasses import dataclass
from math import factorial
from typing import TYPE_CHECKING, Any

from ..text.errors import LimitError, Remedy
from ..text.language import Text
from .arguments import one_of, refuse_unused, require, whole
from .boards import read_hexagram, read_shape
from .limits import SPACE_STATES, within_states
from .report import Progress, Report, Watch, ignore

if TYPE_CHECKING:
    from ..solver.diameter import Space, Standing

PUZZLES = ["hexagram", "sliding"]


@dataclass(frozen=True)
class CensusReport(Report):
    layers: list[int]
    farthest: list[str] | list[tuple[int, ...]]
    width: int = 0  # of a sliding board

    @property
    def states(self) -> int:
        return sum(self.layers)

    @property
    def depth(self) -> int:
        return len(self.layers) - 1

    def _fields(self, lang: str) -> dict[str, object]:
        return {
            "states": self.states,
            "depth": self.depth,
            "layers": [*self.layers],
            "farthest": [*map(_as_data, self.farthest)],
        }


@dataclass(frozen=True, kw_only=True)
class DiameterReport(CensusReport):
    """The census from a hardest start."""

    start: str | tuple[int, ...]
    classes: int  # of boards that are the same but for symmetry and names
    searches: int

    @property
    def diameter(self) -> int:
        return self.depth

    @property
    def goal(self) -> str | tuple[int, ...]:
        return self.farthest[0]

    def _fields(self, lang: str) -> dict[str, object]:
        return super()._fields(lang) | {
            "diameter": self.diameter,
            "start": _as_data(self.start),
            "goal": _as_data(self.goal),
            "classes": self.classes,
            "searches": self.searches,
        }


def _as_data(board: str | tuple[int, ...]) -> str | list[int]:
    return board if isinstance(board, str) else [*board]


def census(
    puzzle: str,
    size: str | None = None,
    *,
    start: str | None = None,
    diameter: bool = False,
    max_states: int = SPACE_STATES,
    watch: Watch = ignore,
) -> CensusReport:
    from ..solver.sliding import ordered_board
    from ..solver.spaces import StarSpace, TileSpace

    require(str, size=size, start=start)
    whole("max_states", max_states, 1)
    if one_of("puzzle", puzzle, PUZZLES) == "hexagram":
        refuse_unused("hexagram", size=size)
        board = _hexagram_start(start, max_states)
        return _count(StarSpace(board), board, 0, diameter, max_states, watch)
    refuse_unused("sliding", start=start)
    height, width = _sliding_shape(size or "3x3", max_states)
    ordered = ordered_board(height * width)
    return _count(TileSpace(height, width), ordered, width, diameter, max_states, watch)


def _count(
    space: "Space[Any]", start: object, width: int, diameter: bool, most: int, watch: Watch
) -> CensusReport:
    if not diameter:
        found = space.census(start, within_states(watch, most))
        return CensusReport(found.layers, sorted(found.farthest), width)
    from ..solver.diameter import hardest_start

    hardest, found, work = hardest_start(space, start, lambda now: watch(_progress(now)))
    return DiameterReport(
        found.layers,
        sorted(found.farthest),
        width,
        start=hardest,
        classes=work.classes,
        searches=work.searches,
    )


def _progress(now: "Standing") -> Progress:
    if not now.searches:
        return Progress(
            Text("盤面を分類中: {:,} 組", "sorting boards: {:,} classes").fill(now.classes),
            0,
            now.classes,
        )
    text = Text(
        "探索 {} 回、最長 {} 手、未確定 {:,}/{:,} 組",
        "searches: {}, longest: {}, undecided: {:,} of {:,} classes",
    )
    return Progress(text.fill(*now), now.classes - now.undecided, now.classes)


def _hexagram_start(text: str | None, most: int) -> str:
    from ..solver.hexagram import START
    from ..solver.star_layers import space_size

    start = START if text is None else read_hexagram(text)
    if (states := space_size(start)) > most:
        raise _too_large(f"{states:,}", most, states)
    return start


def _sliding_shape(size: str, most: int) -> tuple[int, int]:
    height, width = read_shape(size, least=2)
    cells = height * width
    if cells > 25:  # the size itself would be slow to work out and too long to read
        raise _too_large(f"{cells}!/2", most, None)
    if (states := factorial(cells) // 2) > most:
        raise _too_large(f"{states:,}", most, states)
    return height, width


def _too_large(size: str, most: int, enough: int | None) -> LimitError:
    message = Text(
        "盤面が {} 通りあり、上限の {:,} を超えます。",
        "That space has {} boards, over the limit of {:,}.",
    )
    return LimitError(message.fill(size, most), Remedy("max_states", enough))
