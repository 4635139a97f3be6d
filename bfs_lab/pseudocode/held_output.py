"""Keep a run's output back until it is known not to depend on an open reading."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

_Item = TypeVar("_Item")


class HeldOutput:
    """The lines and the call results of one run, in order, and how many have been passed on."""

    def __init__(self) -> None:
        self._events: list[Callable[[], object]] = []
        self._passed = 0
        self._streams = self._has_met = False

    def holding(self, receive: Callable[[_Item], object]) -> Callable[[_Item], None]:
        def hold(item: _Item) -> None:
            self._events.append(partial(receive, item))
            if self._streams:
                self.release(self)

        return hold

    def stream(self) -> None:
        """Stop holding, because the run is long. All readings agree until one has been met."""
        if not self._has_met:
            self._streams = True
            self.release(self)

    def meet(self) -> None:
        self._streams, self._has_met = False, True

    def release(self, first: "HeldOutput") -> None:
        """Pass on all but the beginning that `first`, the first run's output, has passed on."""
        waiting, self._passed = self._events[first._passed :], len(self._events)
        for event in waiting:
            event()
