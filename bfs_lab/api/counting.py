"""census: how many boards lie at each distance from the start."""

from dataclasses import dataclass
from math import factorial

from ..text.errors import LimitError, Remedy
from ..text.language import Text
from .arguments import one_of, refuse_unused, require, whole
from .boards import read_hexagram, read_shape
from .limits import SPACE_STATES, within_states
from .report import Report, Watch, ignore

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
        farthest = [board if isinstance(board, str) else [*board] for board in self.farthest]
        return {
            "states": self.states,
            "depth": self.depth,
            "layers": [*self.layers],
            "farthest": farthest,
        }


def census(
    puzzle: str,
    size: str | None = None,
    *,
    start: str | None = None,
    max_states: int = SPACE_STATES,
    watch: Watch = ignore,
) -> CensusReport:
    require(str, size=size, start=start)
    whole("max_states", max_states, 1)
    if one_of("puzzle", puzzle, PUZZLES) == "hexagram":
        refuse_unused("hexagram", size=size)
        return _hexagram(start, max_states, watch)
    refuse_unused("sliding", start=start)
    return _sliding(size or "3x3", max_states, watch)


def _hexagram(start: str | None, most: int, watch: Watch) -> CensusReport:
    from ..solver.hexagram import START, Hexagram
    from ..solver.star_layers import space_size, star_census

    start = START if start is None else read_hexagram(start)
    if (states := space_size(start)) > most:
        raise _too_large(f"{states:,}", most, states)
    result = star_census(Hexagram(start), within_states(watch, most))
    return CensusReport(result.layers, sorted(result.farthest))


def _sliding(size: str, most: int, watch: Watch) -> CensusReport:
    from ..solver import search
    from ..solver.sliding import Sliding, ordered_board

    height, width = read_shape(size, least=2)
    cells = height * width
    if cells > 25:  # the size itself would be slow to work out and too long to read
        raise _too_large(f"{cells}!/2", most, None)
    if (states := factorial(cells) // 2) > most:
        raise _too_large(f"{states:,}", most, states)
    result = search.census(Sliding(ordered_board(cells), width), within_states(watch, most))
    return CensusReport(result.layers, sorted(result.farthest), width)


def _too_large(size: str, most: int, enough: int | None) -> LimitError:
    message = Text(
        "盤面が {} 通りあり、上限の {:,} を超えます。",
        "That space has {} boards, over the limit of {:,}.",
    )
    return LimitError(message.fill(size, most), Remedy("max_states", enough))
