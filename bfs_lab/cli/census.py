"""bfs-lab census: how many boards lie at each distance from the start."""

from argparse import Namespace
from math import factorial
from typing import Any

from ..solver import Census, Hexagram, Sliding, census
from ..solver.hexagram import START
from ..solver.sliding import ordered_board
from ..solver.star_layers import space_size, star_census
from ..text.errors import LimitError
from ..text.language import Text
from .arguments import Parser, word
from .boards import read_hexagram, read_shape, refuse_options, sliding_line
from .console import Console
from .limits import SPACE_STATES, watch_states

EXAMPLES = ["census hexagram", "census hexagram --start 1111220223333", "census sliding 3x3"]
_BAR_WIDTH = 50
_MOST_SHOWN = 20


def configure(parser: Parser) -> None:
    parser.add(
        "puzzle", Text("パズルの種類", "the puzzle"), choices=["hexagram", "sliding"], type=word
    )
    parser.add(
        "size", Text("sliding の 行数x列数", "for sliding: ROWSxCOLUMNS"), nargs="*", metavar="SIZE"
    )
    parser.add("--start", Text("hexagram の開始の盤面", "for hexagram: the start"), metavar="BOARD")
    meaning = Text("盤面数の上限", "the largest space to count")
    parser.add("--max-states", meaning, type=parser.count(1), default=SPACE_STATES, metavar="N")


def run(args: Namespace, console: Console) -> int:
    result, farthest = (_hexagram if args.puzzle == "hexagram" else _sliding)(args, console)
    _show(console, result, farthest)
    console.data(
        {
            "states": result.states,
            "depth": result.depth,
            "layers": result.layers,
            "farthest": sorted(result.farthest),
        }
    )
    return 0


def _hexagram(args: Namespace, console: Console) -> tuple[Census[Any], list[str]]:
    refuse_options("hexagram", SIZE=args.size)
    start = START if args.start is None else read_hexagram(args.start)
    if (states := space_size(start)) > args.max_states:
        raise _too_large(f"{states:,}", args.max_states)
    result = star_census(Hexagram(start), watch_states(console, args.max_states))
    return result, sorted(result.farthest)


def _sliding(args: Namespace, console: Console) -> tuple[Census[Any], list[str]]:
    refuse_options("sliding", start=args.start)
    height, width = read_shape(" ".join(args.size) or "3x3", least=2)
    cells = height * width
    if cells > 25:  # the size itself would be slow to work out and too long to read
        raise _too_large(f"{cells}!/2", args.max_states)
    if (states := factorial(cells) // 2) > args.max_states:
        raise _too_large(f"{states:,}", args.max_states)
    result = census(Sliding(ordered_board(cells), width), watch_states(console, args.max_states))
    return result, [sliding_line(board, width) for board in sorted(result.farthest)]


def _too_large(size: str, most: int) -> LimitError:
    message = Text(
        "盤面が {} 通りあり、上限の {:,} を超えます。上限は --max-states で変えられます。",
        "That space has {} boards, over the limit of {:,}. --max-states changes the limit.",
    )
    return LimitError(message.fill(size, most))


def _show(console: Console, result: Census[Any], farthest: list[str]) -> None:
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
