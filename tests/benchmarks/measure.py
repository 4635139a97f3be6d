"""What the benchmarks share: a stopwatch, a yardstick, and a way to report against a target."""

import gc
import json
import subprocess
import sys
import time
from collections import deque
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
missed = []


def best_time(work, repeats=3):
    """The shortest of several runs, in seconds, and the last run's result."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def processor_seconds():
    """What this process and its children have used. A child counts only once it has ended."""
    import resource

    from bfs_lab.grader.sandbox.workers import close_idle_workers

    gc.collect()  # A Spare gives its worker back when it is freed.
    close_idle_workers()
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure_command(*arguments, env=None):
    """Seconds, peak megabytes and stdout of `python ARGUMENTS` (Linux)."""
    # A fresh parent, because the kernel keeps one peak for all of a process's children.
    watcher = (
        "import json, resource, subprocess, sys, time\n"
        "began = time.perf_counter()\n"
        "done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, encoding='utf-8')\n"
        "seconds = time.perf_counter() - began\n"
        "peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024\n"
        "print(json.dumps([seconds, peak, done.stdout]))"
    )
    command = [sys.executable, "-c", watcher, sys.executable, *map(str, arguments)]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=env))


def plain_bfs():
    """The yardstick: a tuple-and-set search of all 181,440 boards that a 3×3 start reaches."""
    start = (1, 2, 3, 4, 5, 6, 8, 7, 0)
    seen, queue = {start}, deque([start])
    while queue:
        board = queue.popleft()
        blank = board.index(0)
        row, column = divmod(blank, 3)
        for down, across in ((1, 0), (0, -1), (-1, 0), (0, 1)):
            if 0 <= row + down < 3 and 0 <= column + across < 3:
                cell = blank + 3 * down + across
                cells = list(board)
                cells[blank], cells[cell] = cells[cell], 0
                child = tuple(cells)
                if child not in seen:
                    seen.add(child)
                    queue.append(child)
    return len(seen)


def plain_bfs_seconds():
    seconds, boards = best_time(plain_bfs, 1)
    assert boards == 181_440
    return seconds


def against_plain_bfs(rounds, *arguments):
    """A command's median run, and the plain BFS's median time just before and after each run.

    Best times would not do: on a shared machine a short run can find a quiet spell, a long one never.
    """
    plain, runs = [], []
    for _ in range(rounds):
        plain += plain_bfs_seconds(), plain_bfs_seconds()
        runs.append(measure_command(*arguments))
        plain += plain_bfs_seconds(), plain_bfs_seconds()
    print(f"plain BFS of the 3x3 space: {median(plain):.2f} s")
    return sorted(runs)[rounds // 2], median(plain)


def report(what, value, *, at_most=None, at_least=None):
    met = value <= at_most if at_least is None else value >= at_least
    target = f"at most {at_most}" if at_least is None else f"at least {at_least}"
    print(f"{what}: {value:,.2f} (target: {target}) {'ok' if met else 'MISSED'}", flush=True)
    if not met:
        missed.append(what)


def finish():
    sys.exit(1 if missed else 0)
