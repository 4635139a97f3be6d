"""Compare each fast solver with the generic search."""

import random
from itertools import permutations

import pytest

from bfs_lab.solver import Hexagram, Sliding, SlidingSolver, bidirectional_bfs, census
from bfs_lab.solver.star_layers import StarSearch, space_size, star_path
from bfs_lab.solver.tiles import plans
from bfs_lab.solver.tiles.ida import PatternSearch
from bfs_lab.solver.tiles.patterns import build_table

from .referee import replay_hexagram, replay_sliding, scramble


def walked(goal, width, moves, generator):
    path = [goal]
    for _ in range(moves):
        path.append(
            generator.choice(
                [b for b in Sliding(goal, width).neighbours(path[-1]) if b not in path[-2:]]
            )
        )
    return path[-1]


def agree(solver, start, width, goal=None):
    problem = Sliding(start, width, goal)
    assert (
        replay_sliding(solver.solve(problem), start, width, goal)
        == len(bidirectional_bfs(problem)) - 1
    )


@pytest.mark.parametrize("width", [2, 3])
def test_every_board_of_six_cells(width):
    solver = SlidingSolver()
    for board in permutations(range(6)):
        if Sliding(board, width).is_solvable():
            agree(solver, board, width)


@pytest.mark.parametrize(
    ("width", "height"), [(3, 3), (5, 2), (3, 4), (4, 4), (2, 8), (5, 3), (5, 5), (8, 8)]
)
def test_seeded_goals_with_the_blank_anywhere(width, height):
    solver, generator = SlidingSolver(), random.Random(width * height)
    for _ in range(12):
        goal = tuple(generator.sample(range(width * height), width * height))
        agree(
            solver, walked(goal, width, 22 if width * height <= 16 else 12, generator), width, goal
        )


def test_the_larger_tables_and_the_longer_automaton():
    stage, generator = plans.stages(4, 4, 15)[1], random.Random(1)
    search = PatternSearch(stage.views, {p: build_table(p, print) for p in stage.patterns}, 10)
    for _ in range(12):
        board = scramble(4, 4, 24, generator)
        moves = len(bidirectional_bfs(Sliding(board, 4))) - 1
        homes = [(tile - 1) % 16 for tile in board]
        assert search.estimate(homes) <= moves
        assert search.solve_within(homes, moves - 2, print) is None
        assert len(search.solve_within(homes, moves, print)) == moves


@pytest.mark.parametrize(
    "start",
    [
        "0111111111111",
        "1111110222222",
        "2111111111110",
        "9011111111137",
        "1102111113112",
        "4321111111110",
    ],
)
def test_hexagram_census_and_paths(start):
    fast, plain = StarSearch(start).census(start), census(Hexagram(start))
    assert (fast.layers, sorted(fast.farthest)) == (plain.layers, sorted(plain.farthest))
    assert fast.states == space_size(start)
    problem = Hexagram(start, "".join(random.Random(start).sample(start, 13)))
    assert (
        replay_hexagram(star_path(problem), start, problem.goal)
        == len(bidirectional_bfs(problem)) - 1
    )


@pytest.mark.parametrize(
    ("start", "known"),
    [("1111220223333", (450_450, 33, 4)), ("1112220333444", (4_804_800, 36, 17))],
)
def test_the_articles_question(start, known):
    result = StarSearch(start).census(start)
    assert (result.states, result.depth, len(result.farthest)) == known
