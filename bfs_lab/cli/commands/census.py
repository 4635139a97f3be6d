"""bfs-lab census: count the boards at each distance from the start."""

import sys
from argparse import Namespace

from ... import api
from ...api.census import PUZZLES, CensusReport, DiameterReport
from ...api.limits import SPACE_STATES
from ...text.language import Text
from ..options.parser import Parser, refuse_options
from ..output.console import Console

EXAMPLES = [
    "census hexagram",
    "census hexagram --start 1111220223333",
    "census hexagram --diameter",
    "census sliding 3x3",
]
_BAR_WIDTH = 50
_MAX_BOARDS_SHOWN = 20


def configure(parser: Parser) -> None:
    parser.add("puzzle", Text("パズルの種類", "the puzzle"), choices=PUZZLES)
    parser.add(
        "size", Text("sliding の 行数x列数", "for sliding: ROWSxCOLUMNS"), nargs="*", metavar="SIZE"
    )
    parser.add(
        "--start",
        Text(
            "hexagram の開始の盤面（--diameter では駒の個数だけを見る）",
            "for hexagram: the start; with --diameter, only the number of each kind of piece matters",
        ),
        metavar="BOARD",
    )
    parser.add_switch(
        "--diameter",
        Text(
            "同じ駒で作れる、最も難しい問題を求める",
            "find the hardest problem that uses these pieces",
        ),
    )
    meaning = Text("盤面数の上限", "the most boards to count")
    parser.add_number("--max-states", meaning, 1, default=SPACE_STATES)


def run(args: Namespace, console: Console) -> int:
    is_hexagram = args.puzzle == "hexagram"
    refuse_options(
        args.puzzle, SIZE=is_hexagram and args.size, start=not is_hexagram and args.start
    )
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
        _show_layers(console, report)
    return console.finish(report)


def _show_hardest(console: Console, report: DiameterReport) -> None:
    start, goal = report.board_text(report.start), report.board_text(report.goal)
    encoding = sys.stdout.encoding or "utf-8"
    console.show(Text("開始: {}", "start: {}").fill(start))
    console.show(*report.board_picture(report.start, encoding))
    console.show(Text("ゴール: {}", "goal: {}").fill(goal))
    console.show(*report.board_picture(report.goal, encoding))
    problem = f"hexagram --start {start} --goal {goal}"
    if report.width:
        problem = f'sliding "{start}" --goal "{goal}"'
    console.show(
        Text("盤面の総数: {:,}", "boards: {:,}").fill(report.states),
        Text(
            "対称な盤面をまとめると {:,} 組、そのうち探索したのは {} 組",
            "classes under symmetry: {:,}, of which {} were searched",
        ).fill(report.classes, report.searches),
        Text("最も難しい問題の手数（直径）: {}", "diameter: {} moves").fill(report.diameter),
        Text("手順を見るには: bfs-lab solve {}", "To see the moves: bfs-lab solve {}").fill(
            problem
        ),
    )


def _show_layers(console: Console, report: CensusReport) -> None:
    farthest = [report.board_text(board) for board in report.farthest]
    largest = max(report.layers)
    for moves, size in enumerate(report.layers):
        bar = "█" * -(-size * _BAR_WIDTH // largest)
        console.show(f"{moves:3} {size:{len(f'{largest:,}')},} {bar}")
    console.show(
        Text("盤面の総数: {:,}", "boards: {:,}").fill(report.states),
        Text("最長手数: {}", "longest solution: {} moves").fill(report.depth),
        Text("最も遠い盤面: {} 個", "farthest boards: {}").fill(len(farthest)),
        *(f"  {board}" for board in farthest[:_MAX_BOARDS_SHOWN]),
    )
    if len(farthest) > _MAX_BOARDS_SHOWN:
        console.show(Text("  …（全部は --json で）", "  … (--json lists them all)"))
