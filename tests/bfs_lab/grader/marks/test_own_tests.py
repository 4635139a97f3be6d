"""A student's own tests never change the state that a case starts from, but set-up code runs."""

import pytest

from .programs import changed, first_failure, notebook, python_task

pytestmark = pytest.mark.slow

PSEUDOCODE = """\
大域: 整数型: count ← 0
○整数型: tick()
  count ← count ＋ 1
  return count
○整数型: add(整数型: n)
  count ← count ＋ n
  return count
"""
COUNTER = """\
count = 0

def tick():
    global count
    count = count + 1
    return count

def add(n):
    global count
    count = count + n
    return count

"""
BUMP = "def bump():\n    global count\n    count += 10\n    return count\n"
GUARD = 'if __name__ == "__main__":\n'
FACTORIAL = "def fact(n):\n    return 1 if n < 2 else n * fact(n - 1)\n"
CHOOSE = "def choose(n, k):\n    return TABLE[n] // TABLE[k] // TABLE[n - k]\n"


@pytest.fixture
def counter_task(lab, tmp_path):
    (tmp_path / "p.txt").write_text(PSEUDOCODE, "utf-8")
    calls = ["--call", "add(2)", "--call", "tick()", "--call", "tick(); add(5); tick()"]
    assert lab("task", tmp_path / "t", "--from", tmp_path / "p.txt", *calls).status == 0
    return tmp_path / "t"


def assert_all_pass(rows):
    assert {name: row["score"] for name, row in rows.items()} == dict.fromkeys(rows, 100)


def test_tests_of_every_form_cost_nothing(grade, counter_task):
    endings = {
        "printed": "print(tick())",
        "other_function": "print(add(1))",
        "asserted": "assert tick() == 1\nassert count == 1",
        "assigned": "n = tick()\nprint(n)",
        "bare": "tick()",
        "guarded": GUARD + "    n = tick()\n    print(n)",
        "in_a_function": "def test():\n    assert tick() == 1\ntest()",
        "caught": "for _ in range(3):\n    try:\n        tick()\n    except:\n        pass",
        "prepared": GUARD + "    count = 41\n    print(tick())",
        "prepared_inside": "def test():\n    global count\n    count = 9\n    print(tick())\ntest()",
        "of_a_helper": BUMP + "print(bump())",
        "helper_assigned": BUMP + "n = bump()",
    }
    files = {f"{name}.py": f"{COUNTER}{ending}\n" for name, ending in endings.items()}
    files["cells.ipynb"] = notebook(COUNTER, "tick()", BUMP, "print(bump())", "add(3)")
    files["module/main.py"] = "from counter import add, tick\nprint(add(4))\n"
    files["module/counter.py"] = COUNTER + "n = tick()\nprint(n)\nassert count == 1\n"
    rows = grade(counter_task, files)
    assert len(rows) == len(endings) + 2
    assert_all_pass(rows)
    assert [name for name, row in rows.items() if row["review"]] == []


def test_a_test_call_does_not_make_wrong_work_right(grade, counter_task):
    wrong = changed(COUNTER, "count = 0", "count = -1")
    spoiled = COUNTER + BUMP + "bump()\n"
    rows = grade(counter_task, {"a.py": wrong + "print(tick())\n", "b.py": spoiled})
    assert first_failure(rows["a"])["actual"] == "add returns 1"
    assert first_failure(rows["b"])["actual"] == "add returns 12"


def test_a_statement_that_could_be_either_is_shown_to_the_teacher(grade, counter_task):
    row = grade(counter_task, {"a.py": COUNTER + "count = 41\nprint(tick())\n"})["a"]
    assert row["score"] == 100
    assert "line 13: count = 41" in str(row["review"])


def test_set_up_runs_even_if_it_calls_a_graded_function(grade, tmp_path):
    table = "TABLE = [fact(n) for n in range(9)]\n"
    model = FACTORIAL + table + CHOOSE + "n = choose(4, 2)\nprint(n)\n"
    task = python_task(tmp_path, model, "fact(4)\nchoose(5, 2)\n")
    init = "TABLE = []\ndef init():\n    for n in range(9):\n        TABLE.append(fact(n))\n"
    setups = {
        "comprehension": table,
        "loop": "TABLE = [0] * 9\nfor n in range(9):\n    TABLE[n] = fact(n)\n",
        "init": init + "init()\n",
        "guarded": init + GUARD + "    init()\n    print(choose(3, 1))\n",
        "main": init + "def main():\n    init()\n    print(choose(3, 1))\nmain()\n",
        "after_a_test": "print(fact(3))\n" + table,
        "in_two_steps": "values = [fact(n) for n in range(9)]\nTABLE = tuple(values)\n",
    }
    files = {f"{name}.py": FACTORIAL + CHOOSE + setup for name, setup in setups.items()}
    assert_all_pass(grade(task, files))


