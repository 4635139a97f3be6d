"""bfs-lab tree: draw the exam's search tree (Figure 2)."""

from argparse import Namespace

from ... import api
from ...text.language import Text
from ..options.parser import Parser
from ..output.console import Console
from ..output.destinations import Destination, guard

EXAMPLES = ["tree", "tree --start 123/495/786 --depth 3 --svg tree.svg"]


def configure(parser: Parser) -> None:
    parser.add(
        "--start",
        Text(
            "ルートの盤面（既定: 図2 の盤面）",
            "the board at the root (default: the one in Figure 2)",
        ),
        metavar="BOARD",
    )
    parser.add_number("--depth", Text("描く深さ", "how many moves deep"), 0, default=2, metavar="D")
    parser.add("--svg", Text("図を SVG ファイルに書く", "write a picture"), metavar="FILE")


def run(args: Namespace, console: Console) -> int:
    guard([Destination(args.svg, "tree")])
    report = api.tree(args.start, depth=args.depth)
    if args.svg:
        console.save(args.svg, api.tree_svg(report.nodes, console.lang))
    else:
        console.show(*api.tree_lines(report.nodes[0], console.lang))
    return console.finish(report)
