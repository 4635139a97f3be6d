import re

import pytest

from hexagram_port.star import draw_star


@pytest.mark.no_cover
def test_draw_leaves_the_port_as_it_was(command):
    command("hexagram_port", "--draw", "--goal", "1110111222222")
    assert "総数 9235 個" in command("hexagram_port").out


def test_draw_shows_stars(command):
    drawn = command("hexagram_port", "--draw", "--goal", "★ ★★□★ ★★☆ ☆☆☆☆ ☆").out
    assert "".join(re.findall("[★☆□]", drawn)) == "★★★★★★□☆☆☆☆☆☆★★★□★★★☆☆☆☆☆☆"


def test_stars_fall_back_to_ascii():
    assert draw_star([1] * 6 + [0] + [2] * 6, "cp1252").isascii()


def test_a_start_that_is_the_goal_needs_no_move(command):
    output = command("hexagram_port", "--start", "２２２２２２０１１１１１１").out
    assert output.startswith(" 2\n 2 2 2 2\n 2 0 1\n 1 1 1 1\n 1\n\n\n総数 1 個\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--start 111111022222", "not 12"),
        ("--start 1111111222222", "one blank"),
        ("--start 1111110222223", "not 6 and 5"),
        ("--goal 111111x222222", "'x' in place 7"),
        ("max --goal 1111110222222", "no --goal"),
        ("min", "example"),
    ],
)
def test_bad_input(command, arguments, cause):
    result = command("hexagram_port", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_the_two_ends_may_meet_from_either_side(command):
    for goal, boards in (("1111210122222", 5), ("1111211022222", 4)):
        assert command("hexagram_port", "--draw", "--goal", goal).out.count("□") == boards


@pytest.mark.parametrize(
    ("arguments", "moves"),
    [([], 30), (["--goal", "1110111222222"], 1), (["--goal", "1111110222222"], 0)],
)
def test_draw_numbers_the_moves_and_counts_them(command, arguments, moves):
    drawn = command("hexagram_port", "--draw", *arguments).out
    assert drawn.startswith("START\n") and drawn.count("□") == moves + 1
    assert re.findall(r"^- (\d+) -$", drawn, re.MULTILINE) == [*map(str, range(1, moves + 1))]
    assert re.findall(r"最短手数 (\d+) 手", drawn) == [str(moves)]
