"""Generate the blank's moves with an automaton that skips redundant sequences.

IDA* does not remember boards, so it would search on from a board once for each way of reaching it.
When several short sequences have the same effect, the automaton allows only the first, sorted by
length and then by cells. The first shortest solution uses only such sequences, so it is still found.
"""

from collections.abc import Callable
from typing import Any

from ..sliding import adjacent_cells

Moves = list[tuple[int, Any, Any]]  # the blank's next cell, the Moves from there, and extra data
Walk = tuple[int, ...]  # the cells that the blank visits


def move_automaton(
    width: int, height: int, memory: int, data: Callable[[int, int], object]
) -> list[Moves]:
    """Return the first moves from each cell. Sequences of up to `memory` moves are compared."""
    adjacent = adjacent_cells(width, height)
    redundant = _redundant_walks(adjacent, memory)
    # A state is the longest suffix of the walk so far that could still grow into a redundant one.
    states: dict[Walk, Moves] = {walk[:n]: [] for walk in redundant for n in range(1, len(walk))}
    for walk, moves in states.items():
        for cell in adjacent[walk[-1]]:
            suffixes = [(*walk[n:], cell) for n in range(len(walk) + 1)]
            if redundant.isdisjoint(suffixes):
                following = next(states[suffix] for suffix in suffixes if suffix in states)
                moves.append((cell, following, data(walk[-1], cell)))
    return [states[cell,] for cell in range(len(adjacent))]


def _redundant_walks(adjacent: list[list[int]], memory: int) -> set[Walk]:
    """Find the redundant walks that do not contain a shorter redundant walk."""
    cells = bytes(range(len(adjacent)))
    swaps = {
        (a, b): bytes.maketrans(bytes([a, b]), bytes([b, a])) for a in cells for b in adjacent[a]
    }
    # Each walk so far, with the cell to which it has moved each tile.
    layer: dict[Walk, bytes] = {(cell,): cells for cell in cells}
    seen, redundant = {(cell, cells) for cell in cells}, set()
    for _ in range(memory):
        following = {}
        for walk, places in layer.items():
            for cell in adjacent[walk[-1]]:
                if (longer := (*walk, cell))[1:] in layer:
                    moved = places.translate(swaps[walk[-1], cell])
                    if (walk[0], moved) in seen:
                        redundant.add(longer)
                    else:
                        seen.add((walk[0], moved))
                        following[longer] = moved
        layer = following
    return redundant
