"""bfs-lab solve: a shortest solution from the modern solver."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import pairwise

from knight_checkio.move_reader import read_move
from knight_checkio.route import draw_route

from ..solver import Hexagram, Knight, Sliding, bfs, bidirectional_bfs
from ..solver.hexagram import START
from ..text.errors import UserError
from ..text.language import Text
from .arguments import Parser, word
from .boards import read_hexagram, read_sliding, reading, refuse_options, sliding_line
from .console import Console
from .limits import add_max_states, watch_states

EXAMPLES = ["solve sliding 867/254/391", "solve hexagram", "solve knight b1-d5"]
_MOVES = Text("最短手数: {}", "moves: {}")


def configure(parser: Parser) -> None:
    parser.add("puzzle", Text("パズルの種類", "the puzzle"), choices=list(_PUZZLES), type=word)
    parser.add(
        "start_words",
        Text("盤面か 2 つのマス", "a board, or two squares"),
        nargs="*",
        metavar="START",
    )
    parser.add("--start", Text("START と同じ", "the same as START"), metavar="BOARD")
    parser.add("--goal", Text("ゴールの盤面", "the goal board"), metavar="BOARD")
    add_max_states(parser, 3_000_000)


def run(args: Namespace, console: Console) -> int:
    if args.start_words:
        refuse_options("START", start=args.start)
        args.start = " ".join(args.start_words)
    if args.start is None and args.puzzle != "hexagram":
        example = next(each for each in EXAMPLES if args.puzzle in each)
        message = Text(
            "何を解くか指定してください。例: bfs-lab {}", "Say what to solve: bfs-lab {}"
        )
        raise UserError(message.fill(example))
    _PUZZLES[args.puzzle](args, console)
    return 0


def _report(console: Console, path: Sequence[object] | None, why_not: Text) -> None:
    if path is None:
        console.show(why_not)
        console.data({"moves": None, "path": None, "reason": console.say(why_not)})
    else:
        console.show(_MOVES.fill(len(path) - 1))
        console.data({"moves": len(path) - 1, "path": path})


def _sliding(args: Namespace, console: Console) -> None:
    refuse_options("sliding", goal=args.goal)
    problem = Sliding(*read_sliding(args.start))
    path = None
    if problem.is_solvable():
        path = bidirectional_bfs(problem, watch_states(console, args.max_states))
    if path:
        console.show(*(f"{n:3}  {sliding_line(b, problem.width)}" for n, b in enumerate(path)))
        tiles = " ".join(str(after[before.index(0)]) for before, after in pairwise(path))
        console.show(Text("動かした駒: {}", "tiles moved: {}").fill(tiles))
    _report(
        console,
        path,
        Text("解はありません（偶奇が合いません）。", "No solution: the parity is wrong."),
    )


def _hexagram(args: Namespace, console: Console) -> None:
    start = START if args.start is None else read_hexagram(args.start)
    problem = Hexagram(start, None if args.goal is None else read_hexagram(args.goal))
    if sorted(problem.start) != sorted(problem.goal):
        message = Text(
            "開始の盤面 {} とゴールの盤面 {} で、駒の種類か個数が違います。",
            "The start {} and the goal {} do not hold the same pieces.",
        )
        raise UserError(message.fill(problem.start, problem.goal))
    path = bidirectional_bfs(problem, watch_states(console, args.max_states))
    console.show(*(f"{moves:3}  {board}" for moves, board in enumerate(path or [])))
    _report(console, path, Text("解はありません。", "No solution."))


def _knight(args: Namespace, console: Console) -> None:
    refuse_options("knight", goal=args.goal)
    with reading():
        start, goal = read_move(args.start)
    path = bfs(Knight(start, goal))
    if path:
        console.show(draw_route(path), " -> ".join(path))
    _report(
        console,
        path,
        Text("{} から {} へは行けません。", "From {}, {} cannot be reached.").fill(start, goal),
    )


_PUZZLES = {"sliding": _sliding, "hexagram": _hexagram, "knight": _knight}
