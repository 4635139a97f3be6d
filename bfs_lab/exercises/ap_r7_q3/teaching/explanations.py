"""Two hints for each question, which do not reveal the answer, and the reason for the answer."""

from ....text.language import Text
from ..labels import QUESTION_1

HINTS = {
    QUESTION_1: Text(
        "15 行目の direction の順に空白マスを動かしてみましょう。盤の外へ出る向きには番号が付きません。",
        "Move the empty cell in the order that direction gives on line 15. A move that would leave the board gets no number.",
    ),
    "ア": Text(
        "44 行目に進むのは、何がなくなったときでしょうか。条件の続きが「falseと等しい」であることにも注意。",
        "What has run out when the program reaches line 44? Note that the blank is compared with false.",
    ),
    "イ": Text(
        "この行の後、いま調べている盤面はキューに残っていてよいでしょうか。図5 を読み比べましょう。",
        "After this line, should the board still be in the queue? Compare Figure 5's methods.",
    ),
    "ウ": Text(
        "space[1] は行と列のどちらでしょうか。4 行目の注釈を読みましょう。要素番号は 1 からです。",
        "Is space[1] a row or a column? Read the comment on line 4, and remember that arrays start at 1.",
    ),
    "エ": Text(
        "行番号と列番号の最大値はいくつでしょうか。一辺が 3 マスとは限りません。",
        "What is the largest row or column number? The board is not always 3×3.",
    ),
    "オ": Text(
        "space[2] は行と列のどちらでしょうか。4 行目の注釈を読みましょう。要素番号は 1 からです。",
        "Is space[2] a row or a column? Read the comment on line 4, and remember that arrays start at 1.",
    ),
    "カ": Text(
        "34 行目で結果を出力してよいのは、どの盤面がどうなったときでしょうか。表2 の引数の型も確かめましょう。",
        "Line 34 prints the result. Which board should be tested first, and against what? Also check the argument types in Table 2.",
    ),
    "キ": Text(
        "後で 21 行目から調べ直したいのは、移動の前と後のどちらでしょうか。図5 の引数の型も確かめましょう。",
        "Which state should line 21 take out later: the one before the move, or the one after it? Also check the argument type in Figure 5.",
    ),
    "ク": Text(
        "37 行目で「まだない」と分かったのは何でしょうか。図6 の引数の型も確かめましょう。",
        "What did line 37 find to be new? Also check the argument type in Figure 6.",
    ),
}

SECOND_HINTS = {
    QUESTION_1: Text(
        "direction の 4 個は、順に下、左、上、右です。空白マスは最下行にあるので、下へは動けません。",
        "The four directions are down, left, up and right, in that order. The empty cell is in the bottom row, so it cannot move down.",
    ),
    "ア": Text(
        "これから調べる盤面を持っている変数を 5、6 行目から選び、中身の有無を答えるメソッドを図5 で探します。",
        "On line 5 or 6, find the variable that holds the boards waiting to be explored. Then find the method in Figure 5 that checks whether any are left.",
    ),
    "イ": Text(
        "BoardState を返すメソッドは二つあります。キューを短くする方を選びます。",
        "Two methods return a BoardState. Choose the one that makes the queue shorter.",
    ),
    "ウ": Text(
        "いま試しているのは direction の i 番目の向きです。その中から、行の増減を取り出します。",
        "The program is trying direction number i. You need that direction's row step.",
    ),
    "エ": Text(
        "一辺のマス数は、1 行目で受け取っています。",
        "Line 1 receives the number of cells on each side.",
    ),
    "オ": Text(
        "いま試しているのは direction の i 番目の向きです。その中から、列の増減を取り出します。",
        "The program is trying direction number i. You need that direction's column step.",
    ),
    "カ": Text(
        "二つの盤面配列を比べる関数が表2 にあります。渡すのは、動かした後の盤面配列と、12 行目で作ったものです。",
        "Table 2 has a function that compares two board arrays. Pass it the board after the move, and the board made on line 12.",
    ),
    "キ": Text(
        "17 行目と同じ形です。今度は、27 行目で作ったものを入れます。",
        "It has the same form as line 17. This time, add the state that line 27 made.",
    ),
    "ク": Text(
        "19 行目と同じ形です。今度は、27 行目で作ったものの盤面を記録します。",
        "It has the same form as line 19. This time, record the board of the state that line 27 made.",
    ),
}

REASONS = {
    QUESTION_1: Text(
        "空白マスは下、左、上、右の順に動きます。下は盤の外なので、左が①、上が②です。",
        "The empty cell moves down, left, up and right, in that order. Down would leave the board, so left is ① and up is ②.",
    ),
    "ア": Text(
        "探索対象の盤面がキューに残っている間、探索を続けます。",
        "The search continues while boards are waiting in the queue.",
    ),
    "イ": Text(
        "先頭の盤面をキューから取り出します。peek() では同じ盤面が先頭に残り続けます。",
        "The front board must be removed from the queue. With peek(), it would stay there forever.",
    ),
    "ウ": Text(
        "space[1] は行番号で、i 番目の向きの行の増減は 1 番目の要素です。",
        "space[1] is a row, and element 1 of direction i is the row step.",
    ),
    "エ": Text(
        "行番号も列番号も、1 から一辺のマス数までです。",
        "Row and column numbers go from 1 to the number of cells on each side.",
    ),
    "オ": Text(
        "space[2] は列番号で、i 番目の向きの列の増減は 2 番目の要素です。",
        "space[2] is a column, and element 2 of direction i is the column step.",
    ),
    "カ": Text(
        "駒を動かした後の盤面配列を、ゴールの盤面配列と比べます。",
        "The board array after the move is compared with the goal's board array.",
    ),
    "キ": Text(
        "新しい盤面を後で探索するため、その BoardState をキューに入れます。",
        "The new board must be explored later, so its BoardState is added to the queue.",
    ),
    "ク": Text(
        "同じ盤面を二度キューに入れないよう、新しい盤面配列をリストに記録します。",
        "The new board array is recorded in the list, so that the same board is never added to the queue twice.",
    ),
}
