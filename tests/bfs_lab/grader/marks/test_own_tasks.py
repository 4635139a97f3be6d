"""A teacher's own task compares what it is about, and cannot be answered from the handout."""

import pytest

from ....processes import python

MEDIAN = "def median(xs):\n    xs.sort()\n    return xs[len(xs) // 2]\n"
MEDIAN_CASES = "median([3, 1, 2])\nmedian([9, 5, 7, 4, 8])\nmedian([6])\nmedian([14, 12, 13])"
TOTAL = """○total()
  整数型: s ← 0
  整数型: i
  for (i を 1 から 4 まで 1 ずつ増やす)
    s ← s ＋ i
  endfor
  s を出力する
"""
LOOP = "def total():\n    s = 0\n    for i in range(1, 5):\n        s = s + i\n    print({})\n"
STACK = """class Stack:
    def __init__(self):
        self.items = []
    def push(self, x):
        self.items.append(x)
    def pop(self):
        return self.items.pop()
"""
UNIQUE = """def unique(xs):
    seen = []
    for x in xs:
        if x not in seen:
            seen.append(x)
    return seen
"""
UNIQUE_CASES = "unique([1, 1, 2])\nunique([3, 4, 3, 5])\nunique([5, 1, 4, 1])\nunique([2, 2])"


def scores(rows):
    return {name: row["score"] for name, row in rows.items()}


def test_a_function_is_judged_by_its_value_and_its_type(grade, folder):
    right = "def median(xs):\n    return sorted(xs)[len(xs) // 2]\n"
    files = {
        "copying.py": right,
        "printing.py": right.replace("    return", "    print(xs)\n    return"),
        "real.py": right.replace("2]", "2] / 1"),
    }
    rows = grade(folder(solution=MEDIAN, cases=MEDIAN_CASES), files)
    assert scores(rows) == {"copying": 100, "printing": 100, "real": 0}
    assert (rows["copying"]["remarks"], len(rows["printing"]["remarks"])) == ([], 1)


def test_a_list_is_no_tuple(grade, folder):
    task = folder(solution="def pair(a):\n    return (a, a + 1)", cases="pair(1)")
    row = grade(task, {"a.py": "def pair(a):\n    return [a, a + 1]"})["a"]
    assert "not its type" in row["checks"][0]["failure"]["hint"]


def test_the_teacher_can_ask_for_the_arguments(grade, folder, lab):
    task = folder(solution=MEDIAN, cases=MEDIAN_CASES, task="compare = result, arguments")
    assert "the arguments after median" in lab("task", task).out
    rows = grade(task, {"a.py": "def median(xs):\n    return sorted(xs)[len(xs) // 2]"})
    assert scores(rows) == {"a": 25}


@pytest.mark.parametrize(
    ("kind", "adding", "result"),
    [
        (
            "program",
            "大域: 整数型: total ← 0\n○add(整数型: n)\n  total ← total ＋ n\n",
            "○整数型: result()\n  return total\n",
        ),
        (
            "solution",
            "total = 0\ndef add(n):\n    global total\n    total += n\n",
            "def result():\n    return total\n",
        ),
    ],
)
def test_a_task_that_compares_nothing_is_refused(folder, lab, tmp_path, kind, adding, result):
    wrong = tmp_path / "wrong.py"
    wrong.write_text("def add(n):\n    pass\ndef result():\n    return 0\n")
    task = folder(**{kind: adding}, cases="add(3); add(4)")
    for refused in lab("task", task), lab("grade", task, wrong):
        assert (refused.status, "any program would pass" in refused.err) == (2, True)
    task = folder(**{kind: adding + result}, cases="add(3); add(4); result()")
    assert (lab("task", task).status, lab("grade", task, wrong).status) == (0, 1)


def test_a_label_is_a_small_slip_and_a_constant_is_no_answer(grade, folder):
    files = {
        "plain.py": LOOP.format("s"),
        "label.py": LOOP.format('"total:", s'),
        "wrong.py": LOOP.format('"total:", -s'),
        "constant.py": "def total():\n    print(10)\n",
        "disguised.py": LOOP.format("10"),
    }
    rows = grade(folder(program=TOTAL, cases="total()"), files)
    marks = scores(rows)
    assert (marks["plain"], marks["label"], rows["wrong"]["correctness"]["score"]) == (100, 90, 0)
    assert all(marks[name] <= 10 and rows[name]["review"] for name in ("constant", "disguised"))


@pytest.mark.parametrize(("ending", "score"), [("", 70), ("  改行する\n", 0)])
def test_line_breaks_count_only_if_the_source_names_them(grade, folder, ending, score):
    program = f'○bar()\n  "*" を出力する\n{ending}  "+" を出力する\n'
    rows = grade(folder(program=program, cases="bar()"), {"a.py": 'def bar():\n  print("*+")'})
    assert rows["a"]["correctness"]["score"] == score


