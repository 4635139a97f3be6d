"""The 解説, which is kept as Markdown so that it can also be read as it stands."""

import re
from importlib.resources import files
from typing import NamedTuple

from ....text.language import Text
from ..labels import LABELS


class Section(NamedTuple):
    title: Text
    text: Text  # paragraphs and lists, with `code`


def commentary() -> dict[str, Section]:
    """By label. The overview, which comes first, has an empty one."""
    ja, en = (
        re.split(
            "(?m)^## (.*)\n",
            files(__package__).joinpath(f"commentary.{lang}.md").read_text("utf-8"),
        )[1:]
        for lang in Text._fields
    )
    texts = [Text(a.strip(), b.strip()) for a, b in zip(ja, en, strict=True)]
    return dict(zip(["", *LABELS], map(Section, texts[::2], texts[1::2]), strict=True))
