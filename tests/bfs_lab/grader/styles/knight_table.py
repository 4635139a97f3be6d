"""Floyd and Warshall's table, made at the top level."""

NAMES = [file + rank for file in "abcdefgh" for rank in "12345678"]
far = [
    [1 if abs((a // 8 - b // 8) * (a % 8 - b % 8)) == 2 else 99 for b in range(64)]
    for a in range(64)
]
for via in range(64):
    for row in far:
        row[:] = [min(old, row[via] + more) for old, more in zip(row, far[via], strict=True)]


def checkio(move):
    return far[NAMES.index(move[:2])][NAMES.index(move[3:])]
