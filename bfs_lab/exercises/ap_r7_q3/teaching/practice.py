"""Choose practice items from a seed, and make an item from its key, such as "queue-42"."""

import random
import re
from functools import lru_cache

from ....study.quiz import Item
from ....text.errors import UserError
from ....text.language import Text
from ....text.safe import shorten
from ..labels import LABELS
from .items import paper_item
from .practice_blanks import blank_item, practice_blanks
from .practice_trees import node_item, queue_item, terminal_item

_KINDS = ("node", "blank", "queue", "blank", "terminal")


def practice_keys(seed: int, count: int) -> list[str]:
    """Choose the keys. The kinds take turns, and no blank repeats until all have been asked."""
    generator, lines, keys = random.Random(seed), list[int](), []
    for number in range(count):
        kind = _KINDS[number % len(_KINDS)]
        lines = lines or generator.sample([*practice_blanks()], len(practice_blanks()))
        keys.append(f"{kind}-{lines.pop() if kind == 'blank' else generator.randrange(10**6)}")
    return [*dict.fromkeys(keys)]


@lru_cache(64)
def item_for(key: str) -> Item:
    if key in LABELS:
        return paper_item(key)
    makers = {"node": node_item, "queue": queue_item, "terminal": terminal_item}
    if found := re.fullmatch(r"([a-z]+)-([0-9]{1,9})", key):
        kind, number = found[1], int(found[2])
        if kind in makers:
            return makers[kind](random.Random(number))
        if kind == "blank" and number in practice_blanks():
            return blank_item(number)
    message = Text("{!r} という問題はありません。", "There is no item called {!r}.")
    raise UserError(message.fill(shorten(key, 40)))
