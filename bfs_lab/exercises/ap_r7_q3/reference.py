"""Figures 4 to 6 and Table 2, in our own words, to keep beside Figure 7."""

from typing import NamedTuple

from ...text.language import Text


class Table(NamedTuple):
    title: Text
    rows: list[tuple[str, Text]]  # how it is written, and what it does


_IS_EMPTY = Text("中身が一つもなければ true", "true if it holds nothing")

REFERENCE = [
    Table(
        Text("図4 クラス BoardState", "Figure 4: the class BoardState"),
        [
            ("board", Text("盤面配列（整数型配列の配列）", "the board array, an array of rows")),
            (
                "space",
                Text(
                    "空白マスの位置 {行, 列}（整数型の配列）", "the blank's place, as {row, column}"
                ),
            ),
            ("prev", Text("1 手前の BoardState", "the BoardState one move earlier")),
            ("BoardState()", Text("三つとも未定義のまま作る", "makes one with all three 未定義")),
            (
                "BoardState(BoardState: st)",
                Text(
                    "st の board と space を写し、prev を st にする",
                    "copies st's board and space, and makes st its prev",
                ),
            ),
        ],
    ),
    Table(
        Text("図5 クラス Queue", "Figure 5: the class Queue"),
        [
            ("Queue()", Text("空のキューを作る", "makes an empty queue")),
            ("add(BoardState: st)", Text("st を最後尾に並べる", "puts st at the back")),
            ("isEmpty()", _IS_EMPTY),
            (
                "poll()",
                Text(
                    "先頭の BoardState を返し、キューから除く",
                    "gives the front BoardState, and removes it",
                ),
            ),
            (
                "peek()",
                Text(
                    "先頭の BoardState を返すが、キューには残す",
                    "gives the front BoardState, and leaves it there",
                ),
            ),
        ],
    ),
    Table(
        Text("図6 クラス List", "Figure 6: the class List"),
        [
            ("List()", Text("空のリストを作る", "makes an empty list")),
            (
                "add(整数型配列の配列: b)",
                Text("盤面配列 b を記録する", "records the board array b"),
            ),
            ("isEmpty()", _IS_EMPTY),
            (
                "peek()",
                Text("最初に記録した盤面配列を返す", "gives the first board array recorded"),
            ),
        ],
    ),
    Table(
        Text("表2 関数", "Table 2: the functions"),
        [
            (
                "createGoal(整数型: board_size)",
                Text(
                    "その大きさのゴールを、盤面配列で返す",
                    "gives the goal of that size, as a board array",
                ),
            ),
            (
                "createStart(整数型: board_size)",
                Text(
                    "ゴール以外の盤面配列をでたらめに作り、表示して返す",
                    "makes a random board array other than the goal, prints it and gives it",
                ),
            ),
            (
                "getSpace(整数型配列の配列: b)",
                Text(
                    "b の空白マスの位置 {行, 列} を返す",
                    "gives the place of b's blank, as {row, column}",
                ),
            ),
            (
                "checkGoal(整数型配列の配列: b, 整数型配列の配列: g)",
                Text(
                    "盤面配列 b がゴール g と同じなら true",
                    "true if the board array b is the same as the goal g",
                ),
            ),
            (
                "printResult(BoardState: st)",
                Text(
                    "出発点から st までの手順と手数を表示する",
                    "prints the way from the start to st, and its number of moves",
                ),
            ),
            (
                "checkSameBoard(整数型配列の配列: b, List: l)",
                Text(
                    "盤面配列 b が l に記録済みなら true",
                    "true if the board array b is already in l",
                ),
            ),
        ],
    ),
]
