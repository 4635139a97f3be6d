import shutil

import pytest

from ...processes import ROOT

TASKS = ROOT / "docs/tasks"
SEARCH = """\
def search(data, target):
    low = 0
    high = len(data) - 1
    while low <= high:
        middle = (low + high) // 2
        if data[middle] == target:
            return middle + 1
        elif data[middle] < target:
            low = middle + 1
        else:
            high = middle - 1
    return -1
"""
SORT = """\
def smallest(a, first):
    best = first
    for j in range(first + 1, len(a)):
        if a[j] < a[best]:
            best = j
    return best

def sort(a):
    for i in range(len(a) - 1):
        k = smallest(a, i)
        if k != i:
            a[i], a[k] = a[k], a[i]
            print(a)

sort([2, 1])
"""


def failure(row):
    return next(check["failure"] for check in row["checks"] if check["failure"])


def test_a_translation_a_slip_and_another_method(grade, searching):
    other = "def search(d, t):\n    return 2 if len(d) == 4 else d.index(t) + 1 if t in d else -1"
    files = {"a.py": SEARCH, "b.py": SEARCH.replace("<=", "<"), "c.py": other}
    right, slip, rewritten = grade(TASKS / "binary-search", files).values()
    assert (right["score"], right["review"]) == (100, [])
    assert {"source_line": "8", "source": "if (data[middle] ＝ target)", "line": 6}.items() <= next(
        line.items() for line in right["alignment"] if line["source_line"] == "8"
    )
    assert (slip["slip"]["line"], slip["slip"]["kind"]) == (4, "bound")
    assert (rewritten["correctness"]["score"], rewritten["status"]) == (70, "failed")


def test_changed_arguments_and_output_are_compared(grade):
    files = {
        "a.py": SORT,
        "b.py": SORT.replace("def sort(a):", "def sort(a):\n    a = a[:]"),
        "c.py": SORT.replace("print(a)", "pass"),
    }
    right, copied, silent = grade(TASKS / "selection-sort", files).values()
    assert right["score"] == 100
    assert failure(copied)["actual"] == "afterwards, a is [3, 1, 2]"
    assert failure(silent)["expected"] == 'line 1 of the output is "{1, 3, 2}"'


def test_a_python_task_and_its_starter(grade, lab):
    starter = lab("starter", TASKS / "run-length").out
    assert "found" not in starter and "[['a', 2], ['b', 1]]" in starter
    other = (
        "from itertools import groupby\ndef runs(t): return [[k, len([*g])] for k, g in groupby(t)]"
    )
    rows = grade(TASKS / "run-length", {"a.py": other, "b.py": starter})
    assert [row["score"] for row in rows.values()] == [100, 0]


def test_translates_own_output_passes_and_is_flagged(grade, lab):
    python = lab("translate", TASKS / "selection-sort/program.txt").out
    [row] = grade(TASKS / "selection-sort", {"a.py": python}).values()
    assert (row["score"], "translate" in row["review"][0]) == (100, True)


def test_lists_from_1_nested_lists_reals_and_globals(grade, folder):
    program = """大域: 実数型: sum ← 0
○実数型の配列: add(整数型の二次元配列: m)
  sum ← sum ＋ m[1, 2] ÷ 10.0
  (sum ＞ 0.25) を出力する
  return {sum}
"""
    task = folder(
        program=program, cases="add({{0, 1}}); add({{0, 2}})\nadd({{0, 5}})", task="lists = 1"
    )
    answer = "s = 0\ndef add(m):\n    global s\n    s += m[1][2] / 10\n    print(s > 0.25)\n    return [None, s]"
    assert grade(task, {"a.py": answer})["a"]["score"] == 100


@pytest.mark.parametrize("heading", ["[{}] {}", "［{}］ ＝ {}点", "[{}: {}]", "[{} {}]  # why"])
def test_weighted_headings(grade, folder, heading):
    cases = f"{heading.format('基本', 1)}\nf(1)  # one\n\n{heading.format('hard', 3)}\nf(2)"
    task = folder(solution="def f(n):\n    return n", cases=cases)
    [row] = grade(task, {"a.py": "def f(n):\n    return n + n % 2"}).values()
    assert [(c["name"], c["score"], c["max_score"]) for c in row["checks"]] == [
        ("group-1", 0, 25),
        ("hard", 75, 75),
    ]


