from collections import deque

import pytest

from bfs_lab.solver.sliding import adjacent_cells
from bfs_lab.solver.tiles.patterns import Pattern, build_table
from bfs_lab.solver.tiles.plans import stages
from bfs_lab.solver.tiles.solver import standard_shape


@pytest.mark.parametrize(
    "pattern", [Pattern(3, 2, 5, (0, 1, 2, 3, 4)), Pattern(3, 3, 4, (0, 5, 8))]
)
def test_a_table_equals_a_plain_search(pattern):
    adjacent, cells = adjacent_cells(pattern.width, pattern.height), pattern.width * pattern.height
    expected, seen, queue = {}, set(), deque([(pattern.homes, pattern.blank, 0)])
    while queue:
        places, blank, moves = queue.popleft()
        if (places, blank) not in seen:
            seen.add((places, blank))
            expected.setdefault(sum(cell * cells**n for n, cell in enumerate(places)), moves)
            for cell in adjacent[blank]:
                if cell in places:
                    queue.append(
                        (tuple(blank if c == cell else c for c in places), cell, moves + 1)
                    )
                else:
                    queue.appendleft((places, cell, moves))
    assert build_table(pattern, print) == bytes(expected.get(n, 0) for n in range(pattern.size))


@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 3), (4, 4), (2, 8), (3, 5), (5, 5)])
def test_every_view_splits_the_tiles_into_patterns_of_at_most_six(width, height):
    for blank in range(width * height):
        shape, turned = standard_shape(width, height, blank)
        assert sorted(turned) == list(range(width * height))
        for view in (view for stage in stages(*shape) for view in stage.views):
            assert sorted([shape[2], *(h for p in view.patterns for h in p.homes)]) == sorted(
                turned
            )
            assert max(len(pattern.homes) for pattern in view.patterns) <= 6
