"""The limit and the progress that solve and census put on a search."""

from collections.abc import Callable

from ..text.errors import LimitError, Remedy
from ..text.language import Text, sentences
from .report import Progress, Watch

SEARCH_STATES = 5_000_000  # for a search that may or may not succeed
SPACE_STATES = 10_000_000  # for one that holds a whole space


def within_states(watch: Watch, most: int, space: int | None = None) -> Callable[[int], None]:
    def watch_states(states: int) -> None:
        watch(Progress(Text("探索中: {:,} 盤面", "searching: {:,} boards").fill(states), states))
        if states > most:
            parts = [
                Text(
                    "盤面が上限の {:,} 個を超えたので止めました。",
                    "Stopped at the limit of {:,} boards.",
                ).fill(most)
            ]
            if space:
                parts.append(
                    Text("盤面は全部で {:,} 通りです。", "The whole space has {:,}.").fill(space)
                )
            raise LimitError(sentences(*parts), Remedy("max_states", space))

    return watch_states
