"""Errors that the user can act on, each with its exit status."""

from .language import Text


class UserError(Exception):
    """Bad input. `text` names the cause in both languages, and `fields` go in the JSON."""

    status = 2

    def __init__(self, text: Text, **fields: object) -> None:
        super().__init__(text.en)
        self.text, self.fields = text, fields


class LimitError(UserError):
    """A stated limit was reached."""

    status = 3
