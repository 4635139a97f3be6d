"""The settings that an exam paper gives in words, outside the program itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from .syntax.program_reader import Supplied


@dataclass(frozen=True)
class Settings:
    base: int | None = None  # The first index of an array. None means as the text says, or else 1.
    division: str | None = None  # "integer" or "real". None means as the text says, if it does.
    supplied: Supplied = field(default_factory=Supplied)
    classes: Mapping[str, str] = field(default_factory=dict)  # For example, {"Q": "queue"}.
    records: Sequence[str] = ()  # For example, ["Node(value, next)"].
    # The picks among readings.TOPICS, such as {"negative": "toward-zero"}.
    readings: Mapping[str, str] = field(default_factory=dict)
    # The functions that the prose defines. No built-in function stands in for one of them.
    described: Sequence[str] = ()

    def picking(self, picks: Mapping[str, str]) -> "Settings":
        return replace(self, readings={**self.readings, **picks})