def test_a_graded_function_may_set_up_or_be_a_closure(grade, tmp_path):
    reset = "def reset():\n    global count\n    count = 0\n"
    task = python_task(tmp_path, COUNTER + reset, "tick()\ntick(); reset(); tick()\n")
    closure = (
        "def make():\n    n = 0\n    def up():\n        nonlocal n\n        n += 1\n"
        "        return n\n    def zero():\n        nonlocal n\n        n = 0\n"
        "    return up, zero\ntick, reset = make()\nprint(tick())\n"
    )
    files = {
        "unset.py": changed(COUNTER, "count = 0", "") + reset + "reset()\nprint(tick())\n",
        "none.py": changed(COUNTER, "count = 0", "count = None") + reset + "reset()\n",
        "closure.py": closure,
    }
    assert_all_pass(grade(task, files))


def test_a_test_of_any_kind_of_callable_changes_nothing(grade, folder):
    clock = (
        "class Clock:\n    n = 0\n    def {}(self):\n        self.n += 1\n        return self.n\n"
    )
    closure = (
        "def make():\n    ns = []\n    return lambda: ns.append(0) or len(ns)\ntick = make()\n"
    )
    definitions = {
        "method": clock.format("next") + "tick = Clock().next\n",
        "instance": clock.format("__call__") + "tick = Clock()\ntick.n = 5\ntick.n -= 5\n",
        "built_in": "import itertools\ntick = itertools.count(1).__next__\n",
        "partial": "import functools\ntick = functools.partial(next, iter(range(1, 99)))\n",
        "closure": closure,
        "decorated": "def counted(f):\n    def call():\n        call.n += 1\n        return f()\n"
        "    call.n = 0\n    return call\n@counted\ndef tick():\n    return tick.n\n",
        "renamed": COUNTER.replace("tick", "step") + "tick = step\n",
    }
    tests = "print(tick())\ndef test():\n    assert tick() == 2\ntest()\n"
    files = {f"{name}.py": text + tests for name, text in definitions.items()}
    files["helper/main.py"] = "from parts import clock as tick\n" + tests
    files["helper/parts.py"] = closure.replace("tick", "clock")
    rows = grade(folder(solution=COUNTER, cases="tick()\ntick(); tick()"), files)
    assert_all_pass(rows)
    assert [row["review"] for row in rows.values()] == [[]] * 8


def test_a_cached_function_may_recurse_deeply_to_fill_a_table(grade, folder):
    cached = (
        "import functools\nKNOWN = {}\n@functools.cache\ndef depth(n):\n"
        "    return KNOWN.get(n) or (n and depth(n - 1) + 1)\nKNOWN[900] = depth(900)\n"
    )
    task = folder(solution="def depth(n):\n    return n", cases="depth(1500)\ndepth(3)")
    assert_all_pass(grade(task, {"cached.py": cached}))


def test_a_test_that_captures_the_output_does_not_keep_it(grade, folder):
    show = "import io, sys\ndef show(n):\n    print(2 * n)\n"
    endings = {
        "closed": "with open('log', 'w') as f:\n    sys.stdout = f\n    show(1)\n    sys.stdout = sys.__stdout__",
        "put_back": "sys.stdout = io.StringIO()\nshow(1)\nsys.stdout = sys.__stdout__",
        "left": "sys.stdout = open('log', 'w')\nshow(1)\nsys.stdout.close()",
        "guarded": GUARD
        + "    old, sys.stdout = sys.stdout, io.StringIO()\n    show(1)\n    sys.stdout = old",
        "rewrapped": "sys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint = sys.stdout.write\n"
        "def show(n):\n    print(f'{2 * n}\\n')\nshow(1)",
    }
    files = {f"{name}.py": show + text for name, text in endings.items()}
    assert_all_pass(grade(folder(solution=show, cases="show(2)\nshow(7)"), files))


