"""Solve sliding puzzles with the cheapest tables that will do."""

from collections.abc import Callable

from ..sliding import Board, Sliding
from .cache import TableCache
from .ida import PatternSearch
from .manhattan import ManhattanSearch
from .plans import stages

Watch = Callable[[int, int], None]
"""Told now and then the boards visited, and the fewest moves still possible. It may raise."""


class _ImpatientError(Exception):
    """Better tables would now pay for themselves."""


class SlidingSolver:
    """Keep one for many boards: it holds the tables that it has loaded."""

    def __init__(self, cache: TableCache | None = None) -> None:
        self._cache = cache or TableCache()
        self._ladders: dict[tuple[int, int, int], _Ladder] = {}

    def solve(
        self, problem: Sliding, watch: Watch = lambda boards, bound: None
    ) -> list[Board] | None:
        """A shortest path from start to goal, or None if there is none."""
        if not problem.is_solvable():
            return None
        if problem.start == problem.goal:
            return [problem.start]
        shape, turned = standard_shape(problem.width, problem.height, problem.goal.index(0))
        home = {tile: turned[cell] for cell, tile in enumerate(problem.goal)}
        original = sorted(range(len(turned)), key=turned.__getitem__)
        if shape not in self._ladders:
            self._ladders[shape] = _Ladder(shape, self._cache)
        walk = self._ladders[shape].solve([home[problem.start[cell]] for cell in original], watch)
        path, board = [problem.start], list(problem.start)
        for cell in (original[each] for each in walk):
            board[board.index(0)], board[cell] = board[cell], 0
            path.append(tuple(board))
        return path


def standard_shape(width: int, height: int, blank: int) -> tuple[tuple[int, int, int], list[int]]:
    """Turn a board to lie wide, with the blank's home at the lower right, so that goals share tables.

    Returns the new width, height and home, and where each cell has gone.
    """
    places = [divmod(cell, width) for cell in range(width * height)]
    if 2 * places[blank][0] < height - 1:
        places = [(height - 1 - row, column) for row, column in places]
    if 2 * places[blank][1] < width - 1:
        places = [(row, width - 1 - column) for row, column in places]
    if (height, places[blank][0]) > (width, places[blank][1]):
        places, width, height = [(column, row) for row, column in places], height, width
    turned = [row * width + column for row, column in places]
    return (width, height, turned[blank]), turned


class _Ladder:
    """The stages for one shape. It climbs when a stage has cost what the next one takes to build."""

    def __init__(self, shape: tuple[int, int, int], cache: TableCache) -> None:
        self._cache, self._stages = cache, stages(*shape)
        self._search: PatternSearch | ManhattanSearch
        if self._stages:
            self._climb(0)
        else:
            self._search, self._patience = ManhattanSearch(*shape), float("inf")

    def _climb(self, rungs: int) -> None:
        del self._stages[:rungs]
        stage = self._stages[0]
        tables = {pattern: self._cache.get(pattern) for pattern in stage.patterns}
        self._search = PatternSearch(stage.views, tables, stage.memory)
        self._patience = stage.patience

    def solve(self, board: list[int], watch: Watch) -> list[int]:
        visited = bound = 0

        def report(boards: int) -> None:
            nonlocal visited
            visited, self._patience = visited + boards, self._patience - boards
            watch(visited, bound)
            if self._patience < 0:
                raise _ImpatientError

        while True:
            bound = max(bound, self._search.estimate(board))
            try:
                if (walk := self._search.within(board, bound, report)) is not None:
                    return walk
                bound += 2  # every solution's length has the parity of every estimate
            except _ImpatientError:
                ready = [all(map(self._cache.is_ready, stage.patterns)) for stage in self._stages]
                self._climb(max(n for n, is_ready in enumerate(ready) if is_ready or n == 1))
