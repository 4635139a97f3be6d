"""Each command against the release: python -m tests.benchmarks.release [COMMIT] (about 5 minutes)"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from ..bfs_lab.grader.translations import sample
from .measure import ROOT, finish, report
from .study import EQUIVALENT

LOOPS = "s ← 0\nfor (i を 1 から 700 まで 1 ずつ増やす)\nfor (j を 1 から 700 まで 1 ずつ増やす)\ns ← s ＋ i × j\nendfor\nendfor"
PASSING = {
    "knight": ROOT / "knight_checkio/solution.py",
    "exam": sample("e01"),
    "hexagram": sample("h01"),
}
COMMANDS = [
    "--version",
    "check b=poll()",
    ["check", *EQUIVALENT],
    "quiz",
    "tree",
    "trace exam",
    "trace exam --steps 5000 --html {}/t.html",
    "run {}/short.txt",
    "run {}/loops.txt",
    "solve knight b1-d5",
    "solve sliding 867/254/391",
    "solve hexagram",
    "census sliding 3x3",
    "tables",
    "starter exam",
    "grade knight {}/knight",
    "grade exam {}/exam",
    "grade hexagram {}/hexagram",
]


def seconds(checkout, arguments, folder):
    # As for a user, the first run leaves compiled modules for the later ones.
    variables = os.environ | {"BFS_LAB_CACHE": folder, "PYTHONPYCACHEPREFIX": f"{folder}/compiled"}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "bfs_lab", *arguments],
        cwd=checkout,
        env=variables,
        input=b"",
        capture_output=True,
    )
    assert done.returncode in (0, 1) and done.stdout, done.stderr
    return time.perf_counter() - began


def compare(release, command, folder):
    """The median ratio of runs taken in turns, for about ten seconds."""
    arguments = command.replace("{}", folder).split() if isinstance(command, str) else command
    pairs = []
    while len(pairs) < 6 or sum(map(sum, pairs)) < 10:
        pairs.append([seconds(checkout, arguments, folder) for checkout in (release, ROOT)])
    name = " ".join(arguments).replace(folder + "/", "")[:40]
    before = median(old for old, _ in pairs)
    report(
        f"{name}, times its {before:.2f} s",
        median(new / old for old, new in pairs[1:]),
        at_most=1.3 if arguments[0] == "grade" else 1.1,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = ["git", "archive", "-o", folder / "release.tar", *(sys.argv[1:] or ["7c20ff1"])]
        subprocess.run(archive, cwd=ROOT, check=True)
        shutil.unpack_archive(folder / "release.tar", folder / "release")
        (folder / "short.txt").write_text("1 を出力", "utf-8")
        (folder / "loops.txt").write_text(LOOPS, "utf-8")
        for task, path in PASSING.items():
            (folder / task).mkdir()
            for number in range(4):
                shutil.copy(path, folder / task / f"s{number}.py")
        for command in COMMANDS:
            compare(folder / "release", command, name)
    finish()
