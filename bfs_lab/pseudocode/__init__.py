"""IPA's pseudocode notation (擬似言語): lexer, parser and evaluator. It knows no puzzle.

To run a program from Python, see `Interpreter` and `library.Library`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import outline
    from .datatypes import Type, Value
    from .errors import PseudocodeError
    from .interpreter import Interpreter, Outcome
    from .machine import Limits
    from .paste.layout import stated_base, stated_division
    from .reading import Supplied
    from .results import CallResult
    from .showing import as_data, show
    from .source import Source

__all__ = [
    "CallResult",
    "Interpreter",
    "Limits",
    "Outcome",
    "PseudocodeError",
    "Source",
    "Supplied",
    "Type",
    "Value",
    "as_data",
    "outline",  # the module; Interpreter.outline also knows the built-in names
    "show",
    "stated_base",
    "stated_division",
]

# Each is imported when first asked for, so that `check` does not load the whole interpreter.
_HOMES = {
    "datatypes": ["Type", "Value"],
    "errors": ["PseudocodeError"],
    "interpreter": ["Interpreter", "Outcome"],
    "machine": ["Limits"],
    "paste.layout": ["stated_base", "stated_division"],
    "reading": ["Supplied"],
    "results": ["CallResult"],
    "showing": ["as_data", "show"],
    "source": ["Source"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
