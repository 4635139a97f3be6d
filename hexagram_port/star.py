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
    """□ is the blank, ★ black and ☆ white; `_`, `#` and `o` where `encoding` lacks them.

    With other kinds of piece, each shows its digit.
    """
    cells = [*board]
    marks = "□★☆"
    try:
        marks.encode(encoding)
    except UnicodeError:
        marks = "_#o"
    if max(cells) > 2:
        marks = marks[0] + "123456789"
    return _STAR.format(*(marks[cell] for cell in cells))
