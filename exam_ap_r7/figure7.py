"""Figure 7, line for line. The number after each line is its number in the paper.

    The paper               Python
    a ← b                   a = b
    {1, 0}                  Array(1, 0), whose first element is [1]
    aの要素数               len(a)
    aがbと等しい            a == b
    aがb以上, aがb以下      a >= b, a <= b
    かつ                    and

A label in 【】 marks a line that holds that blank. BLANKS has the text that fills it.

The paper comments on lines 2 to 10:

    start_state     where the search starts
    goal_board      the board to reach
    direction       the ways the blank can move: [1] is the row's change, and [2] the column's
    explore_queue   the states still to be expanded
    check_list      every board met so far
    state           the state before a move
    new_state       the state after it
    change_num      the number on the tile that moves
    i               which direction is being tried
"""

from .array import Array, Board
from .classes import BoardState, List, Queue
from .functions import checkGoal, checkSameBoard, createGoal, createStart, getSpace, printResult

# IPA's published answers to 設問2. Each reads the same in the paper's notation and in Python.
BLANKS = {
    "ア": "explore_queue.isEmpty()",
    "イ": "poll()",
    "ウ": "direction[i][1]",
    "エ": "board_size",
    "オ": "direction[i][2]",
    "カ": "checkGoal(new_state.board, goal_board)",
    "キ": "add(new_state)",
    "ク": "add(new_state.board)",
}


# fmt: off
def solveNPuzzle(board_size: int) -> None:                                       # 1
    start_state: BoardState                                                      # 2
    goal_board: Board                                                            # 3
    direction: Array[Array[int]]                                                 # 4
    explore_queue: Queue                                                         # 5
    check_list: List                                                             # 6
    state: BoardState                                                            # 7
    new_state: BoardState                                                        # 8
    change_num: int                                                              # 9
    i: int                                                                       # 10
    start_state = BoardState()                                                   # 11
    goal_board = createGoal(board_size)                                          # 12
    start_state.board = createStart(board_size)                                  # 13
    start_state.space = getSpace(start_state.board)                              # 14
    direction = Array(Array(1, 0), Array(0, -1), Array(-1, 0), Array(0, 1))      # 15
    explore_queue = Queue()                                                      # 16
    explore_queue.add(start_state)                                               # 17
    check_list = List()                                                          # 18
    check_list.add(start_state.board)                                            # 19
    while explore_queue.isEmpty() == False:                                      # 20 【ア】
        state = explore_queue.poll()                                             # 21 【イ】
        for i in range(1, len(direction) + 1):                                   # 22
            if ((state.space[1] + direction[i][1] >= 1) and                      # 23 【ウ】
                (state.space[1] + direction[i][1] <= board_size) and             # 24 【ウ】【エ】
                (state.space[2] + direction[i][2] >= 1) and                      # 25 【オ】
                (state.space[2] + direction[i][2] <= board_size)):               # 26 【オ】【エ】
                new_state = BoardState(state)                                    # 27
                new_state.space[1] = state.space[1] + direction[i][1]            # 28 【ウ】
                new_state.space[2] = state.space[2] + direction[i][2]            # 29 【オ】
                change_num = new_state.board[new_state.space[1]][new_state.space[2]]  # 30
                new_state.board[new_state.space[1]][new_state.space[2]] = board_size * board_size  # 31
                new_state.board[state.space[1]][state.space[2]] = change_num     # 32
                if checkGoal(new_state.board, goal_board) == True:               # 33 【カ】
                    printResult(new_state)                                       # 34
                    return                                                       # 35
                # endif                                                          # 36
                if checkSameBoard(new_state.board, check_list) == False:         # 37
                    explore_queue.add(new_state)                                 # 38 【キ】
                    check_list.add(new_state.board)                              # 39 【ク】
                # endif                                                          # 40
            # endif                                                              # 41
        # endfor                                                                 # 42
    # endwhile                                                                   # 43
    print("ゴールの盤面に至る駒の移動方法がありません")                          # 44
    return                                                                       # 45
# fmt: on
