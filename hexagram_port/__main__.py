"""python -m hexagram_port: run one of the two ports, on the article's boards or on others."""

import argparse
import errno
import importlib
import io
import itertools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import NoReturn

from .board_reader import BoardError, read_board
from .c_library import CArray, CharPointer
from .star import draw_star

EXAMPLE = "例 / example: python -m hexagram_port --draw --goal 2222220111111"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message}\n{EXAMPLE}\n")


def _parser() -> _Parser:
    parser = _Parser(
        prog="python -m hexagram_port",
        description="スライドパズル「六芒星」を解きます / Solve the hexagram sliding puzzle",
        epilog=EXAMPLE,
    )
    add = parser.add_argument
    add("program", nargs="?", choices=["max"], type=str.lower, help="最長手数 / the hardest boards")
    add(
        "--draw",
        action="store_true",
        help="星の形で、手数を付けて表示 / draw stars, and number the moves",
    )
    add("--start", metavar="BOARD", help="13 マス / 13 cells: 0 blank, 1 black, 2 white")
    add("--goal", metavar="BOARD", help="ゴールの盤面 / the board to reach")
    return parser


@contextmanager
def _replaced(port: ModuleType, replacements: dict[str, object]) -> Iterator[None]:
    """The ports keep their boards in globals, as the C does, so other boards go there."""
    originals = {name: getattr(port, name) for name in replacements}
    vars(port).update(replacements)
    try:
        yield
    finally:
        vars(port).update(originals)


def _print_star(board: CharPointer) -> None:
    print(draw_star(board, sys.stdout.encoding or "utf-8"), end="")


def _numbered_stars(goal: list[int]) -> Callable[[CharPointer], None]:
    """A print_board for a solution, which heads each board with its move's number."""
    numbers = itertools.count()

    def print_board(board: CharPointer) -> None:
        moves = next(numbers)
        print(f"- {moves} -" if moves else "START")
        _print_star(board)
        if list(board) == goal:
            print(f"\n最短手数 {moves} 手")

    return print_board


def _run(argv: list[str] | None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if args.program and args.goal is not None:
        parser.error("max にゴールはありません（--goal は不要です）\nmax takes no --goal")
    port = importlib.import_module(
        ".slide_star_max" if args.program else ".slide_star", __package__
    )
    boards = {"init_state": args.start, "final_state": args.goal}
    given = {name: CArray(read_board(text)) for name, text in boards.items() if text is not None}
    replacements: dict[str, object] = {**given}
    if args.draw and args.program:
        replacements["print_board"] = _print_star
    elif args.draw:
        replacements["print_board"] = _numbered_stars([*given.get("final_state", port.final_state)])
    with _replaced(port, replacements):
        if not args.program and list(port.init_state) == list(port.final_state):
            # The search would move a piece out and back. The right answer is no move at all.
            port.print_board(port.init_state)
            print("\n総数 1 個\n時間 0 ")
        else:
            port.main()
    return 0


def main(argv: list[str] | None = None) -> int:
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # if closed
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except BoardError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit
        if error.errno in (errno.EPIPE, errno.EBADF, errno.EINVAL):  # closed; the last on Windows
            return 0
        print(f"出力できません / cannot write the output: {error.strerror}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
