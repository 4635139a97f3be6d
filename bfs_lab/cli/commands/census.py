"""bfs-lab census: how many boards lie at each distance from the start."""

import sys
from argparse import Namespace

from hexagram_port.star import draw_star

from ... import api
from ...api.boards import sliding_line
from ...api.census import PUZZLES, CensusReport, DiameterReport
from ...api.limits import SPACE_STATES
from ...text.language import Text
from ...text.words import word
from ..options.boards import refuse_options
from ..options.parser import Parser
from ..output.console import Console

EXAMPLES = [
    "census hexagram",
    "census hexagram --start 1111220223333",
    "census hexagram --diameter",
    "census sliding 3x3",
]
_BAR_WIDTH = 50
_MOST_SHOWN = 20


def configure(parser: Parser) -> None:
    parser.add("puzzle", Text("パズルの種類", "the puzzle"), choices=PUZZLES, type=word)
    parser.add(
        "size", Text("sliding の 行数x列数", "for sliding: ROWSxCOLUMNS"), nargs="*", metavar="SIZE"
    )
    parser.add(
        "--start",
        Text(
            "hexagram の開始の盤面（--diameter では駒の個数だけを見る）",
            "for hexagram: the start; with --diameter, only its pieces count",
        ),
        metavar="BOARD",
    )
    parser.add(
        "--diameter",
        Text("同じ駒で作れる、最も難しい問題を求める", "find the hardest problem of these pieces"),
        action="store_true",
    )
    meaning = Text("盤面数の上限", "the largest space to count")
    parser.add("--max-states", meaning, type=parser.count(1), default=SPACE_STATES, metavar="N")


def run(args: Namespace, console: Console) -> int:
    is_star = args.puzzle == "hexagram"
    refuse_options(args.puzzle, SIZE=is_star and args.size, start=not is_star and args.start)
    report = api.census(
        args.puzzle,
        " ".join(args.size),
        start=args.start,
        diameter=args.diameter,
        max_states=args.max_states,
        watch=console.watch,
    )
    if isinstance(report, DiameterReport):
        _show_hardest(console, report)
    else:
        _show(console, report)
    return console.finish(report)


def _line(board: str | tuple[int, ...], width: int) -> str:
    return board if isinstance(board, str) else sliding_line(board, width)


def _show_hardest(console: Console, result: DiameterReport) -> None:
    start, goal = _line(result.start, result.width), _line(result.goal, result.width)
    for label, board in (
        (Text("開始: {}", "start: {}"), start),
        (Text("ゴール: {}", "goal: {}"), goal),
    ):
        console.show(label.fill(board))
        if not result.width:
            console.show(*draw_star(map(int, board), sys.stdout.encoding or "utf-8").split("\n"))
    problem = (
        f'sliding "{start}" --goal "{goal}"'
        if result.width
        else f"hexagram --start {start} --goal {goal}"
    )
    console.show(
        Text("盤面の総数: {:,}", "boards: {:,}").fill(result.states),
        Text(
            "対称な盤面をまとめると {:,} 組、そのうち探索したのは {} 組",
            "classes under symmetry: {:,}, of which {} were searched",
        ).fill(result.classes, result.searches),
        Text("最も難しい問題の手数（直径）: {}", "diameter: {} moves").fill(result.diameter),
        Text("手順を見るには: bfs-lab solve {}", "To see the moves: bfs-lab solve {}").fill(
            problem
        ),
    )


def _show(console: Console, result: CensusReport) -> None:
    farthest = [_line(board, result.width) for board in result.farthest]
    largest = max(result.layers)
    for moves, size in enumerate(result.layers):
        bar = "█" * -(-size * _BAR_WIDTH // largest)
        console.show(f"{moves:3} {size:{len(f'{largest:,}')},} {bar}")
    console.show(
        Text("盤面の総数: {:,}", "boards: {:,}").fill(result.states),
        Text("最長手数: {}", "longest solution: {} moves").fill(result.depth),
        Text("最も遠い盤面: {} 個", "farthest boards: {}").fill(len(farthest)),
        *(f"  {board}" for board in farthest[:_MOST_SHOWN]),
    )
    if len(farthest) > _MOST_SHOWN:
        console.show(Text("  …（全部は --json で）", "  … (--json lists them all)"))
