"""The base class of all reports, and the callbacks for progress and warnings."""

from collections.abc import Callable
from typing import NamedTuple

from ..text.errors import UserError
from ..text.language import Text


class Progress(NamedTuple):
    text: Text
    done: int = 0
    total: int | None = None


Watch = Callable[[Progress], object]
"""Called regularly during long work. It may raise an exception, which stops the work."""

Warn = Callable[[Text], object]
"""Called with a warning, such as that a line was skipped or a file could not be saved."""


def ignore(_: object) -> None:
    """Do nothing. This is the default Watch and the default Warn."""


class Report:
    @property
    def status(self) -> int:
        """Return the command's exit status."""
        return 0

    def data(self, lang: str = "en") -> dict[str, object]:
        """Return the object that the command prints as JSON."""
        if lang not in ("ja", "en"):
            message = Text("言語は ja か en です: {!r}", "The language must be ja or en, not {!r}.")
            raise UserError(message.fill(lang))
        return {"format": 1, **self._fields(lang)}

    def _fields(self, lang: str) -> dict[str, object]:
        raise NotImplementedError
