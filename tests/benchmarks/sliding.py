"""The sliding solver against its peers: python -m tests.benchmarks.sliding KORF100

Each line of KORF100 is a number, 16 cells and the optimal length. slidingpuzzle 0.1.5 must be
installed; it pins a numpy with no wheel for Python 3.12, so the dev extra leaves it out.
"""

import json
import os
import random
import sys
import tempfile
from itertools import permutations
from pathlib import Path

import networkx
import slidingpuzzle

from bfs_lab.solver import Sliding, SlidingSolver

from ..cross_check.referee import replay_sliding
from .measure import against_plain_bfs, best_time, finish, measure_command, report

SOLVE = ["-m", "bfs_lab", "solve", "sliding", "--json"]


def read_korf(path):
    """Korf's goal has the blank first. Rotate the board by 180° and renumber it to get our goal."""
    rows = [[*map(int, line.split())] for line in Path(path).read_text().splitlines()]
    return {row[0]: (tuple(-tile % 16 for tile in reversed(row[1:17])), row[17]) for row in rows}


def first_boards(korf, folder):
    times = []
    for number in range(10, 101, 10):
        board, moves = korf[number]
        empty = {**os.environ, "BFS_LAB_CACHE": str(folder / f"empty{number}")}
        seconds, _, output = measure_command(*SOLVE, *board, env=empty)
        assert json.loads(output)["moves"] == moves
        times.append(seconds)
    print(
        "every tenth board with an empty cache, s:",
        *(f"{seconds:.1f}" for seconds in sorted(times)),
    )


def build():
    seconds, megabytes, _ = measure_command("-m", "bfs_lab", "tables", "build")
    report("building the 4x4 tables, s", seconds, at_most=30)
    report("building the 4x4 tables, MB", megabytes, at_most=600)


def all_of_korf(korf, folder):
    batch = folder / "boards.txt"
    batch.write_text("".join(" ".join(map(str, board)) + "\n" for board, _ in korf.values()))
    (seconds, _, output), plain = against_plain_bfs(3, *SOLVE, "--batch", batch)
    for line, (board, moves) in zip(output.splitlines(), korf.values(), strict=True):
        assert replay_sliding(json.loads(line)["path"], board, 4) == moves
    report(
        f"all {len(korf)} boards ({seconds:.1f} s), times the plain BFS",
        seconds / plain,
        at_most=50,
    )


def easy_korf(korf):
    solver = SlidingSolver()
    solver.solve(Sliding(korf[1][0], 4))  # a hard board, which loads the tables
    for number in (12, 55, 79):
        board, moves = korf[number]
        theirs, found = best_time(
            lambda b=board: slidingpuzzle.search(slidingpuzzle.from_iter(4, 4, b)), 1
        )
        ours, path = best_time(lambda b=board: solver.solve(Sliding(b, 4)))
        assert len(found.solution) == replay_sliding(path, board, 4) == moves
        what = f"board {number} ({ours * 1000:.1f} ms against {theirs:.1f} s), times faster"
        report(what, theirs / ours, at_least=1000)


def three_by_three():
    generator, rules = random.Random(0), Sliding((*range(1, 9), 0), 3)
    boards = generator.sample(
        [b for b in permutations(range(9)) if Sliding(b, 3).is_solvable()], 100
    )

    def with_networkx():
        graph, waiting = networkx.Graph(), [rules.goal]
        for board in waiting:
            for after in rules.neighbours(board):
                if after not in graph:
                    waiting.append(after)
                graph.add_edge(board, after)
        lengths = networkx.single_source_shortest_path_length(graph, rules.goal)
        return [lengths[board] for board in boards]

    def with_ours():
        solver = SlidingSolver()
        return [solver.solve(Sliding(board, 3)) for board in boards]

    (theirs, lengths), (ours, paths) = best_time(with_networkx), best_time(with_ours)
    assert [replay_sliding(p, b, 3) for p, b in zip(paths, boards, strict=True)] == lengths
    report(
        f"100 3x3 boards ({ours:.3f} s against {theirs:.1f} s), times faster",
        theirs / ours,
        at_least=10,
    )


if __name__ == "__main__":
    korf = read_korf(sys.argv[1])
    with tempfile.TemporaryDirectory() as name:
        os.environ["BFS_LAB_CACHE"] = str(Path(name, "cache"))
        first_boards(korf, Path(name))
        build()
        all_of_korf(korf, Path(name))
        easy_korf(korf)
    three_by_three()
    finish()
