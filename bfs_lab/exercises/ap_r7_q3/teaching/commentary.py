"""Load the commentary (解説). It is stored as Markdown, so that people can also read the files."""

import re
from pathlib import Path
from typing import NamedTuple

from ....text.language import Text
from ..labels import LABELS


class Section(NamedTuple):
    title: Text
    text: Text  # paragraphs and lists, with `code`


def commentary() -> dict[str, Section]:
    """Return the sections by label. The first is the overview, whose label is empty."""
    paths = (Path(__file__).with_name(f"commentary.{lang}.md") for lang in Text._fields)
    ja, en = (re.split("(?m)^## (.*)\n", path.read_text("utf-8"))[1:] for path in paths)
    texts = [Text(a.strip(), b.strip()) for a, b in zip(ja, en, strict=True)]
    return dict(zip(["", *LABELS], map(Section, texts[::2], texts[1::2]), strict=True))
