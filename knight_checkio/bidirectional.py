"""The shortest Knight's path, by a search from both ends.

Two knights set out, one from the start and one from the goal, and they jump in turns. Each keeps the
set of squares on which it could now stand. A jump can be made backwards, so when the sets first share
a square, the two routes join into a shortest one. Neither knight ever makes more than three jumps.
"""

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def checkio(move: str) -> int:
    """The fewest knight moves between two squares, given like "b1-d5"."""
    jumping, waiting = (
        {("abcdefgh".index(square[0]), "12345678".index(square[1]))} for square in move.split("-")
    )
    moves = 0
    while jumping.isdisjoint(waiting):
        landings = {
            (file + across, rank + up)
            for file, rank in jumping
            for across, up in JUMPS
            if 0 <= file + across < 8 and 0 <= rank + up < 8
        }
        jumping, waiting = waiting, landings
        moves += 1
    return moves


if __name__ == "__main__":
    assert checkio("b1-d5") == 2
    assert checkio("a6-b8") == 1
    assert checkio("h1-g2") == 4
    assert checkio("h8-d7") == 3
    assert checkio("a1-h8") == 6
    print("All five examples pass.")
