import pytest

from ...cross_check.referee import replay_hexagram, replay_knight, replay_sliding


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
