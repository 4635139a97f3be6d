"""Refuse command-line options that do not apply to the chosen puzzle or action."""

from ...text.errors import UserError
from ...text.language import Text


def refuse_options(puzzle: str, **options: object) -> None:
    """Raise an error for the first of these options that is set. Upper-case names are arguments."""
    for name, value in options.items():
        if value not in (None, [], False):
            shown = name if name.isupper() else "--" + name.replace("_", "-")
            raise UserError(Text("{} では {} を使えません", "{} takes no {}").fill(puzzle, shown))
