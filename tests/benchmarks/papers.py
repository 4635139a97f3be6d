"""Count the published programs that we and ipa-pseudocode can run, and time our parser.

BFS_LAB_SOURCES=... python -m tests.benchmarks.papers
"""

import contextlib
import io
import os
import tempfile
from pathlib import Path
from time import process_time
from timeit import repeat

from ipa_pseudocode import parse
from ipa_pseudocode.runtime.executor import Executor

from bfs_lab.cli.main import main
from bfs_lab.pseudocode.interpreter import Interpreter

from ..bfs_lab.pseudocode.papers import programs
from .measure import finish, report

TEXTS = {
    "one procedure after another": lambda n: "".join(
        f"○整数型: 計算{k}(整数型の配列: 列{k})\n  if (列{k}の要素数 が 2 以上)\n"
        f"    列{k}の末尾に 1 を追加する\n  endif\n  return 列{k}[1]\n\n"
        for k in range(n)
    ),
    "statements": lambda n: "整数型: x ← 0\n" + "x の値を 1 増加させる\n" * (5 * n),
    "one long array": lambda n: "x ← {" + "12, " * (20 * n) + "1}",
}


def prints_expected_result(entry):
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()):
        status = main(["run", str(entry["path"]), *entry["options"], "--lang", "en"])
    return status == 0 and entry["prints"] in printed.getvalue().replace(".0", "")


def peer_runs(entry):
    """Check that ipa-pseudocode finishes, with any result. It takes a call but no options."""
    options = entry["arguments"]
    call = options[options.index("--call") + 1] if "--call" in options else "0"
    executor = Executor()
    try:
        executor.execute(parse(entry["path"].read_text("utf-8")))
        executor.execute(parse(f"result ← {call}"))
    except Exception:
        return False
    return True


def reading_time(text):
    return min(repeat(lambda: Interpreter().read(text), timer=process_time, number=1, repeat=3))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        entries = list(programs(Path(os.environ["BFS_LAB_SOURCES"]), Path(scratch)))
        for name, has_needs in (("as pasted", False), ("with a --with file", True)):
            group = [entry for entry in entries if ("needs" in entry) == has_needs]
            what = f"right {name} (the peer runs {sum(map(peer_runs, group))})"
            report(what, sum(map(prints_expected_result, group)), at_least=len(group))
    for name, text in TEXTS.items():
        ratio = reading_time(text(800)) / reading_time(text(100))
        report(f"reading {name}, 8 times as long", ratio, at_most=12)
    finish()
