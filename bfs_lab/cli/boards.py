"""The options that a puzzle does not take. The boards' readers are the library's."""

from ..api.boards import read_hexagram as read_hexagram
from ..api.boards import read_shape as read_shape
from ..api.boards import read_sliding as read_sliding
from ..api.boards import reading as reading
from ..api.boards import sliding_line as sliding_line
from ..text.errors import UserError
from ..text.language import Text


def refuse_options(puzzle: str, **options: object) -> None:
    """Refuse options that this puzzle would otherwise ignore."""
    for name, value in options.items():
        if value not in (None, [], False):
            shown = name if name.isupper() else "--" + name.replace("_", "-")
            raise UserError(Text("{} では {} を使えません", "{} takes no {}").fill(puzzle, shown))
