"""bfs-lab solve: a shortest solution from the modern solver."""

from argparse import Namespace
from collections.abc import Sequence

from knight_checkio.move_reader import read_move
from knight_checkio.route import draw_route

from ..solver import Hexagram, Knight, bidirectional_bfs
from ..solver.hexagram import START
from ..solver.star_layers import space_size, star_path
from ..text.errors import LimitError, UserError
from ..text.language import Text
from .arguments import Parser, word
from .boards import read_hexagram, read_shape, reading, refuse_options
from .console import Console
from .limits import SEARCH_STATES, SPACE_STATES, watch_states
from .solve_sliding import MOVES, path_data, solve_sliding

EXAMPLES = [
    "solve sliding 867/254/391",
    'solve sliding "5 1 2 4/9 6 3 8/13 10 7 11/0 14 15 12"',
    "solve sliding --batch boards.txt",
    "solve hexagram --start 1111220223333",
    "solve knight b1-d5 --board 5x6",
]
_LONGEST_SIDE = 500
_LONGEST_DRAWN = 26


def configure(parser: Parser) -> None:
    parser.add(
        "puzzle",
        Text("パズルの種類", "the puzzle"),
        choices=["sliding", "hexagram", "knight"],
        type=word,
    )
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
        Text("sliding: 1 行に 1 盤面のファイル", "for sliding: a board a line in, JSON lines out"),
        metavar="FILE",
    )
    parser.add(
        "--board",
        Text("knight: 盤の 幅x高さ（既定: 8x8）", "for knight: the board (default: 8x8)"),
        metavar="WxH",
    )
    meaning = Text(
        "調べる盤面数の上限（既定: {:,}。16 マスまでの sliding は無制限）",
        "the most boards to visit (default: {:,}; none for sliding up to 16 cells)",
    )
    parser.add("--max-states", meaning.fill(SEARCH_STATES), type=parser.count(1), metavar="N")


def run(args: Namespace, console: Console) -> int:
    if args.start_words:
        refuse_options("START", start=args.start)
        args.start = " ".join(args.start_words)
    if args.start is None and args.batch is None and args.puzzle != "hexagram":
        example = next(each for each in EXAMPLES if args.puzzle in each)
        message = Text(
            "何を解くか指定してください。例: bfs-lab {}", "Say what to solve: bfs-lab {}"
        )
        raise UserError(message.fill(example))
    if args.puzzle == "sliding":
        refuse_options("sliding", board=args.board)
        return solve_sliding(args, console)
    (_hexagram if args.puzzle == "hexagram" else _knight)(args, console)
    return 0


def _report(console: Console, path: Sequence[object] | None, why_not: Text) -> None:
    console.show(why_not if path is None else MOVES.fill(len(path) - 1))
    console.data(path_data(path, console.say(why_not)))


def _hexagram(args: Namespace, console: Console) -> None:
    refuse_options("hexagram", batch=args.batch, board=args.board)
    start = START if args.start is None else read_hexagram(args.start)
    problem = Hexagram(start, None if args.goal is None else read_hexagram(args.goal))
    if sorted(problem.start) != sorted(problem.goal):
        message = Text(
            "開始の盤面 {} とゴールの盤面 {} で、駒の種類か個数が違います。",
            "The start {} and the goal {} do not hold the same pieces.",
        )
        raise UserError(message.fill(problem.start, problem.goal))
    if (size := space_size(start)) <= (args.max_states or SPACE_STATES):
        path = star_path(problem, watch_states(console, size))
    else:  # too many to hold, but a near goal can still be found
        path = bidirectional_bfs(
            problem, watch_states(console, args.max_states or SEARCH_STATES, size)
        )
    console.show(*(f"{moves:3}  {board}" for moves, board in enumerate(path or [])))
    _report(console, path, Text("解はありません。", "No solution."))


def _knight(args: Namespace, console: Console) -> None:
    refuse_options("knight", goal=args.goal, batch=args.batch)
    width, height = read_shape(args.board or "8x8", least=1)
    if max(width, height) > _LONGEST_SIDE:
        raise LimitError(
            Text("盤の一辺は {} マスまでです。", "The limit is {} squares a side.").fill(
                _LONGEST_SIDE
            )
        )
    with reading():
        start, goal = read_move(args.start, width, height)
    path = bidirectional_bfs(
        Knight(start, goal, width, height), watch_states(console, args.max_states or SEARCH_STATES)
    )
    if path:
        if max(width, height) <= _LONGEST_DRAWN:
            console.show(draw_route(path, width, height))
        console.show(" -> ".join(path))
    why_not = Text(
        "{}x{} の盤では、{} から {} へは行けません。",
        "On a {0}x{1} board, {3} cannot be reached from {2}.",
    )
    _report(console, path, why_not.fill(width, height, start, goal))
