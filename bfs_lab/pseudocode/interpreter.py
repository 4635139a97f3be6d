"""The settings of a run, and what comes of it."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field

from ..text.errors import Remedy
from ..text.language import Text
from .classes import CONTAINERS, container_class, record_class
from .errors import PseudocodeError
from .functions import common_functions
from .lexer import tokenize
from .library import Library
from .linker import Linked
from .linker import Observer as Observer
from .machine import Limits, Machine, number_too_large, over_limit
from .parser import parse_record
from .reading import Supplied, read_program
from .scopes import check_type
from .source import Source
from .stack import frames_for, on_deep_stack
from .values import Value


@dataclass
class Outcome:
    output: list[str] = field(default_factory=list)
    value: Value = None
    globals: dict[str, Value] = field(default_factory=dict)
    error: PseudocodeError | None = None


@dataclass
class Interpreter:
    """The settings of a run. `classes` binds names to kinds of container, as {"Q": "queue"}."""

    library: Library = field(default_factory=Library)
    classes: Mapping[str, str] = field(default_factory=dict)
    records: Sequence[str] = ()
    fills: Mapping[str, str] = field(default_factory=dict)
    default_fills: Mapping[str, str] = field(default_factory=dict)
    base: int = 1
    limits: Limits = field(default_factory=Limits)
    write: Callable[[str], None] | None = None  # gets each line as it is printed
    observer: Observer | None = None
    watch: Callable[[int], None] | None = None  # told the steps so far; it may raise
    supplied: Supplied = field(default_factory=Supplied)

    def run(self, text: str | Source, call: str | None = None) -> Outcome:
        """A fault in the program is not raised, but returned with the output so far."""
        outcome = Outcome()

        def write(line: str) -> None:
            outcome.output.append(line)
            if self.write:
                self.write(line)

        machine = Machine(self.limits, self.base, write, self.watch)
        source = text if isinstance(text, Source) else Source(text)

        def work() -> None:
            library = self.complete_library(machine)
            names = [*library.functions, *library.classes]
            names += [
                name for each in library.classes.values() for name in (*each.members, *each.methods)
            ]
            reading = read_program(source, self.fills, self.default_fills, self.supplied, names)
            linked = Linked(reading, library, machine, source, self.observer)
            start = linked.entry(call)
            try:
                outcome.value = start()
            finally:
                outcome.globals = linked.global_values()

        try:
            on_deep_stack(work, machine)
        except PseudocodeError as error:
            if error.fits_base not in (None, self.base):
                error.remedies += (Remedy("base", error.fits_base),)
            outcome.error = error.with_traceback(None)  # which may hold a million frames
        except RecursionError:
            what = Text("処理の入れ子", "The nesting of calls and expressions")
            outcome.error = over_limit(what, frames_for(self.limits))
        except OverflowError:
            outcome.error = number_too_large()
        return outcome

    def complete_library(self, machine: Machine) -> Library:
        """The supplied library, with the built-in functions and classes, and the declared ones."""
        library = copy(self.library)
        built_in = {
            kind.__name__: container_class(kind.__name__, kind, machine)
            for kind in CONTAINERS.values()
        }
        bound = {
            name: container_class(name, CONTAINERS[kind], machine)
            for name, kind in self.classes.items()
        }
        library.functions = common_functions(machine) | library.functions
        library.classes = built_in | library.classes | bound
        records = [parse_record(tokenize(Source(text, "<records>"))) for text in self.records]
        for name, members in records:
            library.classes[name.text] = record_class(name.text, members, machine.copy)
        for member in (member for _, members in records for member in members):
            check_type(member, library)
        return library
