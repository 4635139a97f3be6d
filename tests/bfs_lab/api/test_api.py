import dataclasses
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bfs_lab import api
from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.grading import Grader
from bfs_lab.grader.sandbox.limits import Limits
from bfs_lab.grader.submissions.entries import Entry, Student

from ...processes import python
from ..grader.conftest import STYLES, style

SUM = "○整数型: sum(整数型: n)\n  if (n ＝ 0)\n    return ア\n  endif\n  return n ＋ sum(n － 1)\n"
ENDLESS = "while (true)\nendwhile"
KNIGHT = STYLES / "knight_table.py"
LIBRARY_CALLS = {
    "check b=peek() q1=867294351": lambda: api.check({"ｂ": "peek()", "Q1": "867294351"}),
    "check d=3 c= --reveal": lambda: api.check("d: 3\r\nc:", reveal=True),
    "quiz": lambda: api.quiz().hint().answer("867294351").skip().answer("peek()"),
    "tree --depth 1": lambda: api.tree(depth=1),
    "trace exam --start 43/21 c=0": lambda: api.trace("exam", "43/21", answers={"ウ": "0"}),
    "trace hexagram --steps 9": lambda: api.trace("hexagram", steps=9),
    "trace knight a1-b3": lambda: api.trace("knight", "a1-b3"),
    "run - --call sum(3) --fill ア=0 --trace": lambda: api.run(
        SUM, "sum(3)", fills={"ア": "0"}, trace=True
    ),
    "run - --call sum(3)": lambda: api.run(SUM.encode("cp932"), "sum(3)", name="stdin"),
    "solve sliding 123/450": lambda: api.solve("sliding", "123/450"),
    "solve sliding 21/34": lambda: api.solve("sliding", "21/34"),
    "solve hexagram": lambda: api.solve("hexagram"),
    "solve knight a1-b2 --board 3x3": lambda: api.solve("knight", "a1-b2", board="3x3"),
    "census sliding 2x3": lambda: api.census("sliding", "2x3"),
    "census hexagram": lambda: api.census("hexagram"),
    "tables": lambda: api.tables(),
    "starter exam --rubric": lambda: api.starter("exam", rubric=True),
    "grade knight KNIGHT": lambda: api.grade("knight", KNIGHT),
}


@pytest.mark.parametrize("line", LIBRARY_CALLS)
def test_a_report_is_its_commands_json_and_status(lab, capsys, line):
    report = LIBRARY_CALLS[line]()
    assert capsys.readouterr() == ("", "")
    arguments = [KNIGHT if word == "KNIGHT" else word for word in line.split()]
    for lang in ("ja", "en"):
        result = lab(
            *arguments,
            "--json",
            "--lang",
            lang,
            stdin="?\n867294351\ns\npeek()" if line == "quiz" else SUM,
        )
        assert (report.data(lang), report.status) == (result.json, result.status)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(report, dataclasses.fields(report)[0].name, None)


def test_a_batch_is_its_commands_lines(lab):
    boards = "12/43\n# note\n21/34\n9\n"
    printed = lab("solve", "sliding", "--batch", "-", stdin=boards).out.splitlines()
    assert [line.data() for line in api.solve_batch(boards)] == [*map(json.loads, printed)]


@pytest.mark.parametrize(
    ("text", "settings", "remedies"),
    [
        ("整数型の配列: a ← {1}\na[0] を出力", {}, [("base", 0)]),
        (ENDLESS, {"max_steps": 9}, [("max_steps", None)]),
        ("x ← {9個の0}", {"max_array": 8}, [("max_array", None)]),
        ("○f()\nf()", {"max_depth": 8}, [("max_depth", None)]),
        ("ア ＋ イ を出力", {}, [("fills", "ア"), ("fills", "イ")]),
        ("Heap: h", {}, [("classes", "Heap"), ("records", "Heap")]),
        ("○f(整数型: n)\nn を出力", {}, [("call", "f(n)")]),
    ],
)
def test_an_error_carries_its_remedies(text, settings, remedies):
    report = api.run(text, **settings)
    assert report.error.remedies == tuple(api.Remedy(*remedy) for remedy in remedies)
    assert "--" not in json.dumps(report.data())


def test_an_error_carries_its_place():
    assert api.run("x ← 1\ny ← x ÷ 0", name="q.txt").error.place == ("q.txt", 2, 7)


def test_check_advises_no_flag_that_it_lacks(lab):
    result = lab("check", "d={101個の0}の要素数")
    assert ("limit of 100" in result.out, "--" in result.out + result.err) == (True, False)


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.check({}),
        lambda: api.check(KNIGHT),
        lambda: api.census("sliding", 0),
        lambda: api.tree([[1, 2], [4, 3]]),
        lambda: api.run("1 を出力", classes=["Q=queue"]),
        lambda: api.check({"z": "1"}),
        lambda: api.tree(depth=-1),
        lambda: api.trace("exam", goal="12/34"),
        lambda: api.trace("chess"),
        lambda: api.run("1 を出力", base=2),
        lambda: api.run("1 を出力", classes={"Q": "heap"}),
        lambda: api.run("1 を出力", classes={"Q R": "queue"}),
        lambda: api.run("1 を出力", start="12/43"),
        lambda: api.run("#" * 1_000_001),
        lambda: api.solve("knight"),
        lambda: api.census("sliding", "4x4"),
        lambda: api.grade("knight", KNIGHT, timeout=0),
        lambda: api.grade("bishop", KNIGHT),
    ],
)
def test_bad_arguments_raise_our_error(call):
    with pytest.raises(api.UserError) as caught:
        call()
    assert all(text and "--" not in text for text in caught.value.text)


