"""Every reported failure can be reproduced, and its cause is one that a run has shown."""

import pytest

from ..conftest import style
from .programs import KNIGHT, changed, first_failure, python_task

pytestmark = pytest.mark.slow

KEEPS = "this variable keeps its value from one call to the next"
LOOP = "    for n in numbers:\n        {0}.append(n)\n    return sum({0})\n"
# Each program, and how its variable must be named.
KEPT_STATE = {
    "global": (
        "calls = 0\nseen = []\ndef total(numbers):\n    global calls\n    calls += 1\n"
        + LOOP.format("seen"),
        "seen (line 2: ",
    ),
    "number": (
        "s = 0\ndef total(numbers):\n    global s\n    s += sum(numbers)\n    return s\n",
        "s (line 1: ",
    ),
    "default": (
        "def total(numbers,\n          seen=[]):\n" + LOOP.format("seen"),
        "seen (line 2: ",
    ),
    "class": (
        "class Bag:\n    items = []\ndef total(numbers):\n    bag = Bag()\n"
        + LOOP.format("bag.items"),
        "Bag.items (line 2: ",
    ),
    "attribute": (
        "def total(numbers):\n    if not hasattr(total, 'seen'):\n        total.seen = []\n"
        + LOOP.format("total.seen"),
        "total.seen (line 3: ",
    ),
    "closure": (
        "def make():\n    s = 0\n    def inner(numbers):\n        nonlocal s\n"
        "        s += sum(numbers)\n        return s\n    return inner\ntotal = make()\n",
        "s (line 2: ",
    ),
    "object": (
        "class Bag:\n    def __init__(self):\n        self.items = []\nbag = Bag()\n"
        "def total(numbers):\n" + LOOP.format("bag.items"),
        "bag (line 4: ",
    ),
    "generator": (
        "ONES = (1 for _ in range(3))\ndef total(numbers):\n"
        "    return sum(a * b for a, b in zip(ONES, numbers))\n",
        "ONES (line 1: ",
    ),
}


def test_each_kind_of_kept_state_is_named(grade, searching, tmp_path):
    files = {f"{name}.py": source for name, (source, _) in KEPT_STATE.items()}
    files["module/main.py"] = "from store import seen\ndef total(numbers):\n" + LOOP.format("seen")
    files["module/store.py"] = "\nseen = []\n"
    expected = {name: start for name, (_, start) in KEPT_STATE.items()}
    rows = grade(python_task(tmp_path), files)
    for name, start in (expected | {"module": "seen (store.py line 2: "}).items():
        hint = first_failure(rows[name])["hint"]
        assert hint.startswith(start), name
        assert hint.count(KEEPS) == 1
        assert "total([3]) is right when it runs alone" in hint
        assert "after total([1, 2])" in hint
        assert rows[name]["slip"] is None


def test_the_call_that_left_the_state_is_found_among_many(grade, tmp_path):
    cases = "".join(f"total([{n}])\n" for n in (1, 2, -3, 4, 5, 6, 30))
    source = (
        "sign = [1]\ndef total(numbers):\n    if numbers[0] < 0:\n        sign[0] = -1\n"
        "    return numbers[0] * (sign[0] if numbers[0] > 9 else 1)\n"
    )
    hint = first_failure(grade(python_task(tmp_path, cases=cases), {"a.py": source})["a"])["hint"]
    assert hint.endswith("wrong when it runs after total([-3]).")


def test_a_cache_is_not_blamed_for_a_real_mistake(grade, searching, tmp_path):
    source = (
        "memo = {}\ndef total(numbers):\n    memo[tuple(numbers)] = sum(numbers[:2])\n"
        "    return memo[tuple(numbers)]\n"
    )
    row = grade(python_task(tmp_path), {"a.py": source})["a"]
    assert first_failure(row)["actual"] == "total returns 9"
    assert KEEPS not in str(row)


def test_cases_that_share_state_on_purpose_still_do(grade, tmp_path):
    model = "def count(seen=[]):\n    seen.append(1)\n    return len(seen)\n"
    task = python_task(tmp_path, model, "count()\ncount(); count()\n")
    own = "n = 0\ndef count():\n    global n\n    n += 1\n    return n\n"
    assert grade(task, {"a.py": own})["a"]["score"] == 100


def test_an_edit_that_needs_leftover_state_is_refused(grade, searching, tmp_path):
    """With `+` for `-`, the second case passes, but only because the first one has set `step`."""
    task = python_task(tmp_path, "def up(n):\n    return n + 1\n", "up(1)\nup(2)\n")
    source = (
        "step = 0\ndef up(n):\n    global step\n    if n == 1:\n        step = 1\n"
        "    return n - step\n"
    )
    sound = changed(source, "step = 0", "step = 1")
    rows = grade(task, {"leftover.py": source, "sound.py": sound})
    assert rows["leftover"]["slip"]["after"].strip() == "return n + 1"
    assert rows["sound"]["slip"]["line"] == 6


