"""python -m knight_checkio: try the function, or print it for pasting into CheckiO."""

import argparse
import errno
import io
import os
import sys
import unicodedata
from importlib import import_module
from importlib.resources import files
from typing import NoReturn

from .move_reader import MoveError, read_move
from .route import draw_route, find_route
from .solution import checkio as checkio

CLIENT_LINE = "#!/usr/bin/env checkio --domain=py run shortest-knight-path"
_MODULES = {
    "blog": "solution",
    "formula": "formula",
    "bitboard": "bitboard",
    "bidirectional": "bidirectional",
}
EXAMPLE = "例 / example: python -m knight_checkio b1-d5 --path"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message}\n{EXAMPLE}\n")


def _word(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _parser() -> _Parser:
    parser = _Parser(
        prog="python -m knight_checkio",
        description="ナイトの最短手数を求めます / Count a knight's fewest moves",
        epilog=EXAMPLE,
    )
    add = parser.add_argument
    add("move", nargs="*", metavar="MOVE", help="2 つのマス / two squares, such as b1-d5")
    add("--path", action="store_true", help="経路を表示 / draw a shortest route")
    add("--submission", action="store_true", help="提出用のコード / print the text to paste")
    add("--client", action="store_true", help="--submission + the checkio client's first line")
    add("--method", choices=_MODULES, default="blog", type=_word, help="解き方 / which solution")
    return parser


def _run(argv: list[str] | None) -> int:
    parser = _parser()
    args = parser.parse_intermixed_args(argv)
    module = _MODULES[args.method]
    if args.submission or args.client:
        if args.move or args.path:
            parser.error(
                "--submission には、マスも --path も付けません\n--submission takes no move and no --path"
            )
        if args.client:
            print(CLIENT_LINE)
        print(files("knight_checkio").joinpath(f"{module}.py").read_text("utf-8"), end="")
        return 0
    if not args.move:
        parser.error("2 つのマスを指定してください\ngive two squares")
    if args.path and args.method != "blog":
        parser.error(
            "--path は blog の解き方で使えます。ほかは手数だけを求めます\n--path needs the blog's method; the others only count"
        )
    start, goal = read_move(" ".join(args.move))
    print(import_module(f".{module}", __package__).checkio(f"{start}-{goal}"))
    if args.path:
        route = find_route(start, goal)
        print(" -> ".join(route), draw_route(route), sep="\n")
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
    except MoveError as error:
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
