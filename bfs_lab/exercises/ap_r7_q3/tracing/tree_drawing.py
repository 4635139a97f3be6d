"""Draw a search tree as text or as SVG."""

from collections.abc import Iterator

from ....text.language import Text
from ..figure7 import board_text
from .search_tree import Node

_ROOT = Text("ルート", "root")
_STATUS = {
    "open": Text("", ""),
    "terminal": Text("終端", "terminal"),
    "goal": Text("ゴール", "goal"),
}
_COLOURS = {  # the colour of a tile, and the colour of its number
    "open": ("#dbeafe", "#1e3a8a"),
    "terminal": ("#e5e7eb", "#6b7280"),
    "goal": ("#bbf7d0", "#14532d"),
}
_CELL, _GAP, _LEVEL_GAP = 24, 20, 76


def tree_lines(node: Node, lang: str, branch: str = "", indent: str = "") -> Iterator[str]:
    label = node.label or _ROOT.say(lang)
    yield f"{branch}{label} {board_text(node.board)}  {_STATUS[node.status].say(lang)}".rstrip()
    for child in node.children:
        fork, below = ("└─ ", "   ") if child is node.children[-1] else ("├─ ", "│  ")
        yield from tree_lines(child, lang, indent + fork, indent + below)


def tree_svg(nodes: list[Node], lang: str) -> str:
    side = _CELL * len(nodes[0].board)
    leaf_spacing = max(side, 64) + _GAP
    # Leaves stand side by side, and each parent is centred over its children.
    centres = {
        leaf.number: _GAP + leaf_spacing * (n + 0.5) for n, leaf in enumerate(nodes[0].leaves())
    }
    width = 2 * _GAP + leaf_spacing * len(centres)
    for node in reversed(nodes):
        if node.children:
            ends = node.children[0], node.children[-1]
            centres[node.number] = sum(centres[child.number] for child in ends) / 2

    def top(node: Node) -> int:
        return 36 + node.depth * (side + _LEVEL_GAP)

    height = top(nodes[-1]) + side + 36
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="sans-serif" font-size="15" text-anchor="middle">',
        f"<title>{Text('探索木', 'The search tree').say(lang)}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    for node in nodes:
        x, y = centres[node.number], top(node)
        parts += [
            f'<path d="M{x:g} {y + side}L{centres[child.number]:g} {top(child) - 26}" stroke="#64748b"/>'
            for child in node.children
        ]
        parts.append(
            f'<text x="{x:g}" y="{y - 7}" font-size="17">{node.label or _ROOT.say(lang)}</text>'
        )
        parts += _board_svg(node, x - side / 2, y)
        if status := _STATUS[node.status].say(lang):
            colour = _COLOURS[node.status][1]
            parts.append(f'<text x="{x:g}" y="{y + side + 19}" fill="{colour}">{status}</text>')
    return "\n".join([*parts, "</svg>\n"])


def _board_svg(node: Node, left: float, top: float) -> Iterator[str]:
    fill, ink = _COLOURS[node.status]
    for row, tiles in enumerate(node.board):
        for column, tile in enumerate(tiles):
            x, y, blank = left + column * _CELL, top + row * _CELL, tile == len(tiles) ** 2
            yield (
                f'<rect x="{x:g}" y="{y:g}" width="{_CELL}" height="{_CELL}" stroke="{ink}" '
                f'fill="{"white" if blank else fill}"/>'
            )
            if not blank:
                yield f'<text x="{x + _CELL / 2:g}" y="{y + 17:g}" fill="{ink}">{tile}</text>'
