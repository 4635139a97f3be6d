"""Compare the grader with commit 8f43c09, which had no sandbox: python -m tests.benchmarks.grading

It takes about five minutes, and needs git and the project's history. Times are processor time,
including that of child processes. The two versions take turns, and each keeps its best time.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..bfs_lab.grader.submissions.test_layouts import ONE_FILE, WITH_HELPERS, generated
from ..bfs_lab.grader.uploading import reading, zipped
from .measure import ROOT, best_time, finish, report

BASELINE = "8f43c09"
TURNS = 3
SMALL = "def total(xs):\n    {0} = 0\n    for x in xs:\n        {0} += x\n    return {0}\n"
SAMPLES = ROOT / "tests/bfs_lab/grader/samples/translations"
BUILT_IN = [  # a task, a passing program, and how many copies of it make a class
    ("knight", ROOT / "knight_checkio/solution.py", 20),
    ("knight", ROOT / "tests/bfs_lab/grader/styles/knight_layers.py", 20),
    ("knight", ROOT / "tests/bfs_lab/grader/styles/knight_table.py", 20),
    ("exam", SAMPLES / "exam/e01_literal_1based.py", 20),
    ("hexagram", SAMPLES / "hexagram/h01_literal.py", 10),
    ("hexagram-max", SAMPLES / "hexagram-max/m01_literal.py", 10),
]


class Usage(NamedTuple):
    processor_seconds: float
    real_seconds: float
    megabytes: float  # the peak of the largest process


def check_out_baseline(folder):
    archive = folder / "baseline.zip"
    subprocess.run(["git", "archive", "--output", archive, BASELINE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder / "baseline")
    return folder / "baseline"


def graded(project, task, sources, **variables):
    """Grade a class with two jobs, by the real command of the given checkout. All must pass."""
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources):
            Path(folder, f"s{number}.py").write_text(source, "utf-8")
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "bfs_lab", "grade", task, folder, "--jobs=2", "--lang=en"],
            cwd=project,
            env={**os.environ, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as command:
            output = command.stdout.read()
            used = os.wait4(command.pid, 0)[2]
        real_seconds = time.perf_counter() - began
    assert f"{len(sources)} of {len(sources)} passed" in output, output[-2000:]
    return Usage(used.ru_utime + used.ru_stime, real_seconds, used.ru_maxrss / 1024)


def compared(baseline, name, task, sources):
    """Return our time divided by the baseline's, and what we used."""
    turns = [[graded(project, task, sources) for project in (baseline, ROOT)] for _ in range(TURNS)]
    theirs, ours = map(min, zip(*turns, strict=True))
    print(
        f"{name}, {len(sources):,} submissions: {ours.processor_seconds:.1f} s and "
        f"{ours.megabytes:.0f} MB, against {theirs.processor_seconds:.1f} s "
        f"(in real time, {ours.real_seconds:.1f} s against {theirs.real_seconds:.1f} s)"
    )
    return ours.processor_seconds / theirs.processor_seconds, ours


def compare_with_baseline(folder):
    # An installed copy does not compile its own source again for each command.
    os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(folder / "bytecode"))
    baseline, task = check_out_baseline(folder), folder / "task"
    task.mkdir()
    (task / "solution.py").write_text(SMALL.format("result"))
    (task / "cases.txt").write_text("".join(f"total({[*range(size)]})\n" for size in range(10)))
    small = [SMALL.format(f"sum{number}") for number in range(1000)]
    for project in baseline, ROOT:
        graded(project, task, small[:2])  # fill the caches
    ratio, thousand = compared(baseline, "a Python task", task, small)
    report("  times as fast", 1 / ratio, at_least=2)
    hundred = graded(ROOT, task, small[:100])
    report("  times the memory of 100", thousand.megabytes / hundred.megabytes, at_most=1.25)
    peaks = [thousand.megabytes]
    for name, path, count in BUILT_IN:
        sources = [path.read_text("utf-8")] * count
        ratio, ours = compared(baseline, f"{name} ({path.name})", name, sources)
        report("  times as long", ratio, at_most=2.5)
        peaks.append(ours.megabytes)
    # Passing work needs the grader and one worker for each job. No process is above the peak.
    report("memory with two jobs, at most, MB", 3 * max(peaks), at_most=1000)
    first = graded(ROOT, task, small[:2], BFS_LAB_SANDBOX_CACHE=str(folder / "empty cache"))
    print(f"the first use, which builds the sandbox: {first.real_seconds:.0f} s of real time")
    report("  processor time, s", first.processor_seconds, at_most=60)
    report("  peak memory, MB", first.megabytes, at_most=1000)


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
    with tempfile.TemporaryDirectory() as scratch:
        compare_with_baseline(Path(scratch))
    for pattern in [*WITH_HELPERS[::4], ONE_FILE[1]]:
        report(
            f"reading 10 times as many of {pattern}",
            read(pattern, 2000) / read(pattern, 200),
            at_most=15,
        )
    finish()
