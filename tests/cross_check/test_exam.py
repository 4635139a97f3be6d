import json
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from bfs_lab.solver import Sliding, bidirectional_bfs

from ..processes import python
from .counted_exam import run_counted
from .referee import replay_sliding, scramble

ROOT_TILES = "3 2 5 3 1 4 3 6 7 3 6 5 2 1 4 6 5 7 8 2 1 4 7 8 2 1 4 7 8 5 6"


def agree(board, width, run=None):
    run = run or run_counted(" ".join(map(str, board)))
    problem = Sliding(board, width)
    if not problem.is_solvable():
        assert "移動方法がありません" in run["last_line"]
        return None
    moves = replay_sliding(bidirectional_bfs(problem), board, width)
    assert replay_sliding(run["path"], board, width) == moves
    assert run["last_line"] == f"移動回数: {moves}"
    return moves


def counts(run):
    return run["polls"], run["children"], run["listed"], run["tiles"]


def test_all_23_two_by_two_starts():
    moves = [agree(board, 2) for board in permutations(range(4)) if board != (1, 2, 3, 0)]
    assert (len(moves), moves.count(None)) == (23, 12)


def test_seeded_three_by_three_boards_at_many_depths():
    generator = random.Random(7)
    depths = {agree(scramble(3, 3, moves, generator), 3) for moves in range(1, 18)}
    assert len(depths) >= 14


@pytest.mark.parametrize("size", [4, 5])
def test_shallow_larger_boards(size):
    generator = random.Random(size)
    for moves in range(1, 13 - size):
        assert agree(scramble(size, size, moves, generator), size) <= moves


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("413/726/598", (62, 167, 104, "5 7 4 1 2 5 8")),
        ("43/21", (10, 20, 11, "2 1 3 2 1 3")),
        ("21/34", (12, 24, 12, None)),
        ("123/456/789", (2, 5, 5, "8 8")),
    ],
)
def test_known_counts(start, expected):
    assert counts(run_counted(start)) == expected


@pytest.mark.slow
def test_the_two_whole_space_searches():
    def run(start):  # in a process of its own, where coverage does not slow it
        return json.loads(python("-m", "tests.cross_check.counted_exam", start).stdout)

    with ThreadPoolExecutor() as pool:
        root, unsolvable = pool.map(run, ["867/254/391", "123/456/879"])
    assert counts(root) == (181_422, 483_786, 181_439, ROOT_TILES)
    assert counts(unsolvable) == (181_440, 483_840, 181_440, None)
    assert agree((8, 6, 7, 2, 5, 4, 3, 0, 1), 3, root) == 31
    assert agree((1, 2, 3, 4, 5, 6, 8, 7, 0), 3, unsolvable) is None
