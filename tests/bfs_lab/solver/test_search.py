import random
from itertools import pairwise, permutations
from types import SimpleNamespace

import pytest

from bfs_lab.solver import Hexagram, Knight, Sliding, bfs, bidirectional_bfs, census


@pytest.mark.parametrize("seed", range(40))
def test_searches_match_relaxed_distances_on_random_graphs(seed):
    generator = random.Random(seed)
    edges = {tuple(generator.sample(range(25), 2)) for _ in range(28)}
    edges |= {(b, a) for a, b in edges}
    distance = {0: 0}
    for _ in range(25):
        for a, b in edges:
            if a in distance:
                distance[b] = min(distance.get(b, 99), distance[a] + 1)
    for goal in range(25):
        problem = SimpleNamespace(start=0, goal=goal)
        problem.neighbours = lambda node: [b for a, b in edges if a == node]
        for path in (bfs(problem), bidirectional_bfs(problem)):
            if goal not in distance:
                assert path is None
            else:
                assert (path[0], path[-1], len(path) - 1) == (0, goal, distance[goal])
                assert set(pairwise(path)) <= edges
    result = census(problem)
    assert (result.states, result.depth) == (len(distance), max(distance.values()))


@pytest.mark.parametrize("width", [2, 3])
def test_parity_says_what_search_finds(width):
    goal = (3, 0, 1, 5, 4, 2)
    reached, layer = {goal}, {goal}
    moves = Sliding(goal, width).neighbours
    while layer := {after for board in layer for after in moves(board)} - reached:
        reached |= layer
    assert {b for b in permutations(range(6)) if Sliding(b, width, goal).is_solvable()} == reached


@pytest.mark.parametrize(
    "make",
    [
        lambda: Sliding((1, 2, 0), 3),
        lambda: Sliding((1, 1, 2, 0), 2),
        lambda: Sliding((1, 2, 3, 0), 2, (1, 0)),
        lambda: Hexagram("1110222"),
        lambda: Knight("a1", "i9"),
    ],
)
def test_problems_refuse_bad_states(make):
    with pytest.raises(ValueError):
        make()
