"""Breadth-first search over any problem: from one end, from both, or layer by layer."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

S = TypeVar("S", bound=Hashable)

Watch = Callable[[int], None]
"""Told now and then how many states have been seen. It may raise to end the search."""


class Problem(Protocol[S]):
    @property
    def start(self) -> S: ...

    @property
    def goal(self) -> S: ...

    def neighbours(self, state: S) -> Iterable[S]:
        """The states one move from `state`."""


@dataclass(frozen=True)
class Census(Generic[S]):
    layers: list[int]
    """How many states lie 0, 1, 2, … moves from the start."""
    farthest: list[S]

    @property
    def states(self) -> int:
        return sum(self.layers)

    @property
    def depth(self) -> int:
        return len(self.layers) - 1


def unwatched(states: int) -> None:
    """The Watch of a search that nobody watches."""


def bfs(problem: Problem[S], watch: Watch = unwatched) -> list[S] | None:
    """A shortest path from start to goal, both included, or None if there is none."""
    parents = {problem.start: problem.start}
    layer = [problem.start]
    while layer and problem.goal not in parents:
        layer = list(_expand(problem, layer, parents, watch))
    return _way_back(problem.goal, parents)[::-1] if problem.goal in parents else None


def bidirectional_bfs(problem: Problem[S], watch: Watch = unwatched) -> list[S] | None:
    """Like bfs, but far fewer states are seen. Every move must have a move that undoes it."""
    if problem.start == problem.goal:
        return [problem.start]
    parents = [{problem.start: problem.start}, {problem.goal: problem.goal}]
    layers = [[problem.start], [problem.goal]]
    while all(layers):
        side = 0 if len(layers[0]) <= len(layers[1]) else 1
        other = parents[1 - side]
        layer, layers[side] = layers[side], []
        for state in _expand(problem, layer, parents[side], watch, len(other)):
            if state in other:
                return _way_back(state, parents[0])[::-1] + _way_back(state, parents[1])[1:]
            layers[side].append(state)
    return None


def census(problem: Problem[S], watch: Watch = unwatched) -> Census[S]:
    """Count every state that the start reaches, by distance. The goal plays no part."""
    parents = {problem.start: problem.start}
    layer, sizes = [problem.start], [1]
    while following := list(_expand(problem, layer, parents, watch)):
        layer = following
        sizes.append(len(layer))
    return Census(sizes, layer)


def _expand(
    problem: Problem[S], layer: list[S], parents: dict[S, S], watch: Watch, elsewhere: int = 0
) -> Iterator[S]:
    """Yield the unseen neighbours of a layer, and note in `parents` where each came from."""
    for number, state in enumerate(layer):
        if number % 4096 == 0:
            watch(len(parents) + elsewhere)
        for neighbour in problem.neighbours(state):
            if neighbour not in parents:
                parents[neighbour] = state
                yield neighbour


def _way_back(state: S, parents: dict[S, S]) -> list[S]:
    path = [state]
    while parents[path[-1]] != path[-1]:  # a root is its own parent
        path.append(parents[path[-1]])
    return path
