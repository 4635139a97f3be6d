"""The default limits of run, trace, solve and census."""

from ..solver.limits import SearchLimits
from ..text.language import Text
from .arguments import require_integer
from .report import Progress, Watch

SEARCH_STATES = 5_000_000  # for a search that may never reach its goal
SPACE_STATES = 10_000_000  # for a search that keeps every board of a puzzle in memory
SCREEN_STEPS, MAX_STEPS = 200, 1_000_000  # the default and the largest length of a trace


def search_limits(max_states: int | None, watch: Watch) -> SearchLimits:
    """Check `max_states`, and use it instead of every default limit if it is given."""

    def show_progress(text: Text, done: int = 0, total: int | None = None) -> None:
        watch(Progress(text, done, total))

    limit = None if max_states is None else require_integer("max_states", max_states, 1)
    return SearchLimits(limit or SEARCH_STATES, limit or SPACE_STATES, limit, show_progress)
