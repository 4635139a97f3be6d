"""Errors that the user can act on, each with its exit status, its place and its remedies."""

from typing import NamedTuple

from .language import Text, sentences


class Remedy(NamedTuple):
    """An argument of the library call that would fix the problem, with its value if known."""

    setting: str
    value: str | int | None = None


class Notice(Text):
    """A warning, with the arguments that would make it unnecessary."""

    remedies: tuple[Remedy, ...] = ()

    @staticmethod
    def of(text: Text, *remedies: Remedy) -> "Notice":
        notice = Notice(*text)
        notice.remedies = remedies
        return notice


class Place(NamedTuple):
    source: str
    line: int  # from 1
    column: int  # in characters, from 1


class UserError(Exception):
    """Bad input. `text` names the cause in both languages, and `fields` go in the JSON."""

    status = 2

    def __init__(self, text: Text, *remedies: Remedy, **fields: object) -> None:
        super().__init__(text.en)
        self.text, self.remedies, self.fields = text, remedies, fields

    @property
    def place(self) -> Place | None:
        return None

    def advised(self, advice: Text) -> Text:
        """Return the message followed by `advice`, the caller's wording of the remedies."""
        return sentences(self.text, advice)

    def data(self, lang: str) -> dict[str, object]:
        remedies = [remedy._asdict() for remedy in self.remedies]
        optional = {"remedies": remedies} if remedies else {}
        return {"error": self.text.say(lang), **optional, **self.fields}


class LimitError(UserError):
    """A stated limit was reached."""

    status = 3
