"""Time the interpreter and `translate` against ipa-pseudocode, and Figure 7 against Python.

BFS_LAB_SOURCES=... python -m tests.benchmarks.interpreter
"""

import os
import time
from pathlib import Path
from statistics import median

from ipa_pseudocode import parse, translate
from ipa_pseudocode.runtime.executor import Executor

from bfs_lab import api
from bfs_lab.pseudocode.interpreter import Interpreter

from .measure import finish, measure_command, report

PROGRAMS = {
    "nested sums": """
○整数型: work(整数型: n)
  整数型: i, j
  整数型: total ← 0
  for (i を 1 から n まで 1 ずつ増やす)
    for (j を 1 から n まで 1 ずつ増やす)
      total ← total ＋ i × j mod 7
    endfor
  endfor
  return total
""",
    "bubble sort": """
○整数型: work(整数型: n)
  整数型: i, j, spare
  整数型の配列: data ← {}
  for (i を 1 から n まで 1 ずつ増やす)
    dataの末尾 に (i × 7919) mod 1009 を追加する
  endfor
  for (i を 1 から n － 1 まで 1 ずつ増やす)
    for (j を 1 から n － i まで 1 ずつ増やす)
      if (data[j] ＞ data[j ＋ 1])
        spare ← data[j]
        data[j] ← data[j ＋ 1]
        data[j ＋ 1] ← spare
      endif
    endfor
  endfor
  return data[10]
""",
    "Euclid by subtraction": """
○整数型: work(整数型: n)
  整数型: i, x, y
  整数型: total ← 0
  for (i を 1 から n × 5 まで 1 ずつ増やす)
    x ← i
    y ← n
    while (x ≠ y)
      if (x ＞ y)
        x ← x － y
      else
        y ← y － x
      endif
    endwhile
    total ← total ＋ x
  endfor
  return total
""",
}

REALS = """
○実数型: work(整数型: n)
  整数型: i
  実数型: total ← 0
  for (i を 1 から n × 100 まで 1 ずつ増やす)
    total ← total ＋ 0.25 × i
  endfor
  return total
"""


def run_peer(text):
    executor = Executor(max_steps=10**9)  # its call_function() stops at 100,000
    executor.execute(parse(text))
    return executor.call_function("work", 300)


def race(theirs, ours, rounds):
    """Return the median times and ratio. The two take turns, so other load affects both equally."""
    times = {theirs: [], ours: []}
    for _ in range(rounds):
        results = []
        for work in times:
            began = time.process_time()
            results.append(work())
            times[work].append(time.process_time() - began)
        assert results[0] == results[1] is not None
    ratios = [a / b for a, b in zip(*times.values(), strict=True)]
    return median(times[theirs]), median(times[ours]), median(ratios)


def against_the_peer(name, text):
    theirs, ours, ratio = race(
        lambda: run_peer(text), lambda: Interpreter().run(text, "work(300)").value, 5
    )
    report(f"{name} ({ours:.2f} s against {theirs:.2f} s), times faster", ratio, at_least=3)


def loaded(python):
    names = {}
    exec(python, names)
    return lambda: names["work"](300)


def against_the_peers_python(name, text, floats=False):
    python = api.translate(text, floats=floats).text.en
    theirs, ours, ratio = race(loaded(translate(text)), loaded(python), 60)
    times = f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms"
    # If both write the same Python, their times differ only by noise.
    report(f"{name}, translated ({times}), times faster", ratio, at_least=0.97)


def against_the_translation(figure):
    start = ["--start", "867/254/391"]
    python, _, expected = min(measure_command("-m", "exam_ap_r7", *start) for _ in range(2))
    command = ["-m", "bfs_lab", "run", figure, "--exam", *start, "--call", "solveNPuzzle(3)"]
    ours, _, output = min(measure_command(*command) for _ in range(2))
    assert output == expected
    report(
        f"Figure 7 ({ours:.1f} s against {python:.1f} s), times as long", ours / python, at_most=4
    )


if __name__ == "__main__":
    for name, text in PROGRAMS.items():
        against_the_peer(name, text)
        against_the_peers_python(name, text)
    against_the_peers_python("reals as floats", REALS, floats=True)
    *_, ratio = race(loaded(translate(REALS)), loaded(api.translate(REALS).text.en), 20)
    print(f"reals rounded as on paper, translated, times faster: {ratio:.2f}")
    against_the_translation(Path(os.environ["BFS_LAB_SOURCES"], "figure7.txt").resolve())
    finish()
