"""Draw a board as a six-pointed star."""

from collections.abc import Iterable

_STAR = r"""
          {}
         / \
 {}-----{}-----{}-----{}
   \  /  \ /  \  /
    {}-----{}-----{}
   /  \  / \  /  \
 {}-----{}-----{}-----{}
         \ /
          {}
"""[1:]


def draw_star(board: Iterable[int], encoding: str) -> str:
    """□ is the blank, ★ black and ☆ white; `_`, `#` and `o` where `encoding` lacks them."""
    marks = "□★☆"
    try:
        marks.encode(encoding)
    except UnicodeError:
        marks = "_#o"
    return _STAR.format(*(marks[cell] for cell in board))
