import pytest

from bfs_lab.text.answer_sheet import read_arguments, read_sheet


@pytest.mark.parametrize(
    "line",
    [
        *("エ: f(x, y)", "エ＝f(x, y)", "エ　f(x, y)", "ｴ f(x, y)", "工：f(x, y)", "エf(x, y)"),
        *("(エ) f(x, y)", "【エ】f(x, y)", "・エ: f(x, y)", "設問２ エ f(x, y)", "空欄エ: f(x, y)"),
        *('エ,"f(x, y)",,', "エ\tf(x, y)", "エ:\n  f(x, y)", "エ = 'f(x, y)'"),
    ],
)
@pytest.mark.parametrize("above", ["", "アルゴリズムの解答\n\n設問2\n", "A list of my answers\n"])
def test_ways_to_label_an_answer(line, above):
    assert read_sheet(f"{above}{line}\n\n# done\n") == ({"エ": "f(x, y)"}, [])


def test_a_board_may_take_several_lines():
    for board in ("8 6\n2 9", "{{8, 6},\n{2, 9}}"):
        assert read_sheet(f"Q1: {board}\nB. x\nc:\n").answers == {"設問1": board, "b": "x"}


def test_quotes_that_cmd_passes_on():
    assert read_arguments(["'a=f()'", "b='g()'"]) == {"a": "f()", "b": "g()"}


def test_a_first_answer_is_never_taken_for_a_title():
    for line in ("(1) ア f()", "1. ア f()", "設問3(1) ア f()"):
        assert read_sheet(f"{line}\nイ g()") == ({"ア": "f()", "イ": "g()"}, [])
    assert read_sheet("あ f()\nイ g()").skipped == [1]
