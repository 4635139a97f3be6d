"""A port of slide_star_max.c: the boards of the sliding puzzle 「六芒星」 that take the most moves.

The C program is Copyright (C) 2002, 2003 Makoto Hiroi.

It repeats much of slide_star.py because the C files repeat each other. Each place that departs
from the C says "Deviation"; docs/deviations.md gives the reasons.
"""

from .c_library import CArray, CharPointer, clock, memcpy, padded, printf, zeros

TRUE = 1
FALSE = 0
S = 0  # the space
B = 1  # a black piece
W = 2  # a white piece
SIZE = 13
NIL = -1
MAX_STATE = 12012

# fmt: off
# The adjacency list: the cells next to each cell. -1 ends a row, and C fills the rest with 0.
adjacent = CArray(padded(row, SIZE) for row in [
    [2, 3, -1],               # 0
    [2, 5, -1],               # 1
    [0, 1, 3, 5, 6, -1],      # 2              0
    [0, 2, 4, 6, 7, -1],      # 3        1   2   3   4
    [3, 7, -1],               # 4          5   6   7
    [1, 2, 6, 8, 9, -1],      # 5        8   9  10  11
    [2, 3, 5, 7, 9, 10, -1],  # 6             12
    [3, 4, 6, 10, 11, -1],    # 7
    [5, 9, -1],               # 8
    [5, 6, 8, 10, 12, -1],    # 9
    [6, 7, 9, 11, 12, -1],    # 10
    [7, 10, -1],              # 11
    [9, 10, -1],              # 12
])

# The board to start from.
init_state = CArray([
          1,
    1,  1,  1,  1,
      1,  0,  2,
    2,  2,  2,  2,
          2,
])
# fmt: on

# The hash table: for each hash value, whether the board has been seen.
hash_table = zeros(MAX_STATE)

# The queue. The extra place holds a move's result while it is being tested.
state = CArray(zeros(SIZE) for _ in range(MAX_STATE + 1))
space_postion = zeros(MAX_STATE + 1)  # spelt so in the C
move = zeros(MAX_STATE + 1)

# Pascal's triangle: comb_table[n][r] is nCr.
comb_table = CArray(zeros(12) for _ in range(12))


def init() -> None:
    """Set the tables up."""
    comb_table[0][0] = 1
    for i in range(1, 12):
        comb_table[i][0] = comb_table[i][i] = 1
        for j in range(1, i):
            comb_table[i][j] = comb_table[i - 1][j - 1] + comb_table[i - 1][j]
    # Deviation: the C starts each run as a new process, with the table already clear.
    for i in range(MAX_STATE):
        hash_table[i] = FALSE


def hash_value(board: CharPointer) -> int:
    """The minimal perfect hash: it numbers the boards from 0 to 12011, with no gap and no clash.

    The number tells the space's cell, then which 6 of the 12 pieces are black. docs/hexagram.md
    works a board through it.
    """
    space, value = 0, 0
    n, r = 12, 6
    for i in range(SIZE):
        if board[i] == S:
            space = i
        elif board[i] == B:
            if n > r and r > 0:  # once only black is left, there is one way to go on
                n -= 1  # --n acts before the look-up,
                value += comb_table[n][r]
                r -= 1  # and r-- after it
        else:
            n -= 1
    return space * 924 + value


def insert_hash(board: CharPointer) -> int:
    """Record a board, and return whether it is new."""
    value = hash_value(board)
    if hash_table[value] == TRUE:
        return FALSE
    hash_table[value] = TRUE
    return TRUE


def print_board(board: CharPointer) -> None:
    """Show a board, a row of the star to a line."""
    printf(" %d\n", board[0])
    for i in range(1, 5):
        printf(" %d", board[i])
    printf("\n %d %d %d\n", board[5], board[6], board[7])
    for i in range(8, 12):
        printf(" %d", board[i])
    printf("\n %d\n\n", board[12])


def print_answer(n: int) -> None:
    """Print the result: the boards at the end of the queue that share the most moves."""
    m, c = move[n - 1], 0
    while move[n := n - 1] == m:
        c += 1
        print_board(state[n])
        printf("\n")
    printf("最長手数 %d 手、総数 %d 個\n", m, c)


def search() -> None:
    """Search breadth first, until every board has been found."""
    front, rear = 0, 1
    # Begin the queue with the start,
    memcpy(state[0], init_state, SIZE)
    space_postion[0] = list(init_state).index(S)  # Deviation: 6 in the C
    move[0] = 0
    # and enter it in the hash table.
    insert_hash(init_state)
    # Take the boards in the order in which they were found.
    while front < rear:
        s = space_postion[front]
        i = 0
        while (n := adjacent[s][i]) != -1:
            # Copy the board to the end of the queue,
            memcpy(state[rear], state[front], SIZE)
            # and slide the piece on cell n into the space.
            state[rear][s] = state[rear][n]
            state[rear][n] = 0
            # Has this board been seen before?
            if insert_hash(state[rear]):
                # It is new, so it stays in the queue.
                space_postion[rear] = n
                move[rear] = move[front] + 1
                rear += 1
            i += 1
        front += 1
    printf("総数 %d 個\n", rear)
    print_answer(rear)


def main() -> int:
    init()
    start = clock()
    search()
    end = clock()
    printf("時間 %d \n", end - start)
    return 0
