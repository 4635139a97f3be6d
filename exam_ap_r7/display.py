"""How boards look when printed. The paper does not say."""

from .array import Board


def print_start(board: Board) -> None:
    print(f"開始時点の盤面\n{_grid(board)}\n", flush=True)


def print_move(number: int, tile: int, board: Board) -> None:
    print(f"{number}回目: 駒 {tile} を移動\n{_grid(board)}\n")


def _grid(board: Board) -> str:
    blank = len(board) * len(board)
    width = len(str(blank - 1)) + 1
    return "\n".join(
        "".join(("_" if tile == blank else str(tile)).rjust(width) for tile in row) for row in board
    )