def test_a_script_in_the_notation_is_a_task(grade, lab, tmp_path):
    (tmp_path / "p.txt").write_text(TOTAL.removeprefix("○total()\n"), "utf-8")
    assert lab("task", tmp_path / "t", "--from", tmp_path / "p.txt").status == 0
    script = "s = 0\nfor i in range(1, 5):\n    s += i\nprint(s)\n"
    rows = grade(tmp_path / "t", {"a.py": script, "b.py": LOOP.format("s") + "total()\n"})
    assert scores(rows) == {"a": 100, "b": 100}


def test_a_program_may_read_its_input(grade, folder, lab):
    cases = 'input("3", "4")\ninput("10", "20")\ninput("7", "7")'
    task = folder(solution="a = int(input())\nb = int(input())\nprint(a + b)", cases=cases)
    files = {
        "prompt.py": 'print(int(input("a? ")) + int(input("b? ")))',
        "stdin.py": "import sys\nprint(sum(map(int, sys.stdin)))",
        "text.py": "print(input() + input())",
    }
    assert scores(grade(task, files)) == {"prompt": 100, "stdin": 100, "text": 0}
    assert r"('3\n4\n', '7\n')" in lab("starter", task).out


@pytest.mark.parametrize("options", [[], ["--trusted"]])
def test_every_way_to_read_and_write_works(grade, folder, options):
    cases = 'input("3", "4")\ninput("10", "20")\ninput("7", "7")'
    task = folder(solution="a = int(input())\nb = int(input())\nprint(a + b)", cases=cases)
    reading = [
        "text = sys.stdin.buffer.read()",
        "sys.stdin.reconfigure(encoding='utf-8'); text = input() + ' ' + sys.stdin.readline()",
        "with open(0) as file: text = file.read()",
        "text = open('/dev/stdin', 'rb').read()",
        "text = os.read(0, os.fstat(0).st_size)",
        "sys.stdin = io.TextIOWrapper(sys.stdin.detach()); text = sys.stdin.read()",
        "text = sys.__stdin__.read(); sys.stdin.close()",
    ]
    writing = [
        "print(total, file=sys.__stdout__)",
        "os.write(1, b'%d\\n' % total)",
        "print(total, file=open(1, 'w'))",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(total)",
    ]
    program = "import io, os, sys\n{}\ntotal = sum(map(int, text.split()))\n{}\n"
    files = {
        f"s{number}.py": program.format(line, writing[number % len(writing)])
        for number, line in enumerate(reading)
    }
    assert [*scores(grade(task, files, *options)).values()] == [100] * len(reading)


def test_a_function_may_read_through_a_name_that_was_bound_while_loading(grade, folder):
    main = "def main():\n    print(2 * int(input()))\n"
    task = folder(solution=main, cases='input("3", "9"); main()\ninput("10"); main()')
    fast = "import sys\ninput = sys.stdin.readline\n" + main
    assert scores(grade(task, {"fast.py": fast})) == {"fast": 100}


def test_cases_may_use_a_class_a_constant_and_set_up_code(grade, folder, lab):
    cases = "s = filled(SIZES); s.pop()\ns = Stack(); s.push(4); s.push(5); s.pop(); s.pop()"
    task = folder(solution="SIZES = [7, 8]\n" + STACK, cases=cases)
    set_up = "def filled(xs):\n    s = Stack()\n    for x in xs:\n        s.push(x)\n    return s\n"
    (task / "setup.py").write_text(set_up, "utf-8")
    files = {"a.py": STACK.replace("items", "data"), "b.py": STACK.replace(".pop()", ".pop(0)")}
    assert scores(grade(task, files)) == {"a": 100, "b": 0}
    assert "def filled" in lab("starter", task).out


def test_a_linked_list_is_compared_by_its_shape(grade, folder):
    program = "○Node: push(Node: p, 整数型: k)\n  Node: q ← Node(k, p)\n  return q\n"
    cases = "push(Node(1, 未定義の値), 2)\npush(未定義の値, 5)"
    task = folder(program=program, cases=cases, task="record = Node(val, next)")
    own = "class Node:\n  def __init__(s, v):\n    s.next = None\n    s.val = v\n"
    own += "def push(p, k):\n  q = Node(k)\n  q.next = p\n  return q\n"
    rows = grade(task, {"a.py": own, "b.py": own.replace("q.next = p", "pass")})
    assert [row["correctness"]["score"] for row in rows.values()] == [70, 35]


