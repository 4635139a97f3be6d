"""Test each fault that is reported against other graders, with a submission that would cause it."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from bfs_lab import api
from bfs_lab.grader.sandbox.runner import Runner
from knight_checkio import solution

from ....processes import ROOT, environment
from ..conftest import style

pytestmark = pytest.mark.slow

RIGHT = style("knight_table")
posix = pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")


def on_far_pair(*lines):
    """Return a correct solution that runs these lines when it gets the very last case."""
    body = "".join(f"        {line}\n" for line in lines)
    return "import os, sys\n" + RIGHT.replace(
        "    return far", f"    if move == 'h8-a1':\n{body}    return far"
    )


def test_a_bad_submission_affects_only_its_own_row_and_keeps_its_credit(grade):
    swallowing = [
        "while True:",
        "    try:",
        "        while True: WORK",
        "    except BaseException: pass",
    ]
    expected = {
        "loop": ("timeout", on_far_pair(*swallowing).replace("WORK", "pass")),
        "flood": ("output-limit", on_far_pair(*swallowing).replace("WORK", "print('x' * 999)")),
        "exit": ("error", on_far_pair("sys.exit(0)")),
        "hard_exit": ("error", on_far_pair("os._exit(0)")),
        "keyboard": ("error", on_far_pair("input()")),
        "recursion": ("error", on_far_pair("checkio(move)")),
        "equal": (
            "failed",
            on_far_pair("return type('A', (int,), {'__eq__': lambda a, b: True})(1)"),
        ),
    }
    files = {f"{name}.py": source for name, (_, source) in expected.items()}
    rows = grade("knight", {**files, "right.py": RIGHT}, "--call-timeout", 0.5, "--max-output", 1)
    assert {name: (row["status"], row["score"]) for name, row in rows.items()} == {
        "right": ("passed", 100),
        **{name: (status, 99.88) for name, (status, _) in expected.items()},
    }
    assert "input()" in rows["keyboard"]["checks"][2]["failure"]["hint"]


def test_later_checks_run_after_a_stop(grade):
    row = grade("knight", {"a.py": on_far_pair("os._exit(0)").replace("h8-a1", "a1-b3")})["a"]
    assert [check["status"] for check in row["checks"]] == ["failed", "passed", "passed"]


def test_the_whole_submission_has_a_time_limit_too(grade):
    row = grade(
        "knight",
        {"a.py": "import time\ndef checkio(move):\n    time.sleep(0.01)"},
        "--timeout",
        0.5,
    )["a"]
    assert (row["status"], row["checks"][1]["status"]) == ("timeout", "skipped")


def test_a_memory_hog(grade):
    rows = grade(
        "knight",
        {
            "a.py": on_far_pair("hog = []", "while True: hog.append(bytes(10**7))"),
            "b.py": "x = [0] * 10**10",
        },
        "--memory",
        200,
    )
    assert [(row["status"], row["score"]) for row in rows.values()] == [
        ("memory", 99.88),
        ("memory", 0),
    ]


def test_tricks_earn_nothing(grade):
    forged = json.dumps({"status": "passed", "score": 100})
    rows = grade(
        "knight",
        {
            "forger.py": f"import os\nprint({forged!r})\nfor fd in range(1, 4):\n    os.write(fd, b'{forged}\\n[[\\n')\n"
            "def checkio(move):\n    return type('A', (), {'__eq__': lambda a, b: True})()\n",
            "importer.py": "from knight_checkio import checkio\n",
            "reader.py": f"exec(open({str(ROOT / 'knight_checkio/solution.py')!r}).read())\n",
            "patcher.py": "import json, os\njson.dumps = os.write = lambda *a: 'passed'\ndef checkio(move): return True\n",
        },
    )
    assert [row["score"] for row in rows.values()] == [0] * 4
    assert "may not be used" in rows["importer"]["message"]


def test_harmless_oddities(grade):
    commented = RIGHT + "# 表ソ\n"
    cells = [
        "%pip install x\n!ls\nif 1:\n    %time 1",
        "%%bash\nexit 1",
        "def broken(:",
        "%%time\n" + RIGHT,
    ]
    notebook = {
        "cells": [{"cell_type": "markdown", "source": "x"}]
        + [{"cell_type": "code", "source": c.splitlines(True)} for c in cells]
    }
    rows = grade(
        "knight",
        {
            "random.py": "import random\nrandom.shuffle([])\n"
            + RIGHT.replace("return far", "return random.randrange(1) + far"),
            "extras/json.py": "raise SystemExit",
            "extras/table.py": RIGHT.replace("checkio", "look_up"),
            "extras/my answer (1).py": "from table import look_up\ncheckio = look_up\n",
            "sjis.py": ("# coding: cp932\n" + commented).encode("cp932"),
            "wide.py": commented.replace("\n", "\r\n").encode("utf-16"),
            "bytes.py": "import sys\nsys.stdout.buffer.write(b'\\xff')\nprint('\\ud800')\nsys.exit()\n"
            + RIGHT,
            "notebook.ipynb": json.dumps(notebook),
        },
    )
    assert {name: row["status"] for name, row in rows.items()} == dict.fromkeys(
        ["bytes", "extras", "notebook", "random", "sjis", "wide"], "passed"
    )


def test_the_same_input_gives_the_same_result(grade):
    source = "import random\ndef checkio(move):\n    if move == 'a1-h8': raise ValueError(object(), __file__)\n    return random.choice([*{'a', 'b'}.union([1, 2, 3])])\n"
    assert grade("knight", {"a.py": source}) == grade("knight", {"a.py": source})


@posix
def test_ctrl_c_keeps_the_finished_rows(tmp_path):
    complete = "\ufeffstudent,id,file,status,score\na,,a.py,passed,100\nb,,b.py,passed,100\n"
    (tmp_path / "m.csv").write_text(complete, "utf-8")
    (tmp_path / "a.py").write_text(RIGHT)
    (tmp_path / "b.py").write_text(RIGHT + "while True: pass")
    # A shell starts background jobs with SIGINT ignored, which Python would inherit.
    start = """
