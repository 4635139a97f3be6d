"""Find a puzzle's diameter: the greatest distance between any two of its states.

A state's *eccentricity* is its distance to the state farthest from it. Symmetric states have the
same eccentricity, so they form a *class* and only one of them is searched. Making k moves changes
the eccentricity by at most k, so each full search gives bounds for every other class (Takes and
Kosters, 2011). The work ends when no class can exceed the best result so far.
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
        """Return the one state that represents the class of `state`."""

    def census(self, state: State, watch: Watch) -> Census[State]:
        """Search every state from `state`. The depth of the result is its eccentricity."""


class DiameterProgress(NamedTuple):
    searches: int
    best: int
    undecided: int  # how many classes could still exceed `best`
    classes: int


def hardest_start(
    space: Space[State], first: State, watch: Callable[[DiameterProgress], object]
) -> tuple[State, Census[State], DiameterProgress]:
    """Return a start with the greatest eccentricity, its census, and how much work was done."""
    states, numbers, links = _find_classes(space, first, watch)
    lower, upper = [0] * len(states), [maxsize] * len(states)
    undecided, chosen = [*range(len(states))], 0
    progress = DiameterProgress(0, 0, len(states), len(states))

    def report(states_seen: int) -> None:
        watch(progress)

    while undecided:
        found = space.census(states[chosen], report)
        if is_better := found.depth > progress.best:
            start, best = states[chosen], found
        for n, distance in enumerate(_distances(links, chosen)):
            upper[n] = min(upper[n], found.depth + distance)
            lower[n] = max(lower[n], found.depth - distance)
        undecided = [n for n in undecided if upper[n] > best.depth]
        progress = DiameterProgress(progress.searches + 1, best.depth, len(undecided), len(states))
        opposite = numbers[space.representative(found.farthest[0])]
        if is_better and upper[opposite] > best.depth:
            chosen = opposite  # Its eccentricity is at least as great, and often greater.
        elif undecided:
            chosen = _choose_next_class(links, undecided, lower, upper)
    return start, best, progress


def _choose_next_class(
    links: list[list[int]], undecided: list[int], lower: list[int], upper: list[int]
) -> int:
    """Choose a class that is near many undecided ones and probably has a low eccentricity.

    Searching it should decide many classes. This only saves time: any choice gives the same result.
    """
    near = [0] * len(links)
    for n in undecided:
        near[n] = 1
    for _ in range(_NEAR_MOVES):
        near = [own + sum(map(near.__getitem__, row)) for own, row in zip(near, links, strict=True)]
    unknown = (n for n in range(len(links)) if near[n] and lower[n] < upper[n])
    return max(unknown, key=lambda n: log(near[n]) - (lower[n] + upper[n]) / 4)


def _find_classes(
    space: Space[State], first: State, watch: Callable[[DiameterProgress], object]
) -> tuple[list[State], dict[State, int], list[list[int]]]:
    """Return each class's representative, their numbers, and each class's neighbouring classes."""
    states = [space.representative(first)]
    numbers, links = {states[0]: 0}, []
    for number, state in enumerate(states):
        if number % 1000 == 0:
            watch(DiameterProgress(0, 0, len(states), len(states)))
        nearby = [*map(space.representative, space.neighbours(state))]
        for other in nearby:
            if numbers.setdefault(other, len(states)) == len(states):
                states.append(other)
        links.append([numbers[other] for other in nearby])
    return states, numbers, links


def _distances(links: list[list[int]], source: int) -> list[int]:
    """Return the distance from the class `source` to the nearest state of each class."""
    distances, queue = [-1] * len(links), deque([source])
    distances[source] = 0
    while queue:
        for other in links[here := queue.popleft()]:
            if distances[other] < 0:
                distances[other] = distances[here] + 1
                queue.append(other)
    return distances