def test_slow_top_level_code_is_skipped_unless_the_function_needs_it(grade, folder):
    right = "import time, timeit\ndef half(n):\n    return n // 2\n"
    files = {
        "sleeps.py": right + "time.sleep(5)",
        "measures.py": right + "seconds = timeit.timeit(lambda: sum(range(999)))\nprint(seconds)",
        "waits_first.py": "import time\ntime.sleep(5)\n" + right,
        "needs.py": right.replace("// 2", "// TWO") + "TWO = time.sleep(5) or 2",
    }
    rows = grade(folder(solution=right, cases="half(4)\nhalf(9)"), files, "--call-timeout", 0.1)
    assert rows.pop("needs")["status"] == "timeout"
    assert_all_pass(rows)
    assert "was skipped (line 4" in rows["sleeps"]["review"][0]


ACCOUNT = """\
class Account:
    {}
    def deposit(self, n):
        self.log.append(n)
        return self.log[:]
"""
OWN_LOG = ACCOUNT.format("def __init__(self): self.log = []")


def test_a_test_of_a_class_changes_nothing(grade, folder, searching):
    task = folder(solution=OWN_LOG, cases="Account().deposit(5)\nAccount().deposit(7)")
    shared, test = ACCOUNT.format("log = []"), "a = Account()\na.deposit(99)\n"
    rows = grade(task, {"plain.py": shared, "tested.py": shared + test, "right.py": OWN_LOG + test})
    assert [row["score"] for row in rows.values()] == [50, 100, 50]
    assert "Account.log (line 2" in rows["tested"]["message"]


def test_an_instance_that_a_function_needs_is_set_up(grade, folder):
    solution = OWN_LOG + "def history(n):\n    return [1, n]\n"
    task = folder(solution=solution, cases="history(4)\nAccount().deposit(7)")
    using = "def history(n):\n    return [*mine.log, n]\nmine = Account()\nmine.deposit(1)\n"
    assert grade(task, {"a.py": OWN_LOG + using})["a"]["score"] == 100


TICKET = """\
class Ticket:
    next_id = 1
    def __init__(self):
        self.id = Ticket.next_id
        Ticket.next_id += 1
"""
TICKET_CASES = "a = Ticket(); a.id\nTicket(); Ticket().id"


def test_a_test_may_hide_in_a_definition_or_look_like_set_up(grade, folder):
    files = {
        "class.py": TICKET + "class Tests:\n    sample = Ticket()\n",
        "default.py": TICKET + "def show(ticket=Ticket()):\n    print(ticket.id)\nshow()\n",
        "named.py": TICKET + "    def show(self):\n        print(mine.id)\nmine = Ticket()\n",
    }
    rows = grade(folder(solution="START = 1\n" + TICKET, cases=TICKET_CASES), files)
    assert [(row["score"], len(row["review"])) for row in rows.values()] == [
        (100, 0),
        (100, 0),
        (100, 1),
    ]
    assert "mine = Ticket()" in rows["named"]["review"][0]


def test_an_edit_does_not_rely_on_a_test_being_run(grade, folder, searching):
    total = "    def total(self, others):\n        return sum(a.id for a in others)\n"
    source = TICKET.replace("= 1\n", "= 0\n", 1) + total + "a = Ticket()\n"
    task = folder(solution="START = 1\n" + TICKET, cases=TICKET_CASES)
    assert grade(task, {"a.py": source})["a"]["slip"]["line"] == 2


PRICES = """\
PRICES = {}
def register(name, price):
    PRICES[name] = price
    return len(PRICES)
def price_of(name):
    return PRICES.get(name, -1)
"""
PRICE_CASES = 'price_of("pen")\nregister("cap", 3); price_of("cap")'


@pytest.mark.parametrize("call", ['register("pen", 9)', 'for n in ["pen"]: register(n, 9)'])
def test_a_call_that_may_set_the_model_answer_up_is_asked_about(lab, grade, folder, call):
    asked = lab("task", folder(solution=PRICES + call, cases=PRICE_CASES))
    assert (asked.status, "line 7: This call may be set-up or a test" in asked.err) == (2, True)
    assert lab("task", folder(solution=PRICES + GUARD + "    " + call)).status == 0
    assert lab("task", folder(solution=PRICES + 'price_of("pen")')).status == 0
    task = folder(solution=PRICES.replace("{}", '{"pen": 9}'))
    row = grade(task, {"a.py": PRICES + call})["a"]
    assert (row["score"], "may set the program up" in row["review"][0]) == (100, True)
