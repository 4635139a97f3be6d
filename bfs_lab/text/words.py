"""Typed text, whatever its width and case."""

import re
import unicodedata

KATAKANA_LABELS = "アイウエオカキクケコサシスセソタチツテト"
LOOK_ALIKES = {"工": "エ", "力": "カ"}


def word(text: str) -> str:
    """A keyword, whatever its width and case."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def unquoted(answer: str) -> str:
    """cmd.exe passes single quotes on, and a word processor curls them."""
    match = re.fullmatch(r"['‘`「]([^'‘’`]{2,})['’`」]", answer.strip())
    return match[1] if match else answer.strip()


def half_width(text: str) -> str:
    """Half-width where there is such a form, with every character kept in its place."""
    if text.isascii():
        return text
    folded = (unicodedata.normalize("NFKC", character) for character in text)
    return "".join(new if len(new) == 1 else old for old, new in zip(text, folded, strict=True))
