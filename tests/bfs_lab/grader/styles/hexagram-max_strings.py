"""Boards as strings, printed on one line, in English."""

import sys
from math import comb

NEXT_TO = [
    [int(cell, 13) for cell in row]
    for row in (
        "23",
        "25",
        "01356",
        "02467",
        "37",
        "12689",
        "23579a",
        "346ab",
        "59",
        "568ac",
        "679bc",
        "7a",
        "9a",
    )
]
init_state = "1111110222222"


def hash_value(board):
    pieces = board.replace("0", "")
    return board.index("0") * 924 + sum(
        comb(11 - n, pieces[n:].count("1")) for n in range(12) if pieces[n] == "1"
    )


def main():
    moves, queue = {init_state: 0}, [init_state]
    for board in queue:
        for cell in NEXT_TO[board.index("0")]:
            filled = board.replace("0", board[cell])
            if (new := f"{filled[:cell]}0{filled[cell + 1 :]}") not in moves:
                moves[new] = moves[board] + 1
                queue.append(new)
    farthest = [board for board in reversed(queue) if moves[board] == moves[queue[-1]]]
    print("total:", len(queue), *(f"\n{board}" for board in farthest))
    print(f"longest {moves[queue[-1]]}, total {len(farthest)}")
    sys.exit(0)


if __name__ == "__main__":
    main()
