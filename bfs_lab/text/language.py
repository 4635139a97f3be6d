"""Messages in Japanese and English, written side by side."""

from __future__ import annotations

import locale
import os
import re
from collections.abc import Iterable
from typing import NamedTuple


class Text(NamedTuple):
    ja: str
    en: str

    def say(self, lang: str) -> str:
        return self.ja if lang == "ja" else self.en

    def fill(self, *values: object) -> Text:
        """Put values into the {} placeholders. A value that is a Text is used in each language.

        In English, "{} move(s)" becomes "1 move" or "2 moves".
        """
        ja = [value.ja if isinstance(value, Text) else value for value in values]
        en = [value.en if isinstance(value, Text) else value for value in values]
        return Text(self.ja.format(*ja), _with_plurals(self.en, en).format(*en))


def _with_plurals(template: str, values: list[object]) -> str:
    def noun(match: re.Match[str]) -> str:
        position = int(match[1]) if match[1] else template.count("{", 0, match.start())
        return match[0].removesuffix("(s)") + ("" if values[position] == 1 else "s")

    return re.sub(r"\{(\d*)(?::,)?\}[a-z ]+\(s\)", noun, template)


def same(text: str) -> Text:
    """Wrap text that needs no translation, such as code."""
    return Text(text, text)


def sentences(*parts: Text) -> Text:
    return Text("".join(part.ja for part in parts), " ".join(part.en for part in parts if part.en))


def listing(parts: Iterable[Text]) -> Text:
    """Join items with each language's comma."""
    parts = list(parts)
    return Text("、".join(part.ja for part in parts), ", ".join(part.en for part in parts))


def default_language() -> str:
    # Windows sets none of these variables, and names its locale "Japanese_Japan".
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ja" if name.lower().startswith("ja") else "en"
