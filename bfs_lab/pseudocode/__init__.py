"""IPA's pseudocode notation (擬似言語): lexer, parser and evaluator. It has no puzzle's code.

To run a program from Python, see `Interpreter` and `library.Library`.
"""

from .doubts import DoubtError, each_reading, remaining, settle
from .errors import PseudocodeError
from .interpreter import Interpreter
from .outcome import Outcome
from .paste import outline
from .paste.layout import stated_base, stated_division
from .paste.source import Source
from .runtime.call_results import CallResult
from .runtime.formatting import as_data, show
from .runtime.machine import Limits
from .runtime.values import Type, Value
from .settings import Settings
from .syntax.program_reader import Supplied

__all__ = [
    "CallResult",
    "DoubtError",
    "Interpreter",
    "Limits",
    "Outcome",
    "PseudocodeError",
    "Settings",
    "Source",
    "Supplied",
    "Type",
    "Value",
    "as_data",
    "each_reading",
    "outline",  # This is the module. Interpreter.outline also knows the built-in names.
    "remaining",
    "settle",
    "show",
    "stated_base",
    "stated_division",
]
