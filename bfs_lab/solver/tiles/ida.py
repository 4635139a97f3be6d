"""One iteration of IDA*, guided by pattern databases.

Here a board lists, for each cell, the home (the goal cell) of the tile that is on it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from .moves import move_automaton
from .patterns import Pattern
from .plans import BoardView

REPORT_EVERY = 1 << 14  # boards


class PatternSearch:
    def __init__(
        self, views: Sequence[BoardView], tables: Mapping[Pattern, bytes], memory: int
    ) -> None:
        """Each of the two views gives an estimate, and the search uses the larger one."""
        width, height, blank, _ = next(iter(tables))
        cells = range(width * height)
        self._views = [view.cells for view in views]
        self._tables = [tables[pattern] for view in views for pattern in view.patterns]
        self._blank = blank
        # For each view and tile: which table's index has the tile's digit, and its place value.
        self._digits = [
            {
                view.cells[home]: (first + number, len(cells) ** digit)
                for number, pattern in enumerate(view.patterns)
                for digit, home in enumerate(pattern.homes)
            }
            for view, first in zip(views, (0, len(views[0].patterns)), strict=True)
        ]

        @cache
        def effects(to: int, source: int) -> list[Any]:
            return [None if tile == blank else self._effect(tile, source, to) for tile in cells]

        self._first_moves = move_automaton(width, height, memory, effects)

    def _effect(self, tile: int, source: int, to: int) -> tuple[Any, ...]:
        """Work out, for each view, which table index a move changes and by how much."""
        parts: list[Any] = []
        for view, digits in zip(self._views, self._digits, strict=True):
            number, stride = digits[tile]
            parts += number, self._tables[number], (view[to] - view[source]) * stride
        return *parts[:3], tuple(parts[3:])

    def _look_up(self, board: Sequence[int]) -> tuple[list[int], list[int]]:
        """Return the board's index in every table, and each view's estimate."""
        indexes = [0] * len(self._tables)
        for view, digits in zip(self._views, self._digits, strict=True):
            for cell, tile in enumerate(board):
                if tile != self._blank:
                    indexes[digits[tile][0]] += view[cell] * digits[tile][1]
        values = [table[index] for table, index in zip(self._tables, indexes, strict=True)]
        return indexes, [sum(values[: len(values) // 2]), sum(values[len(values) // 2 :])]

    def estimate(self, board: Sequence[int]) -> int:
        return max(self._look_up(board)[1])

    def solve_within(
        self, start: Sequence[int], bound: int, report: Callable[[int], None]
    ) -> list[int] | None:
        """Find a solution of `bound` moves, as the blank's path. No shorter solution may exist."""
        board, walk = list(start), []
        indexes, estimates = self._look_up(board)
        countdown = REPORT_EVERY

        # The solver spends most of its time here. `left` is how many moves may follow the next one.
        # A view's `room` is how much its estimate may rise in the next move without exceeding that.
        # The blank's own cell on the board is never read, so it is not kept up to date.
        def search(blank: int, moves: list[Any], left: int, room: int, other_room: int) -> bool:
            nonlocal countdown
            countdown -= 1
            if not countdown:
                countdown = REPORT_EVERY
                report(REPORT_EVERY)
            for cell, next_moves, effects in moves:
                tile = board[cell]
                number, table, change, in_other_view = effects[tile]
                index = indexes[number]
                new_index = index + change
                spare = room + table[index] - table[new_index]
                if spare < 0:
                    continue
                other_number, table, change = in_other_view
                other_index = indexes[other_number]
                new_other_index = other_index + change
                other_spare = other_room + table[other_index] - table[new_other_index]
                if other_spare < 0:
                    continue
                board[blank] = tile
                indexes[number] = new_index
                indexes[other_number] = new_other_index
                if not left or search(cell, next_moves, left - 1, spare - 1, other_spare - 1):
                    walk.append(cell)
                    return True
                board[cell] = tile
                indexes[number] = index
                indexes[other_number] = other_index
            return False

        blank = board.index(self._blank)
        rooms = [bound - 1 - estimate for estimate in estimates]
        found = search(blank, self._first_moves[blank], bound - 1, *rooms)
        report(REPORT_EVERY - countdown)
        return walk[::-1] if found else None
