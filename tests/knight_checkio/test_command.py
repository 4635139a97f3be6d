import pytest


@pytest.mark.parametrize("move", ["b1-d5", "B1-D5", "b1 d5", "ｂ１－ｄ５", "Ｂ１ーＤ５", "b1 - d5"])
def test_ways_to_type_a_move(command, move):
    assert command("knight_checkio", move) == (0, "2\n", "")
    assert command("knight_checkio", *move.split()).out == "2\n"


def test_path_draws_the_route(command):
    lines = command("knight_checkio", "b1-d5", "--path").out.splitlines()
    assert lines[:2] == ["2", "b1 -> c3 -> d5"]
    assert lines[5].split() == [*"5...2...."]
    assert lines[9].split() == [*"1.0......"]


def test_client_adds_the_first_line(command):
    first, rest = command("knight_checkio", "--submission", "--client").out.split("\n", 1)
    assert first == "#!/usr/bin/env checkio --domain=py run shortest-knight-path"
    assert rest == command("knight_checkio", "--submission").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("b1-d55", "d55 is off the board"),
        ("i1-d5", "i1 is off the board"),
        ("b1", "not two squares"),
        ("", "give two squares"),
        ("b1-d5 --method astar", "bitboard"),
        ("b1-d5 --method formula --path", "only count"),
        ("b1-d5 --submission", "takes no move"),
    ],
)
def test_bad_input(command, arguments, cause):
    result = command("knight_checkio", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
