"""The hexagram's census and diameters: BFS_LAB_SOURCES=... python -m tests.benchmarks.hexagram"""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from bfs_lab.solver.hexagram import START
from bfs_lab.solver.star_layers import StarSearch

from .measure import best_time, finish, measure_command, report


def two_kinds(folder):
    source = Path(os.environ["BFS_LAB_SOURCES"], "slide_star_max.c")
    subprocess.run(["cc", "-O2", "-o", folder / "max", source], check=True)
    outputs = [subprocess.check_output([folder / "max"]).decode() for _ in range(50)]
    theirs = (
        min(int(re.search("時間 ([0-9]+)", output)[1]) for output in outputs) / 1e6
    )  # search() alone
    ours, result = best_time(lambda: StarSearch(START).census(START), 50)
    assert f"最長手数 {result.depth} 手、総数 {len(result.farthest)} 個" in outputs[0]
    report(
        f"2 kinds ({ours * 1000:.2f} ms against {theirs * 1000:.2f} ms), times faster",
        theirs / ours,
        at_least=1,
    )


def four_kinds():
    seconds, megabytes, output = measure_command(
        "-m", "bfs_lab", "census", "hexagram", "--start", "1112220333444", "--json"
    )
    data = json.loads(output)
    assert (data["states"], data["depth"], len(data["farthest"])) == (4_804_800, 36, 17)
    report("4 kinds, s", seconds, at_most=10)
    report("4 kinds, MB", megabytes, at_most=1000)


def diameters():
    for start, diameter, most in (
        ("1111110222222", 31, 1),
        ("1111220223333", 37, 7),
        ("1112220333444", 40, 600),
    ):
        seconds, megabytes, output = measure_command(
            "-m", "bfs_lab", "census", "hexagram", "--diameter", "--start", start, "--json"
        )
        data = json.loads(output)
        assert data["diameter"] == diameter
        what = f"diameter of {start} ({data['searches']} searches, from {data['start']})"
        report(f"{what}, s", seconds, at_most=most)
        report(f"{what}, MB", megabytes, at_most=1000)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        two_kinds(Path(name))
    four_kinds()
    diameters()
    finish()