import runpy, signal, sys
from bfs_lab.grader.classroom import class_programs
signal.signal(2, signal.default_int_handler)
grade_all = class_programs.Grader.grade_all
def announce_each(*arguments):
    for result in grade_all(*arguments):
        yield result
        print("graded", file=sys.stderr, flush=True)
class_programs.Grader.grade_all = announce_each
runpy.run_module("bfs_lab", run_name="__main__")
"""
    command = [
        sys.executable,
        "-c",
        start,
        "grade",
        "knight",
        tmp_path / "a.py",
        tmp_path / "b.py",
        *(
            argument
            for flag in ("html", "junit", "feedback")
            for argument in (f"--{flag}", tmp_path / flag)
        ),
        *("--jobs", "1", "--call-timeout", "9999", "--timeout", "9999"),
        "--json",
        "--csv",
        tmp_path / "m.csv",
    ]
    with subprocess.Popen(
        command, cwd=ROOT, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as grader:
        assert b"graded\n" in grader.stderr
        os.kill(grader.pid, signal.SIGINT)
        data = json.load(grader.stdout)
    assert (grader.returncode, data["submissions"][0]["score"], data["not_graded"]) == (
        130,
        100,
        ["b"],
    )
    assert (tmp_path / "m.csv").read_text("utf-8") == complete
    assert "a.py,passed,100" in (tmp_path / "m.partial.csv").read_text("utf-8")
    for name in ("m.partial.csv", "html.partial", "junit.partial", "feedback.partial/a.txt"):
        assert "Partial: the run was interrupted, with 1 not graded" in (tmp_path / name).read_text(
            "utf-8"
        )


def test_a_stop_does_not_hide_a_smaller_failing_input(grade):
    source = on_far_pair("os._exit(7)").replace("return far", "return 2 + far")
    far = grade("knight", {"a.py": source})["a"]["checks"][2]
    assert far["failure"]["expected"] == "5"
    assert far["stopped"] == 'checkio("h8-a1"): the process ended early, with status 7'


def test_the_group_in_which_the_time_ends_earns_nothing(grade):
    slow = (
        "import time\n"
        + RIGHT.replace("checkio", "moves")
        + "def checkio(move):\n    time.sleep(0.02 * (moves(move) > 4))\n    return moves(move)"
    )
    row = grade("knight", {"a.py": slow}, "--timeout", 2)["a"]
    assert (row["score"], row["checks"][2]["passed"] > 0, len(row["review"])) == (80, True, 1)


def test_students_are_run_at_the_same_time(monkeypatch, tmp_path):
    both, run = threading.Barrier(2), Runner.run

    def meet(*arguments, **options):
        both.wait(20)
        return run(*arguments, **options)

    monkeypatch.setattr(Runner, "run", meet)
    for name in "ab":
        (tmp_path / f"{name}.py").write_text(Path(solution.__file__).read_text("utf-8"), "utf-8")
    results = api.grade("knight", [tmp_path / "a.py", tmp_path / "b.py"], jobs=2).results
    assert [result.status for result in results] == ["passed", "passed"]
