import pytest

from bfs_lab.exercises.hexagram.printing import read_printed

BOARD = "1111110222222"


@pytest.mark.parametrize(
    "text",
    [
        " 1\r\n 1 1 1 1\r\n 1 0 2\r\n 2 2 2 2\r\n 2\r\n",
        "7\n1\n1111\n102\n2222\n2\n",
        "1\n1, 1, 1, 1\n1, 0, 2\n2, 2, 2, 2\n2",
        "★\n/ \\\n★--★--★--★\n★--□--☆\n☆--☆--☆--☆\n☆",
        str([*map(int, BOARD)]),
        f"{[2] * 13}\n{BOARD}",
    ],
)
def test_a_board_in_any_layout(text):
    assert read_printed(text).boards == [BOARD]


def test_figures_in_any_layout():
    printed = read_printed("Total states: 12,012\n最長手数 ３０ 手、総数 7 個")
    assert (printed.totals, printed.longest) == ([12012, 7], [30])
