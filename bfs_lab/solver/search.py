"""Breadth-first search over any problem: from one end, from both, or layer by layer."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..text.language import Text

S = TypeVar("S", bound=Hashable)

Watch = Callable[[int], None]
"""Is called regularly with the number of states seen. It may raise an error to stop the search."""


class Problem(Protocol[S]):
    @property
    def start(self) -> S: ...

    @property
    def goal(self) -> S: ...

    def neighbours(self, state: S) -> Iterable[S]:
        """Return the states that are one move from `state`."""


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


class SearchResult(NamedTuple):
    path: Sequence[Any] | None
    reason: Text | None  # why there is no path
    width: int = 0  # of the board, if it is a rectangle
    height: int = 0


def unwatched(states: int) -> None:
    """Do nothing. This is the default Watch."""


def bfs(problem: Problem[S], watch: Watch = unwatched) -> list[S] | None:
    """Return a shortest path that includes the start and the goal, or None if there is none."""
    parents = {problem.start: problem.start}
    layer = [problem.start]
    while layer and problem.goal not in parents:
        layer = list(_expand(problem, layer, parents, watch))
    return _path_to_root(problem.goal, parents)[::-1] if problem.goal in parents else None


def bidirectional_bfs(problem: Problem[S], watch: Watch = unwatched) -> list[S] | None:
    """Search from both ends, which visits far fewer states. Every move must be reversible."""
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
                return _path_to_root(state, parents[0])[::-1] + _path_to_root(state, parents[1])[1:]
            layers[side].append(state)
    return None


def census(problem: Problem[S], watch: Watch = unwatched) -> Census[S]:
    """Count every state that the start reaches, by distance. The goal is ignored."""
    parents = {problem.start: problem.start}
    layer, sizes = [problem.start], [1]
    while next_layer := list(_expand(problem, layer, parents, watch)):
        layer = next_layer
        sizes.append(len(layer))
    return Census(sizes, layer)


def _expand(
    problem: Problem[S], layer: list[S], parents: dict[S, S], watch: Watch, other_side: int = 0
) -> Iterator[S]:
    """Yield the unseen neighbours of a layer, and record the parent of each in `parents`."""
    for number, state in enumerate(layer):
        if number % 4096 == 0:
            watch(len(parents) + other_side)
        for neighbour in problem.neighbours(state):
            if neighbour not in parents:
                parents[neighbour] = state
                yield neighbour


def _path_to_root(state: S, parents: dict[S, S]) -> list[S]:
    path = [state]
    while parents[path[-1]] != path[-1]:  # a root is its own parent
        path.append(parents[path[-1]])
    return path
