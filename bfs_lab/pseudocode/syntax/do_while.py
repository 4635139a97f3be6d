"""Tell the `while` that ends a `do` from one that opens a loop inside it.

The two look alike, and only what follows decides. So every reading is followed at once, and those
whose blocks fail to nest drop out.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...text.language import Text
from ..errors import PseudocodeError
from ..paste.source import Token
from .lexer import MAX_NESTING

_OPENERS = {"endif": "if", "endwhile": "while", "endfor": "for"}
_MOST_READINGS = 64


class _Reading(NamedTuple):
    misaligned: int  # block ends that are not indented like their openers
    open_blocks: tuple[Token, ...]
    closing: tuple[int, ...]


def closing_whiles(tokens: list[Token]) -> set[int]:
    """The places of the `while`s that end a `do`."""
    readings = [_Reading(0, (), ())]
    for place, token in enumerate(tokens):
        starts_line = place == 0 or tokens[place - 1].kind == "newline"
        if (
            starts_line
            and token.kind == "name"
            and token.text in ("do", *_OPENERS, *_OPENERS.values())
        ):
            following = [new for reading in readings for new in _read(reading, token, place)]
            if not following:  # the parser will say what is missing
                return set(readings[0].closing)
            readings = sorted(following, key=lambda reading: reading.misaligned)[:_MOST_READINGS]
    best, *others = [reading for reading in readings if not reading.open_blocks] or readings[:1]
    if others and others[0].misaligned == best.misaligned:
        cause = Text(
            "この while は do の終わりとも繰返しの始まりとも読めます。字下げを付けてください。",
            "This while could end a do or open a loop. Indent the loops to say which.",
        )
        raise PseudocodeError("syntax", cause, tokens[min({*best.closing} ^ {*others[0].closing})])
    return set(best.closing)


def _read(reading: _Reading, token: Token, place: int) -> Iterator[_Reading]:
    misaligned, blocks, closing = reading
    if blocks and blocks[-1].text == ("do" if token.text == "while" else _OPENERS.get(token.text)):
        ends_do = (place,) if token.text == "while" else ()
        yield _Reading(
            misaligned + (token.indent != blocks[-1].indent), blocks[:-1], closing + ends_do
        )
    if token.text not in _OPENERS and len(blocks) <= MAX_NESTING:
        yield _Reading(misaligned, (*blocks, token), closing)
