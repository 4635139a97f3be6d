"""census: count the boards at each distance from the start."""

from dataclasses import dataclass
from typing import Any

from ..exercises.ap_r7_q3.solving import sliding_line
from ..exercises.hexagram.solving import read_star, star_lines
from ..solver.diameter import Space, hardest_start
from ..solver.limits import SearchLimits
from ..solver.sliding import ordered_board
from ..solver.spaces import StarSpace, TileSpace, tile_space_size
from ..solver.star_layers import space_size
from .arguments import one_of, read_shape, refuse_unused, require_integer, require_type
from .limits import SPACE_STATES, search_limits
from .report import Report, Watch, ignore

Board = str | tuple[int, ...]  # a hexagram's board, or a sliding board
PUZZLES = ["hexagram", "sliding"]


@dataclass(frozen=True)
class CensusReport(Report):
    layers: list[int]
    farthest: list[str] | list[tuple[int, ...]]
    width: int = 0  # of a sliding board; 0 for the hexagram

    @property
    def states(self) -> int:
        return sum(self.layers)

    @property
    def depth(self) -> int:
        return len(self.layers) - 1

    def board_text(self, board: Board) -> str:
        """Write a board on one line, in a form that `solve` reads."""
        return board if isinstance(board, str) else sliding_line(board, self.width)

    def board_picture(self, board: Board, encoding: str) -> list[str]:
        """Draw a hexagram's board. A sliding board needs no picture."""
        return star_lines(board, encoding) if isinstance(board, str) else []

    def _fields(self, lang: str) -> dict[str, object]:
        return {
            "states": self.states,
            "depth": self.depth,
            "layers": [*self.layers],
            "farthest": [*map(_as_data, self.farthest)],
        }


@dataclass(frozen=True, kw_only=True)
class DiameterReport(CensusReport):
    """The census from a start whose farthest board is as far away as possible."""

    start: Board
    classes: int  # Boards that differ only by symmetry or by the names of pieces form one class.
    searches: int

    @property
    def diameter(self) -> int:
        return self.depth

    @property
    def goal(self) -> Board:
        return self.farthest[0]

    def _fields(self, lang: str) -> dict[str, object]:
        return super()._fields(lang) | {
            "diameter": self.diameter,
            "start": _as_data(self.start),
            "goal": _as_data(self.goal),
            "classes": self.classes,
            "searches": self.searches,
        }


def _as_data(board: Board) -> str | list[int]:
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
    """Count the boards. With `diameter`, first find the start of the hardest problem."""
    require_type(str, size=size, start=start)
    limits = search_limits(require_integer("max_states", max_states, 1), watch)
    if one_of("puzzle", puzzle, PUZZLES) == "hexagram":
        refuse_unused("hexagram", size=size)
        board = read_star(start)
        limits.require_room(space_size(board))
        return _count(StarSpace(board), board, 0, diameter, limits)
    refuse_unused("sliding", start=start)
    height, width = read_shape(size or "3x3", least=2)
    limits.require_room(tile_space_size(height * width))
    return _count(TileSpace(height, width), ordered_board(height * width), width, diameter, limits)


def _count(
    space: Space[Any], first: object, width: int, diameter: bool, limits: SearchLimits
) -> CensusReport:
    if not diameter:
        found = space.census(first, limits.watch_states(limits.space_states))
        return CensusReport(found.layers, sorted(found.farthest), width)
    hardest, found, work = hardest_start(space, first, limits.watch_diameter)
    counts = found.layers, sorted(found.farthest), width
    return DiameterReport(*counts, start=hardest, classes=work.classes, searches=work.searches)
