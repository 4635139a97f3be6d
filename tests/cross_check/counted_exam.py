"""Run Figure 7 and count from outside. As a script, it prints the counts for one board as JSON."""

import contextlib
import io
import json
import re
import sys

import exam_ap_r7 as exam
from exam_ap_r7.runner import fixed_start, solve_with


def run_counted(text):
    start = exam.read_board(text)
    counts = {"polls": 0, "children": 0, "listed": 0}

    class Queue(exam.Queue):
        def poll(self):
            counts["polls"] += 1
            return super().poll()

    class List(exam.List):
        def add(self, b):
            counts["listed"] += 1
            super().add(b)

    def check_goal(b, g):
        counts["children"] += 1
        return exam.checkGoal(b, g)

    with contextlib.redirect_stdout(io.StringIO()) as output:
        solve_with(
            len(start), createStart=fixed_start(start), Queue=Queue, List=List, checkGoal=check_goal
        )
    printed = output.getvalue()
    grids = re.findall(r"(?:^ .*\n)+", printed, re.MULTILINE)
    tiles = re.search("動かした駒: (.*)", printed)
    return {
        **counts,
        "tiles": tiles and tiles[1],
        "path": [[int(cell.replace("_", "0")) for cell in grid.split()] for grid in grids],
        "last_line": printed.splitlines()[-1],
    }


if __name__ == "__main__":
    print(json.dumps(run_counted(sys.argv[1])))
