"""A stop is paid for once, and a loss that may be the sandbox's doing is explained and flagged."""

import socket

import pytest

from bfs_lab.grader.sandbox import runner

from .programs import TOTAL, first_failure, python_task


def total(*lines):
    return "def total(numbers):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("body", "stop"),
    [
        (["i = 1", "while i: i += 1"], "timeout"),
        (["rows = []", "while True: rows.append([0] * 10**6)"], "memory"),
    ],
)
@pytest.mark.slow
def test_only_the_first_run_reaches_the_full_limit(
    grade, searching, tmp_path, monkeypatch, body, stop
):
    run_requests, costs = runner.run_requests, []

    def counting(files, harness, requests, limits, cancel, meter, *rest, **settings):
        replies = run_requests(files, harness, requests, limits, cancel, meter, *rest, **settings)
        costs.append(meter.last_call)
        return replies

    monkeypatch.setattr(runner, "run_requests", counting)
    monkeypatch.setattr("bfs_lab.grader.repair.search.BUDGET", 0.4)
    options = "--call-timeout", 0.5, "--memory", 384
    row = grade(python_task(tmp_path), {"a.py": total(*body)}, *options)["a"]
    assert (row["status"], first_failure(row)["place"][:6]) == (stop, "line 3")
    assert sorted(costs)[-2] < max(costs) / 2


def test_running_out_of_the_total_time_gives_a_line(grade, tmp_path):
    files = {"a.py": total("for i in range(10**9):", "    pass")}
    row = grade(python_task(tmp_path), files, "--timeout", 0.1)["a"]
    assert first_failure(row)["place"].startswith("line 2")


def test_endless_recursion_past_a_huge_limit_is_named(grade, tmp_path):
    source = "import sys\nsys.setrecursionlimit(10**9)\n" + total("return 1 + total(numbers)")
    row = grade(python_task(tmp_path), {"a.py": source}, "--memory", 64)["a"]
    failure = first_failure(row)
    assert (failure["place"][:6], "recursion" in failure["hint"]) == ("line 4", True)
    assert row["review"]


def test_an_overflow_is_flagged_only_if_it_comes_from_the_word_size(grade, tmp_path):
    files = {
        "length.py": total("return len(range(3 * 10**9))"),
        "slice.py": "from itertools import islice\n" + total("return sum(islice(numbers, 2**40))"),
        "loading.py": "N = len(range(3 * 10**9))\n" + total("return N"),
        "real.py": total("return 10.0 ** 400"),
    }
    rows = grade(python_task(tmp_path), files)
    flagged = {name for name, row in rows.items() if "32-bit" in str(row["review"])}
    assert flagged == {"length", "slice", "loading"}


def test_trust_is_advised_for_a_package_and_never_for_a_file(grade, tmp_path):
    files = {
        f"uses_{name}.py": f"from {name} import total" for name in ("solution", "mate", "numpy")
    }
    rows = grade(python_task(tmp_path), {**files, "mate.py": TOTAL})
    for name in ("solution", "mate"):
        row = rows[f"uses_{name}"]
        assert (row["status"], "trusted" in str(row["review"])) == ("not-graded", False)
        assert f"{name}.py was not handed in" in str(row["review"])
    assert "removes the protection" in rows["uses_numpy"]["review"][0]


def test_the_sandbox_explains_its_own_refusals(grade, tmp_path, unused_listener):
    files = {
        "resolves.py": total("import socket", f"socket.create_connection({unused_listener})"),
        "connects.py": total("import socket", f"socket.socket().connect({unused_listener})"),
        "writes.py": total("open('out', 'wb').truncate(10**9)"),
    }
    hints = {
        name: first_failure(row)["hint"]
        for name, row in grade(python_task(tmp_path), files).items()
    }
    assert hints["resolves"] == hints["connects"] == "The sandbox has no network."
    assert "at most 64 MB" in hints["writes"]


@pytest.fixture
def unused_listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()


def test_a_skipped_call_is_flagged_if_the_work_may_need_it(grade, tmp_path):
    filling = "M = {}\n" + total("M.update({1: 3, 3: 3, 4: 15})", "return 0") + "print(total([]))\n"
    files = {
        "warm.py": filling + total("return M[numbers[0]]"),
        "wrong.py": total("return 0") + "total([])\n",
        "stopped.py": TOTAL + "if __name__ == '__main__':\n    sum(range(10**9))\n",
    }
    rows = grade(python_task(tmp_path), files, "--call-timeout", 0.1)
    assert "was skipped (line 5: print(total([])))" in rows["warm"]["review"][0]
    assert "was skipped" in first_failure(rows["warm"])["hint"]
    assert rows["wrong"]["review"] == []
    assert rows["stopped"]["review"][0].startswith("A statement was stopped at a limit")
