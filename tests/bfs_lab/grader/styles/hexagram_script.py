"""Tuples and a dict, no main(), other spacing, and its own wrapper round stdout."""

import io
import sys
from math import comb

sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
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
INIT_STATE = (1, 1, 1, 1, 1, 1, 0, 2, 2, 2, 2, 2, 2)
FINAL_STATE = (2, 2, 2, 2, 2, 2, 0, 1, 1, 1, 1, 1, 1)


def hash_value(board):
    pieces = [piece for piece in board if piece]
    return board.index(0) * 924 + sum(
        comb(11 - n, pieces[n:].count(1)) for n in range(12) if pieces[n] == 1
    )


def search(start=INIT_STATE, goal=FINAL_STATE):
    ways, queue = {start: [start], goal: [goal]}, [start, goal]
    for board in queue:
        for cell in NEXT_TO[board.index(0)]:
            new = tuple(0 if n == cell else piece or board[cell] for n, piece in enumerate(board))
            if new not in ways:
                ways[new] = [*ways[board], new]
                queue.append(new)
            elif ways[new][0] != ways[board][0]:
                path = ways[board] + ways[new][::-1]
                for each in path if path[0] == start else path[::-1]:
                    for first, last in ((0, 1), (1, 5), (5, 8), (8, 12), (12, 13)):
                        print("   ".join(map(str, each[first:last])).center(20))
                print(f"総数：{len(queue)}個")
                return


print(1, len(NEXT_TO))
search()