def test_kept_state_in_the_built_in_tasks(grade, searching):
    own_set = ["    seen = {start}", "    seen.add(start)"]
    sources = {
        "seen": changed(KNIGHT, *own_set, "\n\n\ndef", "\nseen = set()\n\ndef"),
        "default": changed(KNIGHT, *own_set, "(move):", "(move, seen=set()):"),
        "queue": changed(
            KNIGHT,
            *("queue = deque([(start, 0)])", "queue.append((start, 0))"),
            *("\n\n\ndef", "\nqueue = deque()\n\ndef"),
        ),
    }
    rows = grade("knight", {f"{name}.py": source for name, source in sources.items()})
    starts = {"seen": "seen (line 4", "default": "seen (line 6", "queue": "queue (line 4"}
    for name, start in starts.items():
        assert rows[name]["message"].startswith(start)
        assert KEEPS in first_failure(rows[name])["hint"]
        assert rows[name]["slip"] is None


def test_a_class_attribute_in_the_exam(grade, searching):
    source = changed(style("exam_unused_slot"), " List()", " Shared.boards")
    row = grade("exam", {"a.py": source + "\nclass Shared:\n    boards = List()\n"})["a"]
    assert row["message"].startswith("Shared.boards (line ")
    assert row["slip"] is None


STOPPED = {  # the function's body, the line to report, and whether the run proves it endless
    "stuck": ("i = 0\nwhile i < 9:\n    for n in numbers:\n        s = n", 3, True),
    "cycle": ("i = 0\nwhile i != 7:\n    i = (i + 2) % 6", 3, True),
    "inner": ("for n in numbers:\n    while n:\n        pass", 3, True),
    "second": ("for n in range(5000):\n    pass\nwhile numbers:\n    pass", 4, True),
    "prints": ("while True:\n    print('x' * 9999)", 2, True),
    "counts": ("i = 1\nwhile i:\n    i += 1", 3, False),
    "slow": ("for i in range(10**9):\n    for j in range(9):\n        pass", 2, False),
    "clock": ("import time\nwhile time.time() < 10**11:\n    pass", 3, False),
    "random": ("import random\nwhile random.random() < 2:\n    pass", 3, False),
    "iterator": ("left = iter(range(10**9))\nwhile next(left) >= 0:\n    pass", 3, False),
    "one_step": ("n = 10\nreturn n ** n ** 8", 3, False),
    "memory": ("rows = []\nwhile True:\n    rows.append([0] * 10**5)", 3, True),
    "forgot": ("s = i = 1\nwhile i <= 3:\n    s += i", 3, True),
    "forgot_index": (
        "i, out = 0, []\nwhile i < len(numbers):\n    out.append(numbers[i])",
        3,
        True,
    ),
    "sleeps": ("import time\nwhile True: time.sleep(1)", 3, True),
    "alias": ("same = numbers\nwhile len(numbers) < 10**9:\n    same.append(0)", 3, False),
    "breaks": ("i = 0\nwhile True:\n    i += 1\n    if i > 10**9: break", 3, False),
    "caught": (
        "left = iter(range(10**9))\ntry:\n    while True: next(left)\nexcept StopIteration: pass",
        4,
        False,
    ),
    "nonlocal": (
        "i = 0\ndef step():\n    nonlocal i; i += 1\nwhile i < 10**9:\n    step()",
        5,
        False,
    ),
}


def test_stopped_work_gets_its_line_and_is_called_endless_only_on_evidence(grade, tmp_path):
    files = {
        f"{name}.py": "def total(numbers):\n    " + body.replace("\n", "\n    ") + "\n"
        for name, (body, _, _) in STOPPED.items()
    }
    files["loading.py"] = "n = 1\nwhile n:\n    pass\n" + files["slow.py"]
    rows = grade(python_task(tmp_path), files, "--call-timeout", "0.2", "--memory", "128")
    failures = {name: first_failure(rows[name]) for name in STOPPED}
    assert {
        name: (failure["place"].partition(":")[0], "never ends" in (failure["hint"] or ""))
        for name, failure in failures.items()
    } == {name: (f"line {line}", is_endless) for name, (_, line, is_endless) in STOPPED.items()}
    assert "(line 2: while n:) This loop never ends" in rows["loading"]["message"]
    assert "may only be slow" in str(rows["slow"]["review"])
    assert rows["stuck"]["review"] == []


def test_the_knight_gets_no_hint_that_the_run_did_not_show(grade):
    sources = {
        "endless.py": changed(KNIGHT, "queue.popleft()", "queue[0]"),
        "misses.py": changed(KNIGHT, "[1]) - 1)", "[1]))"),
        "text.py": changed(KNIGHT, "return d", "return str(d)"),
    }
    rows = grade("knight", sources, "--call-timeout", "0.5")
    endless = first_failure(rows["endless"])
    assert endless["place"] == "line 12: while queue:"
    assert "never ends" in endless["hint"]
    assert rows["endless"]["review"] == []
    assert first_failure(rows["misses"])["actual"] == "None"
    assert "as an int" not in str(rows["misses"])
    assert "as an int" in first_failure(rows["text"])["hint"]
