"""All that one run of a program gave."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..text.language import Text
from .errors import PseudocodeError
from .paste.source import Token
from .runtime.call_results import CallResult
from .runtime.values import Type, Value
from .syntax.program_reader import ParsedProgram


@dataclass
class Outcome:
    output: list[str] = field(default_factory=list)
    value: Value = None
    globals: dict[str, Value] = field(default_factory=dict)
    error: PseudocodeError | None = None
    warnings: list[Text] = field(default_factory=list)
    calls: list[CallResult] = field(default_factory=list)  # the calls that finished
    steps: int = 0
    procedures: dict[str, dict[str, Type]] = field(default_factory=dict)  # parameters, in order
    reading: ParsedProgram | None = None  # None if the text could not be parsed
    base: int = 1
    met: dict[str, Token] = field(default_factory=dict)  # each open reading, and where it was met
    readings: Mapping[str, str] = field(default_factory=dict)  # the picks that doubts.py added
