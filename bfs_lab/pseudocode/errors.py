"""The one error that a pseudocode program can cause."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from ..text.errors import Place, Remedy, UserError
from ..text.language import Text, same, sentences
from .paste.source import Token

Kind = Literal[
    "syntax",
    "misspelt-name",
    "undefined-name",
    "open-blank",
    "undefined-value",
    "index-out-of-range",
    "wrong-type",
    "arithmetic",
    "failed-call",
    "limit",
]
_MOST_OTHERS = 29
_STATUS = {"syntax": 2, "misspelt-name": 2, "undefined-name": 2, "open-blank": 2, "limit": 3}


class PseudocodeError(UserError):
    """`cause` says what went wrong, and `at` is the token where it did."""

    def __init__(self, kind: Kind, cause: Text, at: Token | None = None, *remedies: Remedy) -> None:
        super().__init__(cause, *remedies)
        self.kind, self.cause, self.status = kind, cause, _STATUS.get(kind, 1)
        self.at: Token | None = None
        self.others: list[PseudocodeError] = []  # found in the same pass, further down
        self.fits_base: int | None = None  # the first element number that would have worked
        if at is not None:
            self.placed(at)

    def placed(self, at: Token) -> PseudocodeError:
        """Operations raise without knowing where they are; the innermost caller that does, says."""
        if self.at is None:
            self.at = at
            self.text = self.advised(same(""))
            self.args = (self.text.en,)
        return self

    @property
    def place(self) -> Place | None:
        return self.at and Place(self.at.source.name, self.at.line, self.at.column)

    def among(self, others: Sequence[PseudocodeError]) -> PseudocodeError:
        """This error, reporting those too. Their remedies join its own."""
        self.others = [*others][:_MOST_OTHERS]
        remedies = (remedy for each in (self, *self.others) for remedy in each.remedies)
        self.remedies = tuple(dict.fromkeys(remedies))
        self.text = self.advised(same(""))
        self.args = (self.text.en,)
        return self

    def data(self, lang: str) -> dict[str, object]:
        each_one = [
            {
                "error": each.cause.say(lang),
                "kind": each.kind,
                **(each.place._asdict() if each.place else {}),
            }
            for each in (self, *self.others)
        ]
        return super().data(lang) | ({"errors": each_one} if self.others else {})

    def advised(self, advice: Text) -> Text:
        """With several errors, the advice is for them all, and comes last."""
        if not self.others:
            return self._placed_text(advice)
        parts = [*(each._placed_text(same("")) for each in (self, *self.others)), advice]
        return Text(*("\n".join(filter(None, lines)) for lines in zip(*parts, strict=True)))

    def _placed_text(self, advice: Text) -> Text:
        cause, at = sentences(self.cause, advice), self.at
        if at is None:
            return cause
        form = Text("{0} {1} 行目: {2}\n{3}", "{0} line {1}: {2}\n{3}")
        text = form.fill(at.source.name, at.line, cause, at.caret())
        return Text(text.ja.lstrip(), text.en.lstrip())


def closest(name: str, known: Iterable[str], likeness: float = 0.75) -> str | None:
    from difflib import get_close_matches  # only an error needs it

    by_lower_case = {each.lower(): each for each in known}
    matches = get_close_matches(name.lower(), by_lower_case, 1, likeness)
    return by_lower_case[matches[0]] if matches else None


def unknown_name(
    cause: Text, at: Token, known: Iterable[str], *remedies: Remedy
) -> PseudocodeError:
    if likely := closest(at.text, known):
        mend = Text("{} のことですか？", "Did you mean {}?").fill(likely)
        return PseudocodeError("misspelt-name", sentences(cause, mend), at, *remedies)
    return PseudocodeError("undefined-name", cause, at, *remedies)
