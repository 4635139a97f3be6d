"""Whole layers at a time, under the fork's name, with prints and asserts at the top level."""

print("デバッグ")


def knight_path(move):
    start, goal = (complex(ord(name[0]) - 97, int(name[1]) - 1) for name in move.split("-"))
    leaps = [1j**turn * leap for turn in range(4) for leap in (2 + 1j, 2 - 1j)]
    layer, moves = {start}, 0
    while goal not in layer and moves < 6:
        if any(goal - leap in layer for leap in leaps):
            return moves + 1
        layer = {z + leap for z in layer for leap in leaps}
        layer = {z for z in layer if 0 <= z.real < 8 and 0 <= z.imag < 8}
        moves += 1
    return moves


assert knight_path("b1-d5") == 3, "a wrong self-check"
print(knight_path(input("move: ")))
