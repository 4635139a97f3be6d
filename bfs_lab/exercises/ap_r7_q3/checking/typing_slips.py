"""Recognise typing mistakes, so that they are not marked as wrong answers."""

import re

from ....pseudocode.errors import closest
from ....text.words import half_width
from ..library import VARIABLES
from .answers import fix_punctuation

_MEMBERS = ["board", "space", "prev", "add", "isEmpty", "poll", "peek"]
_FUNCTIONS = ["createGoal", "getSpace", "checkGoal", "printResult", "checkSameBoard", "BoardState"]
_NAMES = [*VARIABLES, *_FUNCTIONS, *_MEMBERS, "true", "false"]
_LOOK_ALIKES = {"l": "[l1i|]", "i": "[i1l]", "o": "[o0]"}
_GAP = "[-−ー‐_. ]?"


def correct_spelling(text: str) -> str:
    """Correct the names that nearly match Figure 7's: `po11()` becomes `poll()`."""
    text = half_width(fix_punctuation(text))
    for name in _NAMES:
        if name != "i":
            letters = (_LOOK_ALIKES.get(letter, letter) for letter in name.lower() if letter != "_")
            start = r"(?<![\w.])" if name in VARIABLES else r"\b"
            spelling = rf"{start}{_GAP.join(letters)}\b"
            text = re.sub(spelling, name, text, flags=re.IGNORECASE | re.ASCII)
    # Another sign was typed for the dot before a member, as in new_state,board.
    text = re.sub(
        rf"(?a)(?<=\w)(?<!goal)\s*[,、:;・/_ ]\s*(?=(?:{'|'.join(_MEMBERS)})\b)", ".", text
    )
    text = re.sub(r"(?a)[A-Za-z_]\w+", lambda name: closest(name[0], _NAMES) or name[0], text)
    return re.sub(r"(?<=\[)\s*[Il]\s*(?=\])", lambda index: "i" if "I" in index[0] else "1", text)


def left_ime_on(text: str) -> bool:
    """Detect letters that an IME has partly turned into kana, such as ぽｌｌ for poll."""
    return bool(re.search("[ぁ-ん][ａ-ｚ＿]|[ａ-ｚ＿][ぁ-ん]", re.sub("[のがとは]", " ", text)))
