"""The error class for every fault in a pseudocode program."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

from ..text.errors import Place, Remedy, UserError
from ..text.language import Text, same, sentences
from .paste.source import Token

Kind = Literal[
    "syntax",
    "misspelt-name",
    "undefined-name",
    "open-blank",
    "open-reading",
    "undefined-value",
    "index-out-of-range",
    "wrong-type",
    "arithmetic",
    "failed-call",
    "limit",
]
_Result = TypeVar("_Result")
_MOST_OTHERS = 29
_BAD_INPUT = ("syntax", "misspelt-name", "undefined-name", "open-blank", "open-reading")
_STATUS = {**dict.fromkeys(_BAD_INPUT, 2), "limit": 3}


class PseudocodeError(UserError):
    """`cause` says what went wrong, and `at` is the token where it did."""

    def __init__(self, kind: Kind, cause: Text, at: Token | None = None, *remedies: Remedy) -> None:
        super().__init__(cause, *remedies)
        self.kind, self.cause, self.status = kind, cause, _STATUS.get(kind, 1)
        self.at: Token | None = None
        self.others: list[PseudocodeError] = []  # later errors that were found in the same pass
        self.fits_base: int | None = None  # the first index (0 or 1) that would avoid this error
        if at is not None:
            self.placed(at)

    def placed(self, at: Token) -> PseudocodeError:
        """Set the error's position, unless an inner caller has already set it."""
        if self.at is None:
            self.at = at
            self.text = self.advised(same(""))
            self.args = (self.text.en,)
        return self

    @property
    def place(self) -> Place | None:
        return self.at and Place(self.at.source.name, self.at.line, self.at.column)

    def among(self, others: Sequence[PseudocodeError]) -> PseudocodeError:
        """Report the other errors together with this one, and add their remedies to its own."""
        self.others = [*others][:_MOST_OTHERS]
        remedies = (remedy for error in (self, *self.others) for remedy in error.remedies)
        self.remedies = tuple(dict.fromkeys(remedies))
        self.text = self.advised(same(""))
        self.args = (self.text.en,)
        return self

    def data(self, lang: str) -> dict[str, object]:
        details = [
            {
                "error": error.cause.say(lang),
                "kind": error.kind,
                **(error.place._asdict() if error.place else {}),
            }
            for error in (self, *self.others)
        ]
        return super().data(lang) | ({"errors": details} if self.others else {})

    def advised(self, advice: Text) -> Text:
        """Return the message with advice. If there are several errors, the advice comes last."""
        if not self.others:
            return self.placed_text(advice)
        parts = [*(error.placed_text(same("")) for error in (self, *self.others)), advice]
        return Text(*("\n".join(filter(None, lines)) for lines in zip(*parts, strict=True)))

    def placed_text(self, advice: Text) -> Text:
        cause, at = sentences(self.cause, advice), self.at
        if at is None:
            return cause
        form = Text("{0} {1} 行目: {2}\n{3}", "{0} line {1}: {2}\n{3}")
        text = form.fill(at.source.name, at.line, cause, at.caret())
        return Text(text.ja.lstrip(), text.en.lstrip())


def placing(at: Token, function: Callable[..., _Result]) -> Callable[..., _Result]:
    """Wrap a function so that its errors point to `at`, unless they already have a position."""

    def placed(*arguments: Any) -> _Result:
        try:
            return function(*arguments)
        except PseudocodeError as error:
            raise error.placed(at) from None

    return placed


def cannot_translate(why: Text, at: Token | None) -> PseudocodeError:
    cause = Text("Python に翻訳できません。{}", "This cannot be translated into Python. {}")
    return PseudocodeError("syntax", cause.fill(why), at)


def closest(name: str, known: Iterable[str], likeness: float = 0.75) -> str | None:
    """Return the known name that is spelt most like `name`, or None if none is similar."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    matches = get_close_matches(name.lower(), by_lower_case, 1, likeness)
    return by_lower_case[matches[0]] if matches else None


def unknown_name(
    cause: Text, at: Token, known: Iterable[str], *remedies: Remedy
) -> PseudocodeError:
    if likely := closest(at.text, known):
        advice = Text("{} のことですか？", "Did you mean {}?").fill(likely)
        return PseudocodeError("misspelt-name", sentences(cause, advice), at, *remedies)
    return PseudocodeError("undefined-name", cause, at, *remedies)
