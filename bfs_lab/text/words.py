"""Normalise typed text, which may be full-width or in either case."""

import re
import unicodedata

KATAKANA_LABELS = "アイウエオカキクケコサシスセソタチツテト"
IME_SIGNS = str.maketrans("「」｢｣。｡", "[][]..")  # what those keys type while the IME is on
LOOK_ALIKES = {"工": "エ", "力": "カ"}  # kanji that are mistaken for these katakana


def normalise_keyword(text: str) -> str:
    """Normalise a keyword to half-width lower case, without surrounding spaces."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def unquoted(answer: str) -> str:
    """Remove quotes around an answer. cmd.exe keeps them, and word processors make them curly."""
    match = re.fullmatch(r"['‘`「]([^'‘’`]{2,})['’`」]", answer.strip())
    return match[1] if match else answer.strip()


def half_width(text: str) -> str:
    """Convert characters to half-width one for one, so that positions in the text do not change."""
    if text.isascii():
        return text
    folded = ((old, unicodedata.normalize("NFKC", old)) for old in {*text})
    return text.translate({ord(old): new for old, new in folded if len(new) == 1})
