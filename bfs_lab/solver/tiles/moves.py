"""The blank's moves, as an automaton that leaves out needless sequences.

IDA* remembers no boards, so it would search below a board once for each way to reach it. Of the
short ways from one board to another, the automaton allows only the first, in order of length and
then of cells. The first of all shortest solutions is made of such ways alone, so it survives.
"""

from collections.abc import Callable
from typing import Any

from ..sliding import adjacent_cells

Moves = list[tuple[int, Any, Any]]  # each: the blank's next cell, the Moves from there, and data
Walk = tuple[int, ...]


def move_automaton(
    width: int, height: int, memory: int, data: Callable[[int, int], object]
) -> list[Moves]:
    """The first moves from each cell. Sequences of up to `memory` moves are compared."""
    adjacent = adjacent_cells(width, height)
    needless = _needless_walks(adjacent, memory)
    # A state is the longest end of the walk so far that could still grow into a needless one.
    states: dict[Walk, Moves] = {walk[:n]: [] for walk in needless for n in range(1, len(walk))}
    for walk, moves in states.items():
        for cell in adjacent[walk[-1]]:
            ends = [(*walk[n:], cell) for n in range(len(walk) + 1)]
            if needless.isdisjoint(ends):
                following = next(states[end] for end in ends if end in states)
                moves.append((cell, following, data(walk[-1], cell)))
    return [states[cell,] for cell in range(len(adjacent))]


def _needless_walks(adjacent: list[list[int]], memory: int) -> set[Walk]:
    """Those that contain no shorter needless walk."""
    cells = bytes(range(len(adjacent)))
    swaps = {
        (a, b): bytes.maketrans(bytes([a, b]), bytes([b, a])) for a in cells for b in adjacent[a]
    }
    # Each walk so far, with where it has taken each cell's tile.
    layer: dict[Walk, bytes] = {(cell,): cells for cell in cells}
    seen, needless = {(cell, cells) for cell in cells}, set()
    for _ in range(memory):
        following = {}
        for walk, places in layer.items():
            for cell in adjacent[walk[-1]]:
                if (longer := (*walk, cell))[1:] in layer:
                    moved = places.translate(swaps[walk[-1], cell])
                    if (walk[0], moved) in seen:
                        needless.add(longer)
                    else:
                        seen.add((walk[0], moved))
                        following[longer] = moved
        layer = following
    return needless
