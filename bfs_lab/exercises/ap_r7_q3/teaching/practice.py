"""Make a quiz's items from their keys, and draw new keys from a seed."""

import random
import re
from functools import lru_cache

from ....text.errors import UserError
from ....text.language import Text
from ....text.safe import shorten
from ..labels import LABELS
from .items import Item, paper_item

_KINDS = ("node", "blank", "queue", "blank", "terminal")


def practice_keys(seed: int, count: int) -> list[str]:
    """The kinds take turns, and no blank comes twice before all have come."""
    from .practice_blanks import blanks

    chance, lines, keys = random.Random(seed), list[int](), []
    for number in range(count):
        kind = _KINDS[number % len(_KINDS)]
        lines = lines or chance.sample([*blanks()], len(blanks()))
        keys.append(f"{kind}-{lines.pop() if kind == 'blank' else chance.randrange(10**6)}")
    return [*dict.fromkeys(keys)]


@lru_cache(64)
def item(key: str) -> Item:
    if key in LABELS:
        return paper_item(key)
    from .practice_blanks import blank_item, blanks
    from .practice_trees import node_item, queue_item, terminal_item

    makers = {"node": node_item, "queue": queue_item, "terminal": terminal_item}
    if found := re.fullmatch(r"([a-z]+)-([0-9]{1,9})", key):
        kind, number = found[1], int(found[2])
        if kind in makers:
            return makers[kind](key, random.Random(number))
        if kind == "blank" and number in blanks():
            return blank_item(key, number)
    raise UserError(
        Text("{!r} という問題はありません。", "There is no item {!r}.").fill(shorten(key, 40))
    )
