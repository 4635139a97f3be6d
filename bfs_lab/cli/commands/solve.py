"""bfs-lab solve: find a shortest solution with the modern solver."""

import json
from argparse import Namespace
from collections.abc import Iterable
from itertools import pairwise

from ... import api
from ...api.limits import SEARCH_STATES
from ...api.solve import MAX_BATCH_BYTES, PUZZLES, BatchLine
from ...text.errors import UserError
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import without_tilde
from ..options.parser import Parser, refuse_options
from ..output.console import Console

EXAMPLES = [
    "solve sliding 867/254/391",
    'solve sliding "5 1 2 4/9 6 3 8/13 10 7 11/0 14 15 12"',
    "solve sliding --batch boards.txt",
    "solve hexagram --start 1111220223333",
    "solve knight b1-d5 --board 5x6",
]


def configure(parser: Parser) -> None:
    parser.add("puzzle", Text("パズルの種類", "the puzzle"), choices=PUZZLES)
    parser.add(
        "start_words",
        Text("盤面か 2 つのマス", "a board, or two squares"),
        nargs="*",
        metavar="START",
    )
    parser.add("--start", Text("START と同じ", "the same as START"), metavar="BOARD")
    parser.add("--goal", Text("ゴールの盤面", "the goal board"), metavar="BOARD")
    parser.add(
        "--batch",
        Text(
            "sliding: 1 行に 1 盤面のファイル",
            "for sliding: read one board per line, and print one JSON line for each",
        ),
        metavar="FILE",
    )
    parser.add(
        "--board",
        Text("knight: 盤の 幅x高さ（既定: 8x8）", "for knight: the board (default: 8x8)"),
        metavar="WxH",
    )
    meaning = Text(
        "調べる盤面数の上限（既定: {:,}。16 マスまでの sliding は無制限）",
        "the most boards to visit (default: {:,}; no limit for sliding up to 16 cells)",
    )
    parser.add_number("--max-states", meaning.fill(SEARCH_STATES), 1)


def run(args: Namespace, console: Console) -> int:
    if args.start_words:
        refuse_options("START", start=args.start)
        args.start = " ".join(args.start_words)
    if args.start is None and args.batch is None and args.puzzle != "hexagram":
        example = next(example for example in EXAMPLES if args.puzzle in example)
        message = Text(
            "何を解くか指定してください。例: bfs-lab {}", "Say what to solve: bfs-lab {}"
        )
        raise UserError(message.fill(example))
    is_knight = args.puzzle == "knight"
    refuse_options(
        args.puzzle,
        goal=is_knight and args.goal,
        batch=args.puzzle != "sliding" and args.batch,
        board=not is_knight and args.board,
    )
    options = {
        "goal": args.goal,
        "max_states": args.max_states,
        "watch": console.watch,
        "warn": console.tell,
    }
    if args.batch is not None:
        refuse_options("--batch", START=args.start)
        boards = read_bytes(without_tilde(args.batch), MAX_BATCH_BYTES)
        return _print_batch(api.solve_batch(boards, name=args.batch, **options), console)
    report = api.solve(args.puzzle, args.start, board=args.board, **options)
    console.show(*report.path_lines())
    if report.path and args.puzzle == "sliding":
        tiles = " ".join(str(after[before.index(0)]) for before, after in pairwise(report.path))
        console.show(Text("動かした駒: {}", "tiles moved: {}").fill(tiles))
    console.show(report.reason or Text("最短手数: {}", "moves: {}").fill(report.moves))
    return console.finish(report)


def _print_batch(lines: Iterable[BatchLine], console: Console) -> int:
    status = 0
    for line in lines:
        status = max(status, line.status)
        console.write(json.dumps(line.data(console.lang)) + "\n", flush=True)
        if console.is_unread:
            break
    return status
