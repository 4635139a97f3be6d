"""Account for every sentence of a question: it was used, it is harmless, or it is unread."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .examples import Procedures
from .harmless import Harmless
from .prose import HOLE, Prose

Standing = Literal["used", "harmless", "unread"]


class Sentence(NamedTuple):
    text: str
    standing: Standing

    @property
    def asks(self) -> bool:
        """Whether this is the sentence with the blank, which the user's own expression replaces."""
        return HOLE.search(self.text) is not None


def account_for(
    prose: Prose, procedures: Procedures, program: str, has_blanks: bool
) -> list[Sentence]:
    parameters = [name for names in procedures.values() for name in names]
    harmless = Harmless(procedures, parameters, program, has_blanks)

    def standing(parts: list[str], is_used: bool) -> Standing:
        if not all(map(harmless.includes, parts)):
            return "unread"
        return "used" if is_used else "harmless"

    def each_sentence() -> Iterator[Sentence]:
        notes = [line.replace(" ", "") for line in prose.captions if line.startswith("注")]
        for text in [*map(prose.unmarked, prose.instructions), *notes]:
            yield Sentence(text, standing([text], False))
        for number, marked in enumerate(prose.sentences):
            parts = [*map(prose.unmarked, prose.unused_parts(number))]
            yield Sentence(prose.unmarked(marked), standing(parts, bool(prose.used_spans(number))))
        for number, rows in enumerate(prose.tables):
            text = " / ".join(" ".join(row) for row in rows)
            is_used = number in prose.used_tables
            yield Sentence(text, standing([] if is_used else [text], is_used))

    return [*each_sentence()]
