from collections import deque
from itertools import permutations

import pytest

from bfs_lab import api
from bfs_lab.solver import Hexagram, Sliding
from bfs_lab.solver.hexagram import ADJACENT
from bfs_lab.solver.spaces import star_symmetries


def distances(problem, start):
    found, queue = {start: 0}, deque([start])
    while queue:
        for other in problem.neighbours(here := queue.popleft()):
            if other not in found:
                found[other] = found[here] + 1
                queue.append(other)
    return found


def by_brute_force(problem):
    """A search from every state, with no symmetry and no bound."""
    return max(max(distances(problem, s).values()) for s in distances(problem, problem.start))


@pytest.mark.no_cover
@pytest.mark.parametrize(
    "board",
    [
        "0111111111111",
        "1111110111112",
        "2211111111110",
        pytest.param("0111111111123", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_small_stars_against_brute_force(board):
    problem, report = Hexagram(board), api.census("hexagram", start=board, diameter=True)
    assert report.diameter == by_brute_force(problem)
    assert distances(problem, report.start)[report.goal] == report.diameter
    assert sorted(report.start) == sorted(board)


@pytest.mark.parametrize(("height", "width"), [(2, 2), (2, 3), (3, 2)])
def test_small_rectangles_against_brute_force(height, width):
    problem = Sliding((*range(1, height * width), 0), width)
    report = api.census("sliding", f"{height}x{width}", diameter=True)
    assert report.diameter == by_brute_force(problem)
    assert distances(problem, report.start)[report.goal] == report.diameter


def test_a_rectangle_against_a_search_from_each_cell_of_the_blank():
    starts = [(*range(1, cell + 1), 0, *range(cell + 1, 8)) for cell in range(8)]
    longest = max(max(distances(Sliding(start, 4), start).values()) for start in starts)
    assert api.census("sliding", "2x4", diameter=True).diameter == longest == 36


def test_the_symmetries_are_twelve_and_keep_every_line():
    lines = {(cell, other) for cell, row in enumerate(ADJACENT) for other in row}
    symmetries = star_symmetries()
    assert len(set(map(tuple, symmetries))) == 12
    for image in symmetries:
        assert {(image[a], image[b]) for a, b in lines} == lines


def test_the_names_of_the_kinds_do_not_matter():
    boards = [f"0{a * 10}{b}{c}" for a, b, c in permutations("137")]
    reports = [api.census("hexagram", start=board, diameter=True) for board in boards]
    assert len({(report.diameter, report.classes) for report in reports}) == 1


def test_progress_counts_down_and_may_stop_the_work():
    seen = []

    def stop_half_way(progress):
        seen.append(progress.done)
        if progress.done > progress.total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.census("hexagram", diameter=True, watch=stop_half_way)
    assert seen == sorted(seen) and 260 < seen[-1] < 520
