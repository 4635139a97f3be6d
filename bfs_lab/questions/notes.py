"""Read a question's notes: its commentary, hints, reasons and known mistakes, in Markdown.

    ## ア: the loop's condition        A heading that begins with a blank's label.
    - Hint: What has run out?         Hints are given in their order. (ヒント:)
    - Reason: The queue is empty.     Why the key is right. (理由:)
    - `peek()` removes nothing.       An item that begins with code is a known mistake.

Everything else is commentary. So is the text of a known mistake.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..pseudocode.syntax.lexer import texts_of
from ..text.errors import UserError
from ..text.language import Text, same
from ..text.words import half_width
from .answer_sheets.labels import blank_label, whole_question_label

_FIELD = r"(?mi)^[ \t]*(?:[-*・][ \t]*)?(?:{})[ \t]*[:：][ \t]*(.+)\n?"
_HINT, _REASON = _FIELD.format("hint|ヒント"), _FIELD.format("reason|why|理由")
_MISTAKE = r"(?m)^[ \t]*[-*・][ \t]*(`([^`\n]+)`.+)"
_OVERVIEW = Text("概要", "Overview")


class Note(NamedTuple):
    title: Text
    text: Text = same("")  # Paragraphs and lists, with `code`.
    hints: Sequence[Text] = ()
    reason: Text | None = None
    mistakes: Mapping[str, Text] = {}  # The explanation of each wrong answer.

    def why_wrong(self, answer: str) -> Text | None:
        known = (why for one, why in self.mistakes.items() if words_of(one) == words_of(answer))
        return next(known, None)


def words_of(answer: str) -> object:
    """Two answers have the same words if they differ only in spaces, widths or a full stop."""
    try:
        return texts_of(answer.rstrip().rstrip("。｡;；"))
    except UserError:
        return answer


Notes = Mapping[str, Note]  # By label. The overview's label is empty.


def read_notes(japanese: str, english: str) -> Notes:
    """Join the two languages. What only one of them has is used for both."""
    ja, en = _sections(japanese), _sections(english)
    return {
        label: _note(ja.get(label) or en[label], en.get(label) or ja[label]) for label in ja | en
    }


def title_of(japanese: str, english: str) -> Text:
    """Return the first-level heading of the notes, which is the question's title."""
    ja, en = (
        re.findall(r"(?m)^[ \t]*[#＃](?![#＃])\s*(.*\S)", text) for text in (japanese, english)
    )
    return Text([*ja, *en, ""][0], [*en, *ja, ""][0])


def _sections(markdown: str) -> dict[str, tuple[str, str]]:
    """Return each label's title and text. A heading with no label continues the last section."""
    opening, *parts = re.split(r"(?m)^[ \t]*[#＃]{2,}[ \t\u3000]*(.*)\n?", markdown)
    sections: dict[str, tuple[str, str]] = {}
    label = ""
    for title, text in zip(parts[::2], parts[1::2], strict=True):
        heading = half_width(title).strip()
        found = whole_question_label(heading) or blank_label(heading)
        is_a_label = found and (found.mark != " " or not found.name.isascii())
        label = found.name if found and is_a_label else label
        first, before = sections.get(label, (title.strip(), None))
        sections[label] = first, text if before is None else f"{before}{title}\n{text}"
    if "" not in sections and (text := re.sub(r"(?m)^#.*", "", opening)).strip():
        sections = {"": ("", text), **sections}
    return sections


def _note(japanese: tuple[str, str], english: tuple[str, str]) -> Note:
    titles, texts = zip(japanese, english, strict=True)

    def both(pattern: str) -> list[Text]:
        pairs = zip_longest(*(re.findall(pattern, text) for text in texts))
        return [Text((ja or en).strip(), (en or ja).strip()) for ja, en in pairs]

    ja, en = (
        {answer: line.replace("`", "").strip() for line, answer in re.findall(_MISTAKE, text)}
        for text in texts
    )
    mistakes = {answer: Text((en | ja)[answer], (ja | en)[answer]) for answer in ja | en}
    commentary = (re.sub(_REASON, "", re.sub(_HINT, "", text)).strip() for text in texts)
    title = Text(*titles) if all(titles) else _OVERVIEW
    hints = [Text(*(text.replace("`", "") for text in hint)) for hint in both(_HINT)]
    return Note(title, Text(*commentary), hints, next(iter(both(_REASON)), None), mistakes)
