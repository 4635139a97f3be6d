"""What every call gives back, and what it tells while it works."""

from collections.abc import Callable
from typing import NamedTuple

from ..text.errors import UserError
from ..text.language import Text


class Progress(NamedTuple):
    text: Text
    done: int = 0
    total: int | None = None


Watch = Callable[[Progress], object]
"""Called now and then during long work. Whatever it raises ends the call, and reaches the caller."""

Warn = Callable[[Text], object]
"""Told of anything that was passed over, or could not be kept."""


def ignore(_: object) -> None:
    """The Watch or the Warn of a caller that gives none."""


class Report:
    @property
    def status(self) -> int:
        """The command's exit status."""
        return 0

    def data(self, lang: str = "en") -> dict[str, object]:
        """The command's JSON object."""
        if lang not in ("ja", "en"):
            message = Text("言語は ja か en です: {!r}", "The language is ja or en, not {!r}.")
            raise UserError(message.fill(lang))
        return {"format": 1, **self._fields(lang)}

    def _fields(self, lang: str) -> dict[str, object]:
        raise NotImplementedError