def test_banned_and_required_constructs_are_read_from_the_code(grade, folder):
    model = "def total(xs):\n    return xs[0] + total(xs[1:]) if xs else 0\n"
    task = folder(solution=model, cases="total([1, 2])", task="ban = sum\nrequire = recursion")
    files = {
        "comment.py": model + "# no sum() here\nassert total([1]) == sum([1])\n",
        "named.py": "def total(xs):\n  sum = xs and xs[0] + total(xs[1:])\n  return sum or 0",
        "short.py": "total = lambda xs: xs[0] + total(xs[1:]) if xs else 0",
        "banned.py": "def total(xs):\n    return total([]) + sum(xs) if xs else 0",
        "loop.py": "def total(xs):\n  s = 0  # total(xs)\n  for x in xs:\n    s += x\n  return s",
    }
    assert scores(grade(task, files)) == {
        "comment": 100,
        "named": 100,
        "short": 100,
        "banned": 10,
        "loop": 10,
    }


def test_the_starter_checks_the_shown_cases_and_hides_the_rest(folder, lab, tmp_path):
    model = "LIMIT = [41]\ndef double(n, top=LIMIT):\n    return 2 * n\n"
    task = folder(solution=model, cases="[hidden] 9\ndouble(617)\n[shown] 1\ndouble(4)")
    starter = lab("starter", task).out
    assert not any(secret in starter for secret in ("617", "1234", "41", "2 * n"))
    (tmp_path / "s.py").write_text(starter.replace("raise NotImplementedError", "return n + n"))
    assert python(tmp_path / "s.py").stdout.split() == [b"OK", b"8", b"/", b"8"]


def test_a_table_is_capped_and_a_fresh_difference_is_only_a_review(grade, folder):
    table = "{'[3, 1, 2]': 2, '[9, 5, 7, 4, 8]': 7, '[6]': 6, '[14, 12, 13]': 13}"
    files = {
        "table.py": f"def median(xs):\n    return {table}[str(xs)]",
        "lower.py": "def median(xs):\n    return sorted(xs)[(len(xs) - 1) // 2]",
    }
    rows = grade(folder(solution=MEDIAN, cases=MEDIAN_CASES), files)
    assert scores(rows) == {"table": 10, "lower": 100}
    assert "passes every case, but" in rows["lower"]["review"][0]


def test_fresh_inputs_keep_what_the_cases_share_and_what_is_allowed(grade, folder):
    model = "def span(xs):\n    return max(xs) - min(xs)\n"
    task = folder(
        solution=model, cases="span([1, 4, 6])\nspan([2, 9])", task="allowed = len(xs) > 1"
    )
    rows = grade(task, {"a.py": "def span(xs):\n    return xs[-1] - xs[0] + 0 * xs[1]"})
    assert (rows["a"]["score"], rows["a"]["review"]) == (100, [])


def test_cases_are_proposed_for_python(lab, tmp_path):
    model = "def sign(n: int):\n    if n % 2:\n        return 'odd'\n    return 'even'\n"
    (tmp_path / "m.py").write_text(model)
    assert (
        lab("task", tmp_path / "a", "--from", tmp_path / "m.py", "--json").json["unreached"] == []
    )
    given = lab("task", tmp_path / "b", "--from", tmp_path / "m.py", "--call", "sign(8)", "--json")
    assert (given.json["cases"], given.json["unreached"]) == (["sign(8)"], ["No case runs line 3."])
    assert "\n# sign(" in (tmp_path / "b/cases.txt").read_text("utf-8")


def test_credit_falls_with_the_size_of_the_repair(grade, folder, searching):
    own = UNIQUE.replace("seen", "kept")
    files = {
        "one.py": own.replace("kept.append(x)", "kept += x"),
        "two.py": own.replace("kept.append(x)", "kept += x").replace("xs:", "xs"),
        "unfinished.py": "def unique(xs):\n    kept = []\n    return kept\n",
        "nothing.py": "def unique(xs):\n    pass\n",
    }
    rows = grade(folder(solution=UNIQUE, cases=UNIQUE_CASES), files)
    assert scores(rows) == {"one": 75, "two": 56.25, "unfinished": 40, "nothing": 0}
    assert rows["one"]["repair"] == [rows["one"]["slip"]]
    assert rows["one"]["slip"]["after"].strip() == "kept.append(x)"
    assert ([edit["line"] for edit in rows["two"]["repair"]], rows["two"]["slip"]) == ([3, 5], None)


def test_a_classmate_shows_the_line_but_changes_no_mark(grade, folder, searching, tmp_path):
    right = "def unique(xs):\n    order = dict.fromkeys(xs, 'mine')\n    first = order.keys()\n"
    right += "    second = tuple(first)\n    return list(second)\n"
    wrong = right.replace("dict.fromkeys(xs, 'mine')", "dict.items(xs, 1)")
    task, saved = folder(solution=UNIQUE, cases=UNIQUE_CASES), tmp_path / "r.json"
    alone = grade(task, {"wrong.py": wrong})["wrong"]
    options = "--feedback", tmp_path / "f", "--results", saved
    row = grade(task, {"right.py": right}, *options)["wrong"]
    assert (alone["repair"], row["slip"]["line"], row["score"]) == ([], 2, alone["score"])
    assert "mine" not in (tmp_path / "f/wrong.txt").read_text("utf-8")


