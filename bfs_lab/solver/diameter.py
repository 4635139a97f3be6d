"""The hardest problem of a whole space: the greatest distance between any two of its states.

A state's *eccentricity* is its distance to the farthest. Symmetric states share theirs, so one state
stands for each *class*. And k moves change it by at most k, so each full search bounds every other class
(Takes and Kosters, 2011). The work ends when no class can beat the best that was found.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from math import log
from sys import maxsize
from typing import NamedTuple, Protocol, TypeVar

from .search import Census, Watch

State = TypeVar("State", bound=Hashable)
_NEAR_MOVES = 4


class Space(Protocol[State]):
    def neighbours(self, state: State) -> Iterable[State]: ...

    def representative(self, state: State) -> State:
        """The same for all states of a class."""

    def census(self, state: State, watch: Watch) -> Census[State]:
        """A full search from it. The depth is its eccentricity."""


class Standing(NamedTuple):
    searches: int
    best: int
    undecided: int  # classes
    classes: int


def hardest_start(
    space: Space[State], first: State, watch: Callable[[Standing], object]
) -> tuple[State, Census[State], Standing]:
    """A start of the greatest eccentricity, its census, and the work that it took."""
    states, numbers, links = _classes(space, first, watch)
    lower, upper = [0] * len(states), [maxsize] * len(states)
    undecided, chosen = [*range(len(states))], 0
    standing = Standing(0, 0, len(states), len(states))

    def report(states_seen: int) -> None:
        watch(standing)

    while undecided:
        found = space.census(states[chosen], report)
        if is_better := found.depth > standing.best:
            start, best = states[chosen], found
        for n, distance in enumerate(_distances(links, chosen)):
            upper[n] = min(upper[n], found.depth + distance)
            lower[n] = max(lower[n], found.depth - distance)
        undecided = [n for n in undecided if upper[n] > best.depth]
        standing = Standing(standing.searches + 1, best.depth, len(undecided), len(states))
        opposite = numbers[space.representative(found.farthest[0])]
        if is_better and upper[opposite] > best.depth:
            chosen = opposite  # it is at least as eccentric, and often more
        elif undecided:
            chosen = _most_telling(links, undecided, lower, upper)
    return start, best, standing


def _most_telling(
    links: list[list[int]], undecided: list[int], lower: list[int], upper: list[int]
) -> int:
    """A class with many undecided ones near it, and of low eccentricity, so that its bound reaches far.

    This is a guess that only saves searches: any choice gives the same diameter.
    """
    near = [0] * len(links)
    for n in undecided:
        near[n] = 1
    for _ in range(_NEAR_MOVES):
        near = [own + sum(map(near.__getitem__, row)) for own, row in zip(near, links, strict=True)]
    unknown = (n for n in range(len(links)) if near[n] and lower[n] < upper[n])
    return max(unknown, key=lambda n: log(near[n]) - (lower[n] + upper[n]) / 4)


def _classes(
    space: Space[State], first: State, watch: Callable[[Standing], object]
) -> tuple[list[State], dict[State, int], list[list[int]]]:
    """Each class's state, its number, and the classes one move from it."""
    states = [space.representative(first)]
    numbers, links = {states[0]: 0}, []
    for number, state in enumerate(states):
        if number % 1000 == 0:
            watch(Standing(0, 0, len(states), len(states)))
        nearby = [*map(space.representative, space.neighbours(state))]
        for other in nearby:
            if numbers.setdefault(other, len(states)) == len(states):
                states.append(other)
        links.append([numbers[other] for other in nearby])
    return states, numbers, links


def _distances(links: list[list[int]], source: int) -> list[int]:
    """To the nearest state of each class."""
    distances, queue = [-1] * len(links), deque([source])
    distances[source] = 0
    while queue:
        for other in links[here := queue.popleft()]:
            if distances[other] < 0:
                distances[other] = distances[here] + 1
                queue.append(other)
    return distances
