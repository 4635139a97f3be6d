import pytest

from exam_ap_r7 import BoardError, read_board


@pytest.mark.parametrize(
    "text",
    [
        "{{8, 6, 7}, {2, 5, 4}, {3, 9, 1}}",
        "{{8, 6,\n 7},\n {2, 5, 4}, {3, 9, 1}}",
        "[[8,6,7],[2,5,4],[3,0,1]]",
        "[8, 6, 7, 2, 5, 4, 3, 0, 1]",
        "867/254/391",
        "'867/254/3_1'",
        "867254391",
        *("867;254;391", "8 6 7 | 2 5 4 | 3 9 1", "[[8 6 7; 2 5 4; 3 9 1]]", "8;6;7;2;5;4;3;9;1"),
        *("8;6;7/2;5;4/3;9;1", "|8|6|7|\n|2|5|4|\n|3|_|1|"),
        "867 254 3□1",
        "8 6 7 2 5 4 3 9 1",
        "8,6,7,2,5,4,3,0,1,",
        "\ufeff 8 6 7\r\n 2 5 4\r\n\r\n 3 _ 1\r\n",
        "｛｛８，６，７｝，｛２，５，４｝，｛３，９，１｝｝",
        "８６７／２５４／３＿１",
        "８、６、７、２、５、４、３、□、１",
    ],
)
def test_every_form_gives_the_same_board(text):
    assert read_board(text) == ((8, 6, 7), (2, 5, 4), (3, 9, 1))


@pytest.mark.parametrize("blank", ["16", "0", "_", "__", "□"])
def test_two_digit_tiles(blank):
    assert read_board(f"1 2 3 4 5 6 7 8 9 10 11 12 13 14 {blank} 15")[3] == (13, 14, 16, 15)


def test_rectangles_on_request():
    assert read_board("12345/67890", square=False) == ((1, 2, 3, 4, 5), (6, 7, 8, 9, 10))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("867/254/381", "repeated: 8; missing: the blank (9)"),
        ("867/254/390", "repeated: the blank (9); missing: 1"),
        ("12/35", "too large: 5"),
        ("867/25/391", "row 2 has 2"),
        ("86725439", "8 cells"),
        ("867", "quote the board"),
        ("867;25;391", "row 2 has 2"),
        ("123/450", "not a square"),
        ("867/2x4/391", "'x' at character 6"),
        ("1 2 3 -4", "'-'"),
        ("1 2 3 4_", "4_ is not a tile"),
        ("", "at least 2×2"),
        ("1", "at least 2×2"),
        ("1 " * 16, "2, 3, 4, 5, 6, 7, 8, 9, …"),
        pytest.param("1" * 1_000_001, "longer than", id="huge"),
    ],
)
def test_the_cause_is_named(text, cause):
    with pytest.raises(BoardError) as caught:
        read_board(text)
    assert cause in caught.value.en
    assert "867/254/391" in caught.value.ja
