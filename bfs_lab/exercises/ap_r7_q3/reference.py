"""Figures 4 to 6 and Table 2 in our own words, to show beside Figure 7."""

from ...text.language import Text
from ...trace.steps import Table

_IS_EMPTY = Text("中身が一つもなければ true", "returns true if it is empty")

REFERENCE = [
    Table(
        Text("図4 クラス BoardState", "Figure 4: the class BoardState"),
        {
            "board": Text("盤面配列（整数型配列の配列）", "the board array, an array of rows"),
            "space": Text(
                "空白マスの位置 {行, 列}（整数型の配列）", "the empty cell, as {row, column}"
            ),
            "prev": Text("1 手前の BoardState", "the BoardState one move earlier"),
            "BoardState()": Text("三つとも未定義のまま作る", "leaves all three members undefined"),
            "BoardState(BoardState: st)": Text(
                "st の board と space を写し、prev を st にする",
                "copies st's board and space, and sets prev to st",
            ),
        },
    ),
    Table(
        Text("図5 クラス Queue", "Figure 5: the class Queue"),
        {
            "Queue()": Text("空のキューを作る", "makes an empty queue"),
            "add(BoardState: st)": Text("st を最後尾に並べる", "adds st at the back"),
            "isEmpty()": _IS_EMPTY,
            "poll()": Text(
                "先頭の BoardState を返し、キューから除く",
                "removes the front BoardState and returns it",
            ),
            "peek()": Text(
                "先頭の BoardState を返すが、キューには残す",
                "returns the front BoardState without removing it",
            ),
        },
    ),
    Table(
        Text("図6 クラス List", "Figure 6: the class List"),
        {
            "List()": Text("空のリストを作る", "makes an empty list"),
            "add(整数型配列の配列: b)": Text("盤面配列 b を記録する", "records the board array b"),
            "isEmpty()": _IS_EMPTY,
            "peek()": Text("最初に記録した盤面配列を返す", "returns the first board array added"),
        },
    ),
    Table(
        Text("表2 関数", "Table 2: the functions"),
        {
            "createGoal(整数型: board_size)": Text(
                "その大きさのゴールを、盤面配列で返す",
                "returns the goal of that size, as a board array",
            ),
            "createStart(整数型: board_size)": Text(
                "ゴール以外の盤面配列をでたらめに作り、表示して返す",
                "makes a random board array other than the goal, prints it and returns it",
            ),
            "getSpace(整数型配列の配列: b)": Text(
                "b の空白マスの位置 {行, 列} を返す",
                "returns the position of the empty cell in b, as {row, column}",
            ),
            "checkGoal(整数型配列の配列: b, 整数型配列の配列: g)": Text(
                "盤面配列 b がゴール g と同じなら true",
                "returns true if the board array b is the same as the goal g",
            ),
            "printResult(BoardState: st)": Text(
                "出発点から st までの手順と手数を表示する",
                "prints the moves from the start to st, and how many there are",
            ),
            "checkSameBoard(整数型配列の配列: b, List: l)": Text(
                "盤面配列 b が l に記録済みなら true",
                "returns true if the board array b is already in l",
            ),
        },
    ),
]
