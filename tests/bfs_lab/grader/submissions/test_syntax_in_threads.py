"""Some releases of Python 3.11 and 3.12 fail to parse if a finalizer lets another thread parse."""

import time
from concurrent.futures import ThreadPoolExecutor

from bfs_lab.grader.submissions.syntax import parse


class Garbage:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        time.sleep(0.001)  # Another thread now runs, as when a sandbox's object is freed.


def statements_in(depth):
    if depth % 5:
        return statements_in(depth - 1)
    Garbage()
    return len(parse("x = [[1, 2], [3, 4]]\n" * 200).body)


def test_many_students_are_parsed_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert {*pool.map(statements_in, range(40))} == {200}
