"""What a paper says about a program in prose, which the program's own text does not say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .syntax.program_reader import Supplied


@dataclass(frozen=True)
class Settings:
    base: int | None = None  # The first element's number. None means as the text says, or else 1.
    division: str | None = None  # "integer" or "real". None means as the text says, if it does.
    supplied: Supplied = field(default_factory=Supplied)
    classes: Mapping[str, str] = field(default_factory=dict)  # For example, {"Q": "queue"}.
    records: Sequence[str] = ()  # For example, ["Node(value, next)"].
