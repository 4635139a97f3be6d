import json
import random

import pytest

from ...cross_check.referee import replay_hexagram, replay_knight, replay_sliding, scramble


def test_sliding(lab):
    data = lab("solve", "sliding", "867/254/391", "--json").json
    assert replay_sliding(data["path"], (8, 6, 7, 2, 5, 4, 3, 0, 1), 3) == data["moves"] == 31
    assert lab("solve", "sliding", *"413726598").out.endswith("5 7 4 1 2 5 8\nmoves: 7\n")


def test_the_goal_takes_no_move(lab):
    assert lab("solve", "sliding", "12/34", "--json").json["path"] == [[1, 2, 3, 0]]


def test_no_solution_is_an_answer(lab):
    result = lab("solve", "sliding", "123/456/879", "--json")
    assert (result.status, result.json["moves"], result.json["path"]) == (0, None, None)


def test_hexagram(lab):
    data = lab("solve", "hexagram", "--json").json
    assert replay_hexagram(data["path"], "1111110222222", "2222220111111") == data["moves"] == 30
    other = lab("solve", "hexagram", "--start", "2222202111111", "--json").json
    assert other["path"] == ["2222202111111", "2222220111111"]


def test_knight(lab):
    data = lab("solve", "knight", "Ｂ１", "d5", "--json").json
    assert replay_knight(data["path"], "b1", "d5") == data["moves"] == 2


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("sliding", 2, "solve sliding 867/254/391"),
        ("sliding 11/34", 2, "repeated: 1"),
        ("hexagram --goal 1111110222223", 2, "same pieces"),
        ("hexagram --max-states 10", 3, "limit of 10"),
        ("knight b1-d55", 2, "off the board"),
        ("knight b1-d5 --goal a1", 2, "takes no --goal"),
    ],
)
def test_refusals(lab, arguments, status, cause):
    result = lab("solve", *arguments.split())
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


def test_a_rectangle_with_its_own_goal(lab):
    data = lab("solve", "sliding", "12/34/05", "--goal", "01/32/54", "--json").json
    assert replay_sliding(data["path"], (1, 2, 3, 4, 0, 5), 2, (0, 1, 3, 2, 5, 4)) == data["moves"]
    assert "the goal is 2x2" in lab("solve", "sliding", "123/450", "--goal", "12/30").err


def test_a_huge_unsolvable_board_gets_the_parity_reason(lab):
    result = lab("solve", "sliding", " ".join(map(str, [2, 1, *range(3, 10_001)])))
    assert (result.status, "an odd number of swaps" in result.out) == (0, True)


def test_a_huge_easy_board(lab):
    board = scramble(20, 20, 30, random.Random(1))
    assert replay_sliding(lab("solve", "sliding", *board, "--json").json["path"], board, 20) <= 30


@pytest.mark.parametrize("size", [5, 10])
def test_a_large_board_ends_with_a_proved_bound(lab, size):
    board = scramble(size, size, 300, random.Random(1))
    result = lab("solve", "sliding", *board, "--max-states", 1000, "--json")
    distances = (
        abs(n // size - (t - 1) // size) + abs(n % size - (t - 1) % size)
        for n, t in enumerate(board)
        if t
    )
    assert (result.status, "path" in result.json) == (3, False)
    assert sum(distances) <= result.json["lower_bound"] <= 300


def test_a_batch_goes_on_after_a_bad_line(lab):
    text = '# boards\r\n"8,6,7,2,5,4,3,0,1"\r\n\r\n11/34\r\n21/34  # odd\r\n１２／４３'
    result = lab("solve", "sliding", "--batch", "-", stdin=text.encode("utf-16"))
    entries = [json.loads(line) for line in result.out.splitlines()]
    assert [(entry["line"], entry.get("moves", "bad")) for entry in entries] == [
        (2, 31),
        (4, "bad"),
        (5, None),
        (6, 1),
    ]
    assert (result.status, "repeated: 1" in entries[1]["error"]) == (2, True)
    assert "holds no board" in lab("solve", "sliding", "--batch", "-", stdin="\n").err


def test_more_kinds_of_piece(lab):
    data = lab("solve", "hexagram", "--start", "1111111110234", "--json").json
    assert replay_hexagram(data["path"], "1111111110234", "4320111111111") == data["moves"]
    assert (
        lab("solve", "hexagram", "1122330445566", "--goal", "1122303445566", "--json").json["moves"]
        == 1
    )


def test_other_chessboards(lab):
    assert "b2 cannot be reached" in lab("solve", "knight", "a1-b2", "--board", "3x3").out
    data = lab("solve", "knight", "a1-b2", "--board", "3×4", "--json").json
    assert replay_knight(data["path"], "a1", "b2", 3, 4) == data["moves"]
    assert lab("solve", "knight", "y1-AC3", "--board", "30x3", "--json").json["path"] == [
        "y1",
        "aa2",
        "ac3",
    ]
    assert lab("solve", "knight", "a1-b3", "--board", "999x9").status == 3
