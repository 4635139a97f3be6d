"""Typed text, whatever its width and case."""

import unicodedata


def word(text: str) -> str:
    """A keyword, whatever its width and case."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def half_width(text: str) -> str:
    """Half-width where there is such a form, with every character kept in its place."""
    if text.isascii():
        return text
    folded = (unicodedata.normalize("NFKC", character) for character in text)
    return "".join(new if len(new) == 1 else old for old, new in zip(text, folded, strict=True))
