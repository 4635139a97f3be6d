"""Decide whether each `while` ends a `do` loop or starts a new loop inside it.

The two look the same, and only the later lines show which is meant. So all the possibilities are
followed at once, and those whose blocks do not nest correctly are dropped.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...text.language import Text
from ..errors import PseudocodeError
from ..paste.source import Token
from .lexer import MAX_NESTING

_OPENERS = {"endif": "if", "endwhile": "while", "endfor": "for"}
_MAX_NESTINGS = 64


class _Nesting(NamedTuple):
    misaligned: int  # how many block ends are not indented like the start of their block
    open_blocks: tuple[Token, ...]
    closing: tuple[int, ...]  # the index of each `while` that ends a `do`


def closing_whiles(tokens: list[Token]) -> set[int]:
    """Return the index of each `while` token that ends a `do` loop."""
    nestings = [_Nesting(0, (), ())]
    for place, token in enumerate(tokens):
        starts_line = place == 0 or tokens[place - 1].kind == "newline"
        is_keyword = token.kind == "name" and token.text in ("do", *_OPENERS, *_OPENERS.values())
        if starts_line and is_keyword:
            following = [
                new for nesting in nestings for new in _next_nestings(nesting, token, place)
            ]
            if not following:  # the parser will say what is missing
                return set(nestings[0].closing)
            nestings = sorted(following, key=lambda nesting: nesting.misaligned)[:_MAX_NESTINGS]
    best, *others = [nesting for nesting in nestings if not nesting.open_blocks] or nestings[:1]
    if others and others[0].misaligned == best.misaligned:
        cause = Text(
            "この while は do の終わりとも繰返しの始まりとも読めます。字下げを付けてください。",
            "This while could end a do or open a loop. Indent the loops to show which you mean.",
        )
        raise PseudocodeError("syntax", cause, tokens[min({*best.closing} ^ {*others[0].closing})])
    return set(best.closing)


def _next_nestings(nesting: _Nesting, token: Token, place: int) -> Iterator[_Nesting]:
    misaligned, blocks, closing = nesting
    if blocks and blocks[-1].text == ("do" if token.text == "while" else _OPENERS.get(token.text)):
        ends_do = (place,) if token.text == "while" else ()
        is_misaligned = token.indent != blocks[-1].indent
        yield _Nesting(misaligned + is_misaligned, blocks[:-1], closing + ends_do)
    if token.text not in _OPENERS and len(blocks) <= MAX_NESTING:
        yield _Nesting(misaligned, (*blocks, token), closing)
