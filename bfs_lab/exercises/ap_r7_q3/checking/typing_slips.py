"""Slips of the fingers, which say nothing about what a candidate understands."""

import re

from ....pseudocode.errors import closest
from ....text.words import half_width
from ..library import VARIABLES
from .answers import as_meant

_MEMBERS = ["board", "space", "prev", "add", "isEmpty", "poll", "peek"]
_FUNCTIONS = ["createGoal", "getSpace", "checkGoal", "printResult", "checkSameBoard", "BoardState"]
_NAMES = [*VARIABLES, *_FUNCTIONS, *_MEMBERS, "true", "false"]
_LOOK_ALIKES = {"l": "[l1i|]", "i": "[i1l]", "o": "[o0]"}
_GAP = "[-−ー‐_. ]?"


def respelt(text: str) -> str:
    """With each name that is nearly one of Figure 7's spelt as that."""
    text = half_width(as_meant(text))
    for name in _NAMES:
        if name != "i":
            letters = (_LOOK_ALIKES.get(each, each) for each in name.lower() if each != "_")
            spelling = (
                rf"(?<![\w.]){_GAP.join(letters)}\b"
                if name in VARIABLES
                else rf"\b{_GAP.join(letters)}\b"
            )
            text = re.sub(spelling, name, text, flags=re.IGNORECASE | re.ASCII)
    text = re.sub(
        rf"(?a)(?<=\w)(?<!goal)\s*[,、:;・/_ ]\s*(?=(?:{'|'.join(_MEMBERS)})\b)", ".", text
    )
    text = re.sub(r"(?a)[A-Za-z_]\w+", lambda name: closest(name[0], _NAMES) or name[0], text)
    return re.sub(r"(?<=\[)\s*[Il]\s*(?=\])", lambda index: "i" if "I" in index[0] else "1", text)


def left_ime_on(text: str) -> bool:
    """Romaji that an IME turned into kana as far as it could, as ぽｌｌ for poll."""
    return bool(re.search("[ぁ-ん][ａ-ｚ＿]|[ａ-ｚ＿][ぁ-ん]", re.sub("[のがとは]", " ", text)))