ONE = "○整数型: f(整数型: n)\n  return 6 ÷ n の商\n"


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"program": ONE, "cases": "f(1)\nf(0)"}, "cases.txt line 2"),
        ({"program": ONE, "cases": "f(1)\n\ng(1)"}, "cases.txt line 3"),
        ({"program": ONE, "cases": "f(1, 2)"}, "cases.txt line 1"),
        ({"program": ONE, "cases": "[a] 1\nf(1)\n[b]\nf(2)"}, "cases.txt line 3"),
        ({"program": ONE, "cases": "# none"}, "cases.txt line 1"),
        ({"program": ONE.replace("6", "［ア］"), "cases": "f(1)"}, "program.txt line 2"),
        ({"program": ONE, "cases": "f(1)", "task": "\nformat = 2"}, "task.txt line 2"),
        ({"solution": "def f(:", "cases": "f(1)"}, "solution.py line 1"),
        ({"solution": "def f(n): return 1 // n", "cases": "f(1)\nf(0)"}, "cases.txt line 2"),
        ({"solution": "def f(n): return object()", "cases": "f(1)"}, "cases.txt line 1"),
        ({"solution": "def f(): return __file__", "cases": "f()"}, "cases.txt line 1"),
        ({"cases": "f(1)"}, "needs cases.txt, and one of"),
    ],
)
def test_a_fault_in_the_task_stops_the_run(lab, folder, files, place):
    result = lab("grade", folder(**files), ROOT / "knight_checkio/solution.py")
    assert (result.status, result.out, place in result.err) == (2, "", True)


def test_weak_cases_are_reported(lab, tmp_path):
    task = shutil.copytree(TASKS / "binary-search", tmp_path / "t")
    (task / "cases.txt").write_text("search({2, 4, 6}, 4)")
    report = lab("task", task, "--json").json
    assert any("line 11" in mutant for mutant in report["missed"])
    assert "No case runs line 16." in report["unreached"]


LEAP = """○論理型: leap(整数型: y)
  if (y が 400 で割り切れる)
    return true
  elseif ((y が 100 で割り切れる) or (y ＜ 0))
    return false
  endif
  return y が 4 で割り切れる
"""


@pytest.mark.parametrize(
    "program", [LEAP, (TASKS / "selection-sort/program.txt").read_text("utf-8")]
)
@pytest.mark.slow
def test_proposed_cases_reach_every_line_and_branch(lab, tmp_path, program):
    (tmp_path / "p.txt").write_text(program, "utf-8")
    assert lab("task", tmp_path / "t", "--from", tmp_path / "p.txt").status == 0
    assert lab("task", tmp_path / "t", "--json").json["unreached"] == []
    assert (tmp_path / "t/task.txt").read_text("utf-8").startswith("format = 1\n")
    assert "never replaced" in lab("task", tmp_path / "t", "--from", tmp_path / "p.txt").err


LISTING = """\
○show(整数型の配列: a)
  整数型: i
  for (i を 1 から aの要素数 まで 1 ずつ増やす)
    i と "番は" と a[i] を出力する
  endfor
  aの全ての要素を出力する
  aの全ての要素を空白区切りで出力する
"""


@pytest.mark.parametrize(
    ("numbered", "unstated", "stated", "is_right"),
    [
        ('i + 1, "番は", a[i]', "*a", "*a", True),
        ('f"{i + 1}番は{a[i]}"', "*a, sep=', '", "*a", True),
        ('f"{i + 1}番は", a[i]', "*a, sep='\\n'", "*a", True),
        ('f"{i + 1}番は{a[i]}"', "*a", "*a, sep=''", False),
        ('f"{i}番は{a[i]}"', "*a", "*a", False),
        ('f"{i + 1}番 は{a[i]}"', "*a", "*a", False),
    ],
)
def test_any_separator_passes_where_the_source_specifies_none(
    grade, folder, numbered, unstated, stated, is_right
):
    code = f"def show(a):\n    for i in range(len(a)):\n        print({numbered})\n    print({unstated})\n    print({stated})\n"
    [row] = grade(folder(program=LISTING, cases="show({3, 12})"), {"a.py": code}).values()
    assert row["correctness"]["score"] == (70 if is_right else 0)
    assert "\ue000" not in str(row)


def test_one_finished_procedure_earns_its_share_of_the_structure(grade, folder):
    second = "○one(整数型: n)\n  整数型: m ← n ＋ 1\n  m ← m × 2\n  return m\n"
    task = folder(program=LISTING + second, cases="show({3})\none(1)")
    code = "def one(n):\n    m = n + 1\n    m = m * 2\n    return m\n"
    [row] = grade(task, {"a.py": code}).values()
    assert 10 < row["fidelity"]["score"] < 15
    assert row["checks"][-1]["failure"]["hint"].endswith("the source's line 3, 4, 6, 7")


def test_a_python_list_in_a_case_is_shown_and_explained(lab, folder):
    error = lab("task", folder(program=LISTING, cases="show([1, 2])")).err
    assert "like {1, 2}" in error and "show([1, 2])\n     ^" in error
