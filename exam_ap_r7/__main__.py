"""python -m exam_ap_r7: arguments, limits and messages around Figure 7."""

import argparse
import errno
import io
import os
import random
import sys
from typing import NoReturn

from .board_reader import BoardError, read_board
from .runner import (
    MAX_BOARDS,
    MAX_SIZE,
    TooManyBoardsError,
    check_start,
    fixed_start,
    limited_list,
    solve_with,
)

EXAMPLE = "例 / example: python -m exam_ap_r7 --start 867/254/391"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message}\n{EXAMPLE}\n")


def _parser() -> _Parser:
    parser = _Parser(
        prog="python -m exam_ap_r7",
        description="令和7年度 春期 午後 問3 の図7 を実行します / Run Figure 7 of the exam",
        epilog=EXAMPLE,
    )
    add = parser.add_argument
    add("--size", type=int, metavar="N", help=f"一辺のマス数 / cells a side (2-{MAX_SIZE}; 3)")
    add("--seed", type=int, metavar="S", help="乱数の種 / repeat a random start")
    add("--start", nargs="+", metavar="BOARD", help="開始時点の盤面 / the start board")
    add(
        "--max-boards",
        type=int,
        default=MAX_BOARDS,
        metavar="COUNT",
        help=f"探索する盤面数の上限 / stop at this many boards ({MAX_BOARDS})",
    )
    return parser


def _show_progress(boards: int) -> None:
    if sys.stderr.isatty():
        # The cursor goes back to the margin, and the next line printed is always longer.
        print(f"{boards:,} …", end="\r", file=sys.stderr, flush=True)


def _run(argv: list[str] | None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    size = 3 if args.size is None else args.size
    replacements: dict[str, object] = {"List": limited_list(args.max_boards, _show_progress)}
    if args.start is not None:
        start = read_board(" ".join(args.start))
        check_start(start)
        size = len(start)
        if args.size not in (None, size):
            parser.error(
                f"--size は {args.size} ですが、--start の盤面は {size}×{size} です\n"
                f"--size is {args.size} but the --start board is {size}×{size}"
            )
        replacements["createStart"] = fixed_start(start)
    if size < 2:
        parser.error("--size は 2 以上にしてください\n--size must be at least 2")
    if args.max_boards < 1:
        parser.error("--max-boards は 1 以上にしてください\n--max-boards must be at least 1")
    if size > MAX_SIZE:
        parser.exit(3, f"一辺は {MAX_SIZE} マスまでです\nthe limit is {MAX_SIZE} cells a side\n")
    random.seed(args.seed)
    try:
        solve_with(size, **replacements)
    except TooManyBoardsError:
        parser.exit(
            3,
            f"盤面が上限の {args.max_boards:,} 個に達したので止めました。"
            "--max-boards で上限を上げるか、bfs-lab solve sliding を使ってください\n"
            f"stopped at the limit of {args.max_boards:,} boards; "
            "raise --max-boards, or use bfs-lab solve sliding\n",
        )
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
