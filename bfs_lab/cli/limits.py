"""The limits and the progress line that solve and census put on a search."""

from ..solver.search import Watch
from ..text.errors import LimitError
from ..text.language import Text, same, sentences
from .console import Console

SEARCH_STATES = 5_000_000  # for a search that may or may not succeed
SPACE_STATES = 10_000_000  # for one that holds a whole space


def watch_states(console: Console, most: int, space: int | None = None) -> Watch:
    def watch(states: int) -> None:
        console.progress(Text("探索中: {:,} 盤面", "searching: {:,} boards").fill(states))
        if states > most:
            message = Text(
                "盤面が上限の {:,} 個を超えたので止めました。--max-states で変えられます。",
                "Stopped at the limit of {:,} boards. --max-states changes it.",
            )
            whole = (
                Text("盤面は全部で {:,} 通りです。", "The whole space has {:,}.").fill(space)
                if space
                else same("")
            )
            raise LimitError(sentences(message.fill(most), whole))

    return watch
