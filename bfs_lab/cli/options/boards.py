"""The options that a puzzle does not take. The boards' readers are the library's."""

from ...text.errors import UserError
from ...text.language import Text


def refuse_options(puzzle: str, **options: object) -> None:
    """Refuse options that this puzzle would otherwise ignore."""
    for name, value in options.items():
        if value not in (None, [], False):
            shown = name if name.isupper() else "--" + name.replace("_", "-")
            raise UserError(Text("{} では {} を使えません", "{} takes no {}").fill(puzzle, shown))
