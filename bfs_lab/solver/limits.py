"""Stop a search that visits too many boards, and report its progress until then."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..text.errors import LimitError, Remedy
from ..text.language import Text, sentences
from .diameter import DiameterProgress
from .search import Watch

_ALWAYS_SOLVED_CELLS = 16


class ShowProgress(Protocol):
    def __call__(self, text: Text, done: int = 0, total: int | None = None, /) -> object: ...


@dataclass(frozen=True)
class SearchLimits:
    search_states: int  # for a search that may never reach its goal
    space_states: int  # for a search that keeps every board of a puzzle in memory
    small_sliding_states: int | None  # for a sliding board of up to 16 cells, which always ends
    show_progress: ShowProgress

    def require_room(self, states: int | str) -> None:
        """Refuse a puzzle that has too many boards. A huge number is given as a formula."""
        if isinstance(states, str) or states > self.space_states:
            message = Text(
                "盤面が {} 通りあり、上限の {:,} を超えます。",
                "This puzzle has {} boards, which is more than the limit of {:,}.",
            )
            shown, enough = (states, None) if isinstance(states, str) else (f"{states:,}", states)
            raise LimitError(message.fill(shown, self.space_states), Remedy("max_states", enough))

    def watch_states(self, limit: int, total: int | None = None) -> Watch:
        """Make the watch for a breadth-first search. `total` is the puzzle's number of boards."""

        def watch(states: int) -> None:
            searching = Text("探索中: {:,} 盤面", "searching: {:,} boards")
            self.show_progress(searching.fill(states), states)
            if states > limit:
                message = Text(
                    "盤面が上限の {:,} 個を超えたので止めました。",
                    "Stopped at the limit of {:,} boards.",
                ).fill(limit)
                if total:
                    in_all = Text("盤面は全部で {:,} 通りです。", "The puzzle has {:,} boards.")
                    message = sentences(message, in_all.fill(total))
                raise LimitError(message, Remedy("max_states", total))

        return watch

    def watch_sliding(self, cells: int) -> Callable[[int, int], None]:
        """Make the watch for SlidingSolver on a board of this many cells."""
        limit = self.search_states if cells > _ALWAYS_SOLVED_CELLS else self.small_sliding_states

        def watch(boards: int, bound: int) -> None:
            text = Text("探索中: {} 手以上、{:,} 盤面", "searching: at least {} moves, {:,} boards")
            self.show_progress(text.fill(bound, boards), boards)
            if limit and boards > limit:
                message = Text(
                    "上限の {:,} 盤面で止めました。最短でも {} 手かかることまでは確かめました。",
                    "Stopped at the limit of {:,} boards. Any solution takes at least {} moves.",
                ).fill(limit, bound)
                raise LimitError(message, Remedy("max_states"), lower_bound=bound)

        return watch

    def watch_diameter(self, progress: DiameterProgress) -> None:
        if progress.searches:
            text = Text(
                "探索 {} 回、最長 {} 手、未確定 {:,}/{:,} 組",
                "searches: {}, longest: {}, undecided: {:,} of {:,} classes",
            ).fill(*progress)
        else:
            grouping = Text("盤面を分類中: {:,} 組", "grouping symmetric boards: {:,} classes")
            text = grouping.fill(progress.classes)
        self.show_progress(text, progress.classes - progress.undecided, progress.classes)
