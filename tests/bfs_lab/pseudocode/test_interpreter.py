import _thread
import signal
import threading

import pytest

from bfs_lab.pseudocode.interpreter import Interpreter
from bfs_lab.pseudocode.library import Library
from bfs_lab.pseudocode.runtime.machine import Limits


class Tally:
    def __init__(self, count=0):
        self.count = count

    def add(self, amount):
        self.count += amount


@pytest.fixture
def interpreter():
    library = Library()
    library.add_function("largest", lambda numbers: max(numbers))
    library.add_class("Tally", Tally, members=["count"])
    return Interpreter(library=library)


def test_python_supplies_functions_and_classes(interpreter):
    assert interpreter.run("t ← Tally(1)\nt.add(largest({2, 3}))\nt.count を出力").output == ["4"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("largest({}) を出力", "failed-call"),
        ("Tally().__init__()", "undefined-name"),
        ("{1}.length を出力", "wrong-type"),
        ("x ← 1\nxの末尾に1を追加する", "wrong-type"),
        ('s ← "a"\ns[1] ← "b"', "wrong-type"),
        ('"ab"の3文字目 を出力', "index-out-of-range"),
        ("{－1個の0} を出力", "arithmetic"),
        ("{{1}, {1, 2}}の列数 を出力", "wrong-type"),
        ("実数型: x ← 10の400乗", "limit"),
        ("10の400乗 × 1.5 を出力", "limit"),
        ('s ← "x"\nwhile (true)\ns ← s ＋ "xxxxxxxxxx"\nsを出力\nendwhile', "limit"),
        ("○整数型: f()\nreturn", "syntax"),
    ],
)
def test_faults(interpreter, text, kind):
    assert interpreter.run(text).error.kind == kind


def test_ctrl_c_ends_the_program_and_its_thread():
    threads = threading.active_count()
    endless = Interpreter(limits=Limits(steps=10**8), write=lambda line: _thread.interrupt_main())
    previous = signal.signal(
        signal.SIGINT, signal.default_int_handler
    )  # a background job ignores it
    with pytest.raises(KeyboardInterrupt):
        endless.run("1 を出力\nwhile (true)\nendwhile")
    signal.signal(signal.SIGINT, previous)
    assert threading.active_count() == threads


LIMITS = {
    "array": (1_000_000, lambda n: f"整数型の配列: a ← {{{n}個の0}}\nb ← a"),
    "row": (1_000_000, lambda n: f"整数型の二次元配列: a ← {{1行{n}列の0}}"),
    "blocks": (40, lambda n: "if (true)\n" * n + "x ← －1 が 0 以上\n" + "endif\n" * n),
    "blocks in a procedure": (
        40,
        lambda n: "○f()\n" + "do\n" * n + "x ← 1\n" + "while (false)\n" * n,
    ),
    "brackets": (40, lambda n: "if (true)\nx ← " + "(" * n + "1" + ")" * n + "\nendif"),
    "arrays in arrays": (
        40,
        lambda n: f"x ← 1\nfor (i を 1 から {n} まで 1 ずつ増やす)\nx ← {{x}}\nendfor",
    ),
    "operations": (200, lambda n: "x ← 1" + " ＋ 1" * n),
    "digits": (1000, lambda n: f"x ← 10の{n - 1}乗 × 9"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_stated_limits_are_exact(name):
    most, program = LIMITS[name]
    assert Interpreter().run(program(most)).error is None
    assert Interpreter().run(program(most + 1)).error.kind == "limit"
