"""bfs-lab solve: a shortest solution from the modern solver."""

from argparse import Namespace

from knight_checkio.route import draw_route

from ... import api
from ...api.limits import SEARCH_STATES
from ...api.solve import PUZZLES
from ...text.errors import UserError
from ...text.language import Text
from ...text.words import word
from ..options.boards import refuse_options
from ..options.parser import Parser
from ..output.console import Console
from .solve_sliding import MOVES, solve_sliding

EXAMPLES = [
    "solve sliding 867/254/391",
    'solve sliding "5 1 2 4/9 6 3 8/13 10 7 11/0 14 15 12"',
    "solve sliding --batch boards.txt",
    "solve hexagram --start 1111220223333",
    "solve knight b1-d5 --board 5x6",
]
_LONGEST_DRAWN = 26


def configure(parser: Parser) -> None:
    parser.add(
        "puzzle",
        Text("パズルの種類", "the puzzle"),
        choices=PUZZLES,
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
    is_knight = args.puzzle == "knight"
    refuse_options(
        args.puzzle,
        goal=is_knight and args.goal,
        batch=args.batch,
        board=not is_knight and args.board,
    )
    report = api.solve(
        args.puzzle,
        args.start,
        goal=args.goal,
        board=args.board,
        max_states=args.max_states,
        watch=console.watch,
    )
    if report.path and is_knight:
        if max(report.width, report.height) <= _LONGEST_DRAWN:
            console.show(draw_route(report.path, report.width, report.height))
        console.show(" -> ".join(report.path))
    elif report.path:
        console.show(*(f"{moves:3}  {board}" for moves, board in enumerate(report.path)))
    console.show(report.reason or MOVES.fill(report.moves))
    return console.finish(report)
