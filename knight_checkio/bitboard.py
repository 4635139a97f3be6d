"""The shortest Knight's path, by flooding a bitboard.

A set of squares is one integer: bit 0 is a1, bit 1 is b1, and bit 63 is h8. A shift by 1 moves every
square a file, and a shift by 8 a rank, so a few shifts make all the jumps of all the squares at once.
The answer is the number of rounds until the flood covers the goal.
"""

BOARD = (1 << 64) - 1
# A step off one side would come back on the other, so the files where it would land are masked.
FILE_A = 0x0101010101010101
NOT_A, NOT_H = BOARD ^ FILE_A, BOARD ^ (FILE_A << 7)
NOT_AB, NOT_GH = NOT_A ^ (FILE_A << 1), NOT_H ^ (FILE_A << 6)


def bit_of(square: str) -> int:
    return 1 << (8 * "12345678".index(square[1]) + "abcdefgh".index(square[0]))


def checkio(move: str) -> int:
    """The fewest knight moves between two squares, given like "b1-d5"."""
    reached, goal = map(bit_of, move.split("-"))
    moves = 0
    while not reached & goal:
        one_file = ((reached << 1) & NOT_A) | ((reached >> 1) & NOT_H)
        two_files = ((reached << 2) & NOT_AB) | ((reached >> 2) & NOT_GH)
        landings = (one_file << 16) | (one_file >> 16) | (two_files << 8) | (two_files >> 8)
        reached = landings & BOARD
        moves += 1
    return moves


if __name__ == "__main__":
    assert checkio("b1-d5") == 2
    assert checkio("a6-b8") == 1
    assert checkio("h1-g2") == 4
    assert checkio("h8-d7") == 3
    assert checkio("a1-h8") == 6
    print("All five examples pass.")