class StopError(ValueError):
    pass


@pytest.mark.parametrize(
    "call",
    [
        lambda watch: api.run(ENDLESS, max_steps=10**12, watch=watch),
        lambda watch: api.run(
            "q ← Queue()\nwhile (true)\nq.add({999個の0})\nq.poll()\nendwhile",
            max_steps=10**12,
            watch=watch,
        ),
        lambda watch: api.trace("exam", steps=10**6, watch=watch),
        lambda watch: api.solve("hexagram", watch=watch),
        lambda watch: api.census("sliding", "3x3", watch=watch),
        lambda watch: api.tables("build", watch=watch),
        lambda watch: api.grade("knight", KNIGHT, watch=watch),
    ],
)
def test_a_watch_may_stop_long_work(call):
    def watch(progress):
        raise StopError(progress.text.en)

    with pytest.raises(StopError, match=r"[0-9]"):
        call(watch)


def test_watching_leaves_the_step_limit_exact():
    program = "for (i を 1 から 60000 まで 1 ずつ増やす)\nx ← i\nendfor"  # 2 + 2 × 60,000 steps
    assert [api.run(program, max_steps=limit).status for limit in (120_001, 120_002)] == [3, 0]


@pytest.mark.skipif(sys.version_info < (3, 11), reason="3.10's interpreter needs a thread")
def test_nothing_but_grade_starts_a_thread_or_a_process(tmp_path):
    (tmp_path / "p.txt").write_text(SUM, "utf-8")
    lines = [
        line.replace("run -", f"run {tmp_path / 'p.txt'}")
        for line in LIBRARY_CALLS
        if "grade" not in line
    ]
    lines.append(f"run {tmp_path / 'p.txt'} --call sum(9999) --fill ア=0 --max-depth 10000")
    script = f"""
import os, subprocess, threading
def refuse(*arguments, **options): os._exit(9)
threading.Thread.start = subprocess.Popen.__init__ = os.fork = refuse
from bfs_lab.cli.main import main
print([main(line.split()) for line in {lines!r}][-1])"""
    done = python("-c", script)
    assert (done.returncode, done.stdout.split()[-2:]) == (0, [b"49995000", b"0"])


@pytest.mark.parametrize(
    "recursion",
    [
        "for (i を f(n － 1) から 0 まで 1 ずつ増やす)\nendfor",
        "if (true)\n" * 30 + "x ← f(n － 1)\n" + "endif\n" * 30,
        "a ← {0, 0}\na[f(n － 1)] ← 1",
    ],
    ids=["in a for's bound", "in nested blocks", "in a place"],
)
def test_recursion_reaches_the_stated_depth(recursion):
    program = f"○整数型: f(整数型: n)\nif (n ＞ 1)\n{recursion}\nendif\nreturn 1"
    assert [api.run(program, f"f({n})").status for n in (2000, 2001)] == [0, 3]


def test_overlapping_runs_leave_the_recursion_limit_as_they_found_it():
    before = sys.getrecursionlimit()
    first_is_in, second_is_in = threading.Event(), threading.Event()
    program = "1 を出力\n" + SUM.replace("ア", "0")

    def first_waits(line):
        first_is_in.set()
        assert second_is_in.wait(30)

    def second_outlasts_it(line):
        second_is_in.set()
        first.result(30)

    with ThreadPoolExecutor() as pool:
        first = pool.submit(api.run, program, "sum(1500)", write=first_waits)
        assert first_is_in.wait(30)
        second = api.run(program, "sum(1500)", write=second_outlasts_it)
    assert (first.result().value, second.value, sys.getrecursionlimit()) == (
        1_125_750,
        1_125_750,
        before,
    )


@pytest.mark.slow
def test_a_grader_can_be_used_twice():
    grader = Grader(TASKS["knight"], Limits(5))
    student = Student("a", entries=[Entry(("a.py",), "a.py", style("knight_table").encode)])
    rounds = [[result.status for _, result in grader.grade_all([student], 1)] for _ in range(2)]
    assert (rounds, grader.grade(student).status) == ([["passed"]] * 2, "passed")


def test_an_outline_needs_no_fills():
    program = "大域: Heap: h\n○整数型: f(整数型: n, Queue: q)\n整数型: s ← ア, t\nfor (i を 1 から N まで 1 ずつ増やす)\nu ← g(q.poll()) ＋ abs(t ＋ i ＋ u)\nendfor\nreturn [イ]"
    assert api.outline(program).data() == {
        "format": 1,
        "blanks": ["ア", "イ"],
        "procedures": {"f": ["n", "q"]},
        "unknown_names": ["Heap", "N", "g"],
        "calls": [],
        "has_choices": False,
        "choices": {},
    }


def test_an_unknown_language_is_refused():
    with pytest.raises(api.UserError, match="ja or en"):
        api.tree(depth=1).data("jp")
