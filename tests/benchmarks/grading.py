"""The grader's overhead and scaling: python -m tests.benchmarks.grading (about 8 minutes)"""

import os
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations, product
from pathlib import Path
from random import Random
from statistics import median

from knight_checkio import checkio

from ..bfs_lab.grader.submissions.test_layouts import ONE_FILE, WITH_HELPERS, generated
from ..bfs_lab.grader.uploading import reading, zipped
from .measure import ROOT, best_time, finish, measure_command, report

MOVES = [*map("-".join, permutations(map("".join, product("abcdefgh", "12345678")), 2))]


def run_cases(_):
    return sum(map(checkio, MOVES))


def bare(count):
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(run_cases, range(count)))


def graded(count):
    with tempfile.TemporaryDirectory() as name:
        for number in range(count):
            shutil.copy(ROOT / "knight_checkio/solution.py", Path(name, f"s{number}.py"))
        seconds, megabytes, output = measure_command(
            "-m", "bfs_lab", "grade", "knight", name, "--lang", "en"
        )
    assert output.endswith(f"{count} of {count} passed\n")
    print(f"{count} submissions: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)
    return seconds, megabytes


def read(pattern, count):
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "all.zip")
        path.write_bytes(zipped(generated(Random(0), pattern, count)[0]))

        def students():
            with reading(path) as download:
                return len(download.students)

        seconds, found = best_time(students)
    assert found == count
    return seconds


if __name__ == "__main__":
    for pattern in [*WITH_HELPERS[::4], ONE_FILE[1]]:
        report(
            f"reading 10 times as many of {pattern}",
            read(pattern, 2000) / read(pattern, 200),
            at_most=15,
        )
    # Alternate the two, so that a slow period of the machine affects both.
    rounds = [(best_time(lambda: bare(100), 1)[0], graded(100)) for _ in range(5)]
    print("each round's ratio:", *(f"{ours[0] / theirs:.2f}" for theirs, ours in rounds))
    bare_seconds, (seconds, megabytes) = (median(column) for column in zip(*rounds, strict=True))
    report(
        f"100 submissions, times the bare {bare_seconds:.1f} s", seconds / bare_seconds, at_most=1.3
    )
    more_seconds, more_megabytes = graded(1000)
    report("1,000 submissions, times as long", more_seconds / seconds, at_most=11)
    report("1,000 submissions, times the memory", more_megabytes / megabytes, at_most=1.25)
    finish()
