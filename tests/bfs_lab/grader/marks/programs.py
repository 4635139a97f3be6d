"""Small programs that the tests of this folder change in one way each."""

import json

KNIGHT = """\
from collections import deque

MOVES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def checkio(move):
    a, b = move.split("-")
    start = (ord(a[0]) - ord("a"), int(a[1]) - 1)
    goal = (ord(b[0]) - ord("a"), int(b[1]) - 1)
    queue = deque([(start, 0)])
    seen = {start}
    while queue:
        (x, y), d = queue.popleft()
        if (x, y) == goal:
            return d
        for dx, dy in MOVES:
            nx, ny = x + dx, y + dy
            if 0 <= nx < 8 and 0 <= ny < 8 and (nx, ny) not in seen:
                seen.add((nx, ny))
                queue.append(((nx, ny), d + 1))


if __name__ == "__main__":
    print(checkio("b1-d5"))
"""
TOTAL = "def total(numbers):\n    return sum(numbers)\n"
TOTAL_CASES = "total([1, 2])\ntotal([3])\ntotal([4, 5, 6])\n"


def changed(source, *old_and_new):
    for old, new in zip(old_and_new[::2], old_and_new[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def python_task(parent, solution=TOTAL, cases=TOTAL_CASES):
    folder = parent / "task"
    folder.mkdir()
    (folder / "solution.py").write_text(solution, "utf-8")
    (folder / "cases.txt").write_text(cases, "utf-8")
    return folder


def first_failure(row):
    return next(check["failure"] for check in row["checks"] if check["failure"])


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
