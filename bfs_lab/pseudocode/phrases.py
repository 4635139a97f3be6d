"""Released names. The patterns and their meanings are in japanese/."""

from .japanese.meanings import Meaning, repeated
from .japanese.patterns import (
    ACTIONS,
    ARRAYS,
    CONDITIONS,
    DIVISIONS,
    FILLERS,
    LOOPS,
    NEGATIONS,
    OUTPUTS,
    PREFIXES,
    ROUNDINGS,
    VALUES,
)

__all__ = [
    "ACTIONS",
    "ARRAYS",
    "CONDITIONS",
    "DIVISIONS",
    "FILLERS",
    "LOOPS",
    "NEGATIONS",
    "OUTPUTS",
    "PREFIXES",
    "ROUNDINGS",
    "VALUES",
    "Meaning",
    "repeated",
]
