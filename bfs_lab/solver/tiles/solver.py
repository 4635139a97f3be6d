"""Solve sliding puzzles with small tables first, and with larger ones only when needed."""

from collections.abc import Callable

from ..sliding import Board, Sliding
from .cache import TableCache
from .ida import PatternSearch
from .manhattan import ManhattanSearch
from .plans import stages

Watch = Callable[[int, int], None]
"""Is called regularly with the boards visited and the fewest moves still possible. It may raise."""


class _NeedsLargerTablesError(Exception):
    """The search has taken so long that building larger tables will save time."""


class SlidingSolver:
    """Reuse one solver for many boards, because it keeps the tables that it has loaded."""

    def __init__(self, cache: TableCache | None = None) -> None:
        self._cache = cache or TableCache()
        self._searches: dict[tuple[int, int, int], _StagedSearch] = {}

    def solve(
        self, problem: Sliding, watch: Watch = lambda boards, bound: None
    ) -> list[Board] | None:
        """Return a shortest path from start to goal, or None if there is none."""
        if not problem.is_solvable():
            return None
        if problem.start == problem.goal:
            return [problem.start]
        shape, new_cells = standard_shape(problem.width, problem.height, problem.goal.index(0))
        home = {tile: new_cells[cell] for cell, tile in enumerate(problem.goal)}
        original = sorted(range(len(new_cells)), key=new_cells.__getitem__)
        if shape not in self._searches:
            self._searches[shape] = _StagedSearch(shape, self._cache)
        walk = self._searches[shape].solve([home[problem.start[cell]] for cell in original], watch)
        path, board = [problem.start], list(problem.start)
        for cell in (original[step] for step in walk):
            board[board.index(0)], board[cell] = board[cell], 0
            path.append(tuple(board))
        return path


def build_largest_tables(cache: TableCache, width: int, height: int) -> None:
    """Build in advance the tables that the hardest boards of this size need, for the usual goal."""
    shape, _ = standard_shape(width, height, width * height - 1)
    for pattern in stages(*shape)[-1].patterns:
        cache.get(pattern)


def standard_shape(width: int, height: int, blank: int) -> tuple[tuple[int, int, int], list[int]]:
    """Flip a board so that it is wide and the blank's goal is at the lower right.

    Different goals can then share tables. Return the new (width, height, blank), and the new
    position of each cell.
    """
    places = [divmod(cell, width) for cell in range(width * height)]
    if 2 * places[blank][0] < height - 1:
        places = [(height - 1 - row, column) for row, column in places]
    if 2 * places[blank][1] < width - 1:
        places = [(row, width - 1 - column) for row, column in places]
    if (height, places[blank][0]) > (width, places[blank][1]):
        places, width, height = [(column, row) for row, column in places], height, width
    new_cells = [row * width + column for row, column in places]
    return (width, height, new_cells[blank]), new_cells


class _StagedSearch:
    """Solves one shape. It moves to the next stage after as much work as building that would take."""

    def __init__(self, shape: tuple[int, int, int], cache: TableCache) -> None:
        self._cache, self._stages = cache, stages(*shape)
        self._search: PatternSearch | ManhattanSearch
        if self._stages:
            self._advance(0)
        else:
            self._search, self._patience = ManhattanSearch(*shape), float("inf")

    def _advance(self, stage_count: int) -> None:
        del self._stages[:stage_count]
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
                raise _NeedsLargerTablesError

        while True:
            bound = max(bound, self._search.estimate(board))
            try:
                if (walk := self._search.solve_within(board, bound, report)) is not None:
                    return walk
                bound += 2  # A solution's length always has the same parity as the estimate.
            except _NeedsLargerTablesError:
                ready = [all(map(self._cache.is_ready, stage.patterns)) for stage in self._stages]
                self._advance(max(n for n, is_ready in enumerate(ready) if is_ready or n == 1))
