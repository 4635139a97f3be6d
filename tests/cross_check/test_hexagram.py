import random
import re
from collections import Counter
from itertools import combinations

import pytest

from bfs_lab.solver import Hexagram, bidirectional_bfs, census
from bfs_lab.solver.hexagram import ADJACENT, GOAL, START
from hexagram_port import slide_star, slide_star_max

from .referee import STAR_EDGES, replay_hexagram

LAYERS = [1, 6, 12, 14, 28, 62, 107, 131, 186, 278, 401, 559, 669, 758, 878, 977, 1054, 1116]
LAYERS += [1050, 894, 715, 607, 500, 390, 268, 156, 90, 57, 27, 14, 7]
BLANK_VISITS = "6 3 7 10 6 5 9 6 2 1 5 8 9 12 10 6 2 0 3 7 11 10 6 2 5 9 6 7 4 3 6"


def boards_in(output):
    return ["".join(block.split()) for block in re.findall(r"(?:^ .*\n){5}", output, re.MULTILINE)]


def test_geometry_gives_the_tables_of_both_ports():
    for port in (slide_star, slide_star_max):
        assert [[*row][: [*row].index(-1)] for row in port.adjacent] == ADJACENT
    assert {frozenset((a, b)) for a in range(13) for b in ADJACENT[a]} == STAR_EDGES


def test_the_30_move_path(command):
    path = boards_in(command("hexagram_port").out)
    assert " ".join(str(board.index("0")) for board in path) == BLANK_VISITS
    assert replay_hexagram(path, START, GOAL) == 30
    assert replay_hexagram(bidirectional_bfs(Hexagram()), START, GOAL) == 30


def test_layers_and_farthest_boards(command):
    farthest = boards_in(command("hexagram_port", "max").out)
    moves = Counter(list(slide_star_max.move)[:12012])
    result = census(Hexagram())
    assert [moves[depth] for depth in range(31)] == result.layers == LAYERS
    assert sorted(farthest) == sorted(result.farthest)
    assert len(farthest) == 7


@pytest.mark.parametrize("seed", range(12))
def test_seeded_pairs(command, seed):
    generator = random.Random(seed)
    start, goal = ("".join(generator.sample(START, 13)) for _ in range(2))
    path = boards_in(command("hexagram_port", "--start", start, "--goal", goal).out)
    shortest = bidirectional_bfs(Hexagram(start, goal))
    assert replay_hexagram(path, start, goal) == replay_hexagram(shortest, start, goal)


@pytest.mark.parametrize("goal", list(Hexagram().neighbours(START)))
def test_a_goal_one_move_away_prints_two_boards(command, goal):
    assert boards_in(command("hexagram_port", "--goal", goal).out) == [START, goal]


def test_max_with_the_blank_on_a_point(command):
    farthest = boards_in(command("hexagram_port", "max", "--start", "0111111222222").out)
    assert sorted(farthest) == sorted(census(Hexagram("0111111222222")).farthest)


@pytest.mark.parametrize("port", [slide_star, slide_star_max])
def test_hash_value_is_a_bijection(port):
    port.init()
    values = []
    for black in combinations(range(12), 6):
        pieces = [1 if place in black else 2 for place in range(12)]
        values += [port.hash_value([*pieces[:blank], 0, *pieces[blank:]]) for blank in range(13)]
    assert sorted(values) == list(range(12012))
