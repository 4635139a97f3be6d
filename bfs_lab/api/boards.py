"""Check the size of a board that the caller typed."""

import re

from ..text.errors import UserError
from ..text.language import Text
from ..text.words import normalise_keyword


def read_shape(text: str, least: int) -> tuple[int, int]:
    """Read a size such as 3x4 as two numbers, neither of which may be less than `least`."""
    match = re.fullmatch(r"([0-9]{1,4})\s*[x×*]\s*([0-9]{1,4})", normalise_keyword(text))
    if match is None:
        message = Text("{!r} は大きさとして読めません（例: 3x3）", "{!r} is not a size like 3x3")
        raise UserError(message.fill(text))
    if min(int(match[1]), int(match[2])) < least:
        raise UserError(
            Text("盤面は {0}x{0} 以上にしてください。", "A board must be at least {0}x{0}.").fill(
                least
            )
        )
    return int(match[1]), int(match[2])
