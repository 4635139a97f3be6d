"""The modern solver: a shortest-path search, and the three puzzles written as problems for it."""

from .hexagram import Hexagram
from .knight import Knight
from .search import Census, Problem, bfs, bidirectional_bfs, census
from .sliding import Sliding
from .tiles.solver import SlidingSolver

__all__ = [
    "Census",
    "Hexagram",
    "Knight",
    "Problem",
    "Sliding",
    "SlidingSolver",
    "bfs",
    "bidirectional_bfs",
    "census",
]
