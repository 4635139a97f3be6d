import gc

import pytest


def test_a_seed_repeats_a_random_start(command):
    outputs = [command("exam_ap_r7", "--size", 2, "--seed", seed).out for seed in (1, 1, 2, 3)]
    assert outputs[0] == outputs[1]
    assert len(set(outputs)) > 1


def test_the_default_is_three_by_three(command):
    result = command("exam_ap_r7", "--max-boards", 1)
    assert sorted("".join(result.out.splitlines()[1:4]).split()) == [*"12345678_"]


def test_a_board_may_be_typed_without_quotes(command):
    result = command("exam_ap_r7", "--start", *"413726598")
    assert result.out.endswith("動かした駒: 5 7 4 1 2 5 8\n移動回数: 7\n")


def test_no_solution_is_an_answer(command):
    result = command("exam_ap_r7", "--start", "21/34")
    assert result.status == 0
    assert "移動方法がありません" in result.out.splitlines()[-1]


def test_the_limit_stops_the_search_and_progress_shows_on_a_terminal(command, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    result = command("exam_ap_r7", "--size", 4, "--seed", 1, "--max-boards", 10_001)
    assert result.status == 3
    assert "10,000 …\r" in result.err
    assert "bfs-lab solve" in result.err
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--start 123/456/789", 2, "only after a move"),
        ("--start 113/456/789", 2, "repeated: 1"),
        ("--start 12/43 --size 3", 2, "2×2"),
        ("--size 1", 2, "at least 2"),
        ("--size x", 2, "'x'"),
        ("--max-boards 0", 2, "at least 1"),
        ("--size 1000", 3, "20 cells"),
    ],
)
def test_refusals(command, arguments, status, cause):
    result = command("exam_ap_r7", *arguments.split())
    assert (result.status, result.out) == (status, "")
    assert cause in result.err
