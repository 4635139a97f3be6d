"""Each case of a script is a run of its own, as it is on the student's computer."""

import pytest

READ = "n = int(input())\nnumbers = [int(word) for word in input().split()]\n"
TOTAL = READ + "print(sum(numbers))\n"
CASES = 'input("3", "1 2 3")\ninput("1", "7")\ninput("4", "-5 2 9 10")'
LOOP = READ + "i = 0\ntotal = 0\nwhile i < n:\n    total += numbers[i]\n{}print(total)\n"


@pytest.mark.parametrize("options", [(), pytest.param(("--trusted",), marks=pytest.mark.slow)])
def test_a_run_finds_nothing_that_an_earlier_one_left(grade, folder, options):
    files = {
        "folder.py": "import os\nos.mkdir('out')\n" + TOTAL,
        "handler.py": "import logging, sys\nlog = logging.getLogger('mine')\n"
        f"log.addHandler(logging.StreamHandler(sys.stdout))\n{READ}log.error(sum(numbers))",
        "appends.py": READ + "print(*numbers, file=open('log', 'a', buffering=1))\n"
        "print(sum(map(int, open('log').read().split())))",
    }
    rows = grade(folder(solution=TOTAL, cases=CASES), files, *options)
    assert [(row["score"], row["review"]) for row in rows.values()] == [(100, [])] * len(files)


def test_a_stopped_run_keeps_the_marks_of_the_earlier_ones(grade, folder):
    files = {"a.py": TOTAL + "while n == 1:\n    pass\n", "broken.py": "print(1"}
    rows = grade(folder(solution=TOTAL, cases=CASES), files, "--call-timeout", "0.1")
    assert (rows["a"]["status"], rows["a"]["score"]) == ("timeout", 33.33)
    assert "never ends" in rows["a"]["checks"][0]["failure"]["hint"]
    assert "could not be loaded" in rows["broken"]["message"]


@pytest.mark.parametrize(
    ("solution", "cases", "counting"),
    [
        (TOTAL, CASES, LOOP.format("    i += 1\n")),
        (TOTAL, CASES.replace('", "', '"); input("'), LOOP.format("    i += 1\n")),
        (
            "import sys\ninput()\nprint(sum(map(int, sys.stdin)))",
            "input(2, 5, 6)\ninput(1, 7)\ninput(3, 4, 9, 1)",
            "print(sum(int(input()) for _ in range(int(input()))))",
        ),
    ],
    ids=["words", "two calls", "lines"],
)
def test_fresh_inputs_keep_a_count_that_the_model_ignores(grade, folder, solution, cases, counting):
    row = grade(folder(solution=solution, cases=cases), {"a.py": counting})["a"]
    assert (row["score"], row["review"]) == (100, [])


def test_a_missing_line_is_one_slip(grade, folder, searching):
    files = {
        "step.py": LOOP.format(""),
        "start.py": "def main():\n" + "".join(f"    {line}\n" for line in TOTAL.splitlines()),
    }
    rows = grade(folder(solution=TOTAL, cases=CASES), files, "--call-timeout", "0.1")
    assert [(row["score"], row["slip"]["kind"]) for row in rows.values()] == [
        (75, "dropped-line")
    ] * 2


def test_a_script_ends_as_it_does_at_home(grade, folder, searching):
    right = "print(2 * int(input()))\n"
    files = {
        "pauses.py": right + "input('Press Enter to exit')",
        "named_pause.py": right + "key = input('Press Enter to exit')",
        "at_exit.py": "import atexit\natexit.register(print, 2 * int(input()))",
        "hard_exit.py": "import os\nprint(2 * int(input()), flush=True)\nos._exit(0)\nprint(0)",
        "greedy.py": "a = input()\nb = input()\nprint(int(a) + int(b))",
        "no_data.py": "print(2 * int(open('input.txt').read()))",
    }
    rows = grade(folder(solution=right, cases='input("3")\ninput("10")\ninput("8")'), files)
    assert [name for name, row in rows.items() if row["status"] == "passed"] == [
        "at_exit",
        "hard_exit",
        "named_pause",
        "pauses",
    ]
    assert "more lines than" in rows["greedy"]["checks"][0]["failure"]["hint"]
    assert "FileNotFoundError" in rows["no_data"]["review"][0]
