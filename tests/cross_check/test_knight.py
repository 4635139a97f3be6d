from collections import Counter
from itertools import product

from bfs_lab.solver import Knight, bfs
from knight_checkio import checkio
from knight_checkio.route import find_route

from .referee import replay_knight

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]


def test_all_4096_pairs():
    lengths = Counter()
    for start, goal in product(SQUARES, repeat=2):
        moves = checkio(f"{start}-{goal}")
        assert replay_knight(find_route(start, goal), start, goal) == moves
        assert replay_knight(bfs(Knight(start, goal)), start, goal) == moves
        lengths[moves] += 1
    assert [lengths[moves] for moves in range(7)] == [64, 336, 1080, 1536, 900, 176, 4]
