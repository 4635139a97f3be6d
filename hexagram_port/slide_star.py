"""A port of slide_star.c: a shortest solution of the sliding puzzle 「六芒星」.

The C program is Copyright (C) 2002, 2003 Makoto Hiroi.

Each place that departs from the C says "Deviation"; docs/deviations.md gives the reasons.
"""

from .c_library import CArray, CharPointer, clock, memcpy, padded, printf, zeros

TRUE = 1
FALSE = 0
S = 0  # the space
B = 1  # a black piece
W = 2  # a white piece
SIZE = 13
NIL = -1
FORWARD = 1
BACKWARD = 2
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

# The board to reach.
final_state = CArray([
          2,
    2,  2,  2,  2,
      2,  0,  1,
    1,  1,  1,  1,
          1,
])
# fmt: on

# The hash table: for each hash value, the board's place in the queue.
hash_table = zeros(MAX_STATE)

# The queue, as four arrays side by side.
state = CArray(zeros(SIZE) for _ in range(MAX_STATE))
space_position = zeros(MAX_STATE)
direction = zeros(MAX_STATE)
prev_state = zeros(MAX_STATE)

# Pascal's triangle: comb_table[n][r] is nCr.
comb_table = CArray(zeros(12) for _ in range(12))


def init() -> None:
    """Set the tables up."""
    comb_table[0][0] = 1
    for i in range(1, 12):
        comb_table[i][0] = comb_table[i][i] = 1
        for j in range(1, i):
            comb_table[i][j] = comb_table[i - 1][j - 1] + comb_table[i - 1][j]
    for i in range(MAX_STATE):
        hash_table[i] = NIL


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


def insert_hash(board: CharPointer, num: int) -> int:
    """Record a new board and return -1, or return a known board's place in the queue."""
    value = hash_value(board)
    if hash_table[value] != NIL:
        return hash_table[value]
    hash_table[value] = num
    return -1


def print_board(board: CharPointer) -> None:
    """Show a board, a row of the star to a line."""
    printf(" %d\n", board[0])
    for i in range(1, 5):
        printf(" %d", board[i])
    printf("\n %d %d %d\n", board[5], board[6], board[7])
    for i in range(8, 12):
        printf(" %d", board[i])
    printf("\n %d\n\n", board[12])


def print_answer_forward(n: int) -> None:
    """Print the result's first half: from the start as far as board n."""
    if n > 1:
        print_answer_forward(prev_state[n])
    print_board(state[n])
    printf("\n")


def print_answer_backward(n: int) -> None:
    """Print its second half: from the board after n to the goal."""
    # Deviation: the C tests after the body, and so reads state[-1] when n is the goal itself.
    while prev_state[n] != -1:
        n = prev_state[n]
        print_board(state[n])
        printf("\n")


def print_answer(i: int, j: int) -> None:
    if direction[i] == FORWARD:
        print_answer_forward(i)
        print_answer_backward(j)
    else:
        print_answer_forward(j)
        print_answer_backward(i)


def init_queue() -> None:
    """Begin the queue with the start and the goal."""
    memcpy(state[0], init_state, SIZE)
    space_position[0] = list(init_state).index(S)  # Deviation: 6 in the C
    direction[0] = FORWARD
    prev_state[0] = NIL
    insert_hash(init_state, 0)
    memcpy(state[1], final_state, SIZE)
    space_position[1] = list(final_state).index(S)  # Deviation: 6 in the C
    direction[1] = BACKWARD
    prev_state[1] = NIL
    insert_hash(final_state, 1)


def search() -> None:
    """Search breadth first, from both ends."""
    front, rear = 0, 2
    init_queue()
    # Take the boards in the order in which they were found.
    while front < rear:
        s = space_position[front]
        i = 0
        while (n := adjacent[s][i]) != -1:
            # Copy the board to the end of the queue,
            memcpy(state[rear], state[front], SIZE)
            # and slide the piece on cell n into the space.
            state[rear][s] = state[rear][n]
            state[rear][n] = S
            space_position[rear] = n
            prev_state[rear] = front
            direction[rear] = direction[front]
            # Has this board been seen before?
            m = insert_hash(state[rear], rear)
            if m >= 0:
                if direction[m] != direction[rear]:
                    # The search from the start has met the search from the goal.
                    print_answer(m, rear)
                    printf("総数 %d 個\n", rear)
                    return
            else:
                # It is new, so it stays in the queue.
                rear += 1
            i += 1
        front += 1


def main() -> int:
    init()
    start = clock()
    search()
    end = clock()
    printf("時間 %d \n", end - start)
    return 0