def test_an_unhandled_empty_input_is_named(grade, folder, searching):
    task = folder(solution="def top(xs):\n    return max([0, *xs])", cases="top([])\ntop([2, 5])")
    row = grade(task, {"a.py": "def top(xs):\n    xs.sort()\n    return xs.pop()"})["a"]
    assert row["slip"]["kind"] == "empty-input"


def test_each_shown_case_starts_with_fresh_globals(folder, lab, tmp_path):
    program = "大域: 整数型: n ← 0\n○整数型: add(整数型: k)\n  n ← n ＋ k\n  return n\n"
    starter = lab("starter", folder(program=program, cases="add(1)\nadd(2)\nadd(3)\nadd(4)")).out
    body = "global n\n    n += k\n    return n\nn = 0"
    (tmp_path / "s.py").write_text(starter.replace("raise NotImplementedError", body), "utf-8")
    assert python(tmp_path / "s.py").stdout.split()[::4] == [b"OK", b"OK"]


def test_an_empty_function_earns_nothing(grade, folder):
    task = folder(solution="def order(xs):\n    xs.sort()", cases="order([1, 2])\norder([2, 1])")
    assert scores(grade(task, {"a.py": "def order(xs):\n    pass"})) == {"a": 0}


def test_a_misspelt_constructor_is_repaired(grade, folder, searching):
    task = folder(solution=STACK, cases="s = Stack(); s.push(4); s.pop()")
    assert grade(task, {"a.py": STACK.replace("__init__", "_init_")})["a"]["slip"]["line"] == 2


def test_two_slips_that_hide_each_other(grade, folder, searching):
    own = LOOP.format("s").replace("s + i", "s * i").replace("1, 5", "1, 4")
    row = grade(folder(program=TOTAL, cases="total()"), {"a.py": own})["a"]
    assert (row["score"], [edit["line"] for edit in row["repair"]]) == (56.25, [3, 4])


def test_an_unfinished_translation_earns_the_part_that_is_there(grade, folder):
    begun = "def total():\n    s = 0\n    for i in range(1, 5):\n        pass\n"
    row = grade(folder(program=TOTAL, cases="total()"), {"a.py": begun})["a"]
    assert (row["score"], "unfinished" in row["remarks"][0]) == (37.5, True)


@pytest.mark.slow
def test_a_while_loop_that_never_steps_its_counter_has_one_slip(grade, folder, searching):
    code = "def total():\n    s = 0\n    i = 1\n    while i < 5:\n        s = s + i\n    print(s)\n"
    row = grade(folder(program=TOTAL, cases="total()"), {"a.py": code})["a"]
    assert (row["score"], row["slip"]["after"].strip()) == (75, "i += 1")


def test_a_scripts_starter_checks_itself_and_is_no_part_of_the_work(grade, folder, lab, tmp_path):
    cases = "\n".join(f'input("{number}")' for number in (13, 25, 7, 11))
    task = folder(solution="print(int(input()) * 2)", cases=cases)
    starter = lab("starter", task).out
    right, wrong = (f"{starter}print(int(input('n? ')) {step})\n" for step in ("* 2", "+ 13"))
    (tmp_path / "s.py").write_text(wrong, "utf-8")
    assert python(tmp_path / "s.py", "check").stdout.split()[::4] == [b"OK", b"NG"]
    rows = grade(task, {"right.py": right, "wrong.py": wrong})
    assert (scores(rows), rows["wrong"]["review"]) == ({"right": 100, "wrong": 25}, [])


def test_a_starter_keeps_the_shape_of_the_classes(lab, folder, tmp_path):
    solution = (
        "import dataclasses\nSECRET = 7\nclass Refused(Exception):\n    pass\n"
        "@dataclasses.dataclass\nclass Item:\n    name: str\n    price: int = SECRET\n"
        "class Gift(Item):\n    @classmethod\n    def named(cls, name):\n        return cls(name)\n"
        "    @property\n    def cost(self):\n        return self.price + 1\n"
    )
    task, starter = (
        folder(solution=solution, cases='Gift.named("a").cost\nGift("b", 2).cost'),
        tmp_path / "s.py",
    )
    assert lab("starter", task, "--output", starter).status == 0
    text = starter.read_text("utf-8")
    assert "SECRET" not in text and "class Refused(Exception):\n    pass" in text
    for body in ("return cls(name, 7)", "return self.price + 1"):
        text = text.replace("raise NotImplementedError", body, 1)
    starter.write_text(text, "utf-8")
    assert python(starter).stdout.startswith(b"OK 8")
