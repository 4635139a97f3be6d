"""bfs-lab tree: the exam's Figure 2, drawn from the running search."""

from argparse import Namespace

from ..study.figure7 import board_text
from ..study.search_tree import grow_tree
from ..study.tree_drawing import tree_lines, tree_svg
from ..text.language import Text
from .arguments import Parser
from .console import Console
from .exam_options import read_start

EXAMPLES = ["tree", "tree --start 123/495/786 --depth 3 --svg tree.svg"]


def configure(parser: Parser) -> None:
    parser.add(
        "--start",
        Text("ルートの盤面（既定: 図2 の盤面）", "the root (default: the paper's)"),
        metavar="BOARD",
    )
    parser.add(
        "--depth",
        Text("描く深さ", "how many moves deep"),
        type=parser.count(0),
        default=2,
        metavar="D",
    )
    parser.add("--svg", Text("図を SVG ファイルに書く", "write a picture"), metavar="FILE")


def run(args: Namespace, console: Console) -> int:
    nodes = grow_tree(read_start(args.start), args.depth)
    if args.svg:
        console.save(args.svg, tree_svg(nodes, console.lang))
    else:
        console.show(*tree_lines(nodes[0], console.lang))
    entries = [
        {
            "number": node.number,
            "board": board_text(node.board),
            "depth": node.depth,
            "status": node.status,
            "children": [child.number for child in node.children],
        }
        for node in nodes
    ]
    console.data({"nodes": entries})
    return 0
