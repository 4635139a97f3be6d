"""Run a program with given settings, and collect the outcome."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

from ..text.errors import Remedy
from ..text.language import Text
from .doubts import settle
from .errors import PseudocodeError
from .library import Library
from .outcome import Outcome
from .paste.outline import Outline, outline
from .paste.source import Source
from .readings import Readings
from .runtime.call_results import CallResult
from .runtime.classes import CONTAINERS, container_class, record_class
from .runtime.deep_recursion import recursion_limit_for, run_with_deep_stack, without_traceback
from .runtime.effects import look_ahead
from .runtime.functions import common_functions
from .runtime.linker import Linked, Observer
from .runtime.machine import Limits, Machine, number_too_large, over_limit
from .runtime.scopes import check_type
from .settings import Settings
from .syntax.lexer import tokenize
from .syntax.parser import parse_record
from .syntax.program_reader import ParsedProgram, read_program

_STATED_BASE = Text(
    "本文の記述に従い、配列の要素番号は {} から始まるものとします。",
    "Arrays start at {}, as the text says.",
)


@dataclass
class Interpreter:
    """Runs a program. The fields hold the settings, and the callbacks that follow the run."""

    library: Library = field(default_factory=Library)
    settings: Settings = field(default_factory=Settings)
    fills: Mapping[str, str] = field(default_factory=dict)
    default_fills: Mapping[str, str] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    write: Callable[[str], None] | None = None  # gets each line as it is printed
    observer: Observer | None = None
    watch: Callable[[int], None] | None = None  # gets the steps so far, and may raise to stop
    warn: Callable[[Text], object] | None = None  # gets each warning as it arises
    returned: Callable[[CallResult], object] | None = None  # gets each call's result as it ends
    on_meeting: Callable[[], object] | None = None  # is called when an open reading is met

    def run(
        self,
        text: str | Source,
        call: str | Sequence[str] | None = None,
        known: ParsedProgram | None = None,
    ) -> Outcome:
        """Run a program. A fault in it is not raised, but returned with the output so far.

        An open reading is only noted in the outcome's `met`. `settle` also tries the others.
        To avoid parsing again, pass as `known` the reading that `read` gave for the same Source.
        """
        source, calls = _source(text), [call] if isinstance(call, str) else call

        def work(machine: Machine, outcome: Outcome) -> None:
            linked = self.link(source, machine, outcome, calls or (), known)
            top_level, compiled_calls = linked.entry(calls)
            try:
                outcome.value = top_level()
                for run_call in compiled_calls:
                    outcome.value = None  # A failed call must not keep the previous call's value.
                    result = run_call()
                    machine.end_line()
                    outcome.value = result.value
                    is_last = run_call is compiled_calls[-1]
                    outcome.calls.append(result if is_last else result.snapshot())
                    if self.returned:
                        self.returned(result)
            finally:
                machine.end_line()
                outcome.globals = linked.global_values()

        return self._attempt(work)

    def link(
        self,
        source: Source,
        machine: Machine,
        outcome: Outcome,
        calls: Sequence[str] = (),
        known: ParsedProgram | None = None,
    ) -> Linked:
        library = self.complete_library(machine)
        reading = self._read(source, library, machine, outcome, known)
        look_ahead(machine, reading.program, calls)
        return Linked(reading, library, machine, source, self.observer)

    def picking(self, picks: Mapping[str, str]) -> "Interpreter":
        return replace(self, settings=self.settings.picking(picks))

    def settle(
        self,
        text: str | Source,
        call: str | Sequence[str] | None = None,
        known: ParsedProgram | None = None,
    ) -> Outcome:
        """Run under each open reading that is met. If the results differ, the error is a DoubtError.

        The callbacks follow every one of these runs, but only the first gives warnings.
        """
        source = _source(text)

        def run(picks: Mapping[str, str]) -> Outcome:
            interpreter = replace(self.picking(picks), warn=None) if picks else self
            return interpreter.run(source, call, known)

        return settle(run)

    def read(self, text: str | Source) -> Outcome:
        """Parse without running. The outcome has `reading` and `procedures`, or else `error`."""
        return self._attempt(
            lambda machine, outcome: self._read(
                _source(text), self.complete_library(machine), machine, outcome
            )
        )

    def outline(self, text: str | Source) -> Outline:
        library = self.complete_library(Machine(self.limits, 1, lambda line: None))
        return outline(_source(text), [*library.functions, *library.classes])

    def _read(
        self,
        source: Source,
        library: Library,
        machine: Machine,
        outcome: Outcome,
        known: ParsedProgram | None = None,
    ) -> ParsedProgram:
        names = [*library.functions, *library.classes]
        for kind in library.classes.values():
            names += [*kind.members, *kind.methods]
        reading = known or read_program(
            source, self.fills, self.default_fills, self.settings.supplied, names
        )
        outcome.reading = reading
        outcome.procedures = {
            node.at.text: {parameter.at.text: parameter.type for parameter in node.parameters}
            for node in reading.program.procedures
        }
        for warning in reading.warnings:
            machine.warn(warning)
        if self.settings.base is None and reading.base is not None:
            machine.base = reading.base
            machine.warn(_STATED_BASE.fill(reading.base))
        machine.division = self.settings.division or reading.division
        return reading

    def _attempt(self, work: Callable[[Machine, Outcome], object]) -> Outcome:
        outcome = Outcome()

        def write(line: str) -> None:
            outcome.output.append(line)
            if self.write:
                self.write(line)

        def warn(warning: Text) -> None:
            outcome.warnings.append(warning)
            if self.warn:
                self.warn(warning)

        machine = self.new_machine(write)
        machine.warn = warn
        return attempt(lambda: work(machine, outcome), machine, outcome)

    def new_machine(self, write: Callable[[str], None]) -> Machine:
        base = 1 if self.settings.base is None else self.settings.base
        machine = Machine(self.limits, base, write, self.watch)
        machine.integers_have_bits = True
        machine.readings = Readings(self.settings.readings, self.on_meeting)
        return machine

    def complete_library(self, machine: Machine) -> Library:
        """Return the supplied library, plus the built-in and the declared functions and classes."""
        library = copy(self.library)
        built_in = {
            kind.__name__: container_class(kind.__name__, kind, machine)
            for kind in CONTAINERS.values()
        }
        bound = {
            name: container_class(name, CONTAINERS[kind], machine)
            for name, kind in self.settings.classes.items()
        }
        common = common_functions(machine)
        for described in self.settings.described:
            common.pop(described, None)
        library.functions = common | library.functions
        library.classes = built_in | library.classes | bound
        records = [
            parse_record(tokenize(Source(text, "<records>"))) for text in self.settings.records
        ]
        for name, members in records:
            library.classes[name.text] = record_class(name.text, members, machine.copy)
        for member in (member for _, members in records for member in members):
            check_type(member, library)
        return library


def attempt(work: Callable[[], object], machine: Machine, outcome: Outcome) -> Outcome:
    """Do the work, and complete the outcome with its error, if any, and with what it used."""
    outcome.met = machine.readings.met
    try:
        run_with_deep_stack(work, machine)
    except PseudocodeError as error:
        if error.fits_base not in (None, machine.base):
            error.remedies += (Remedy("base", error.fits_base),)
        outcome.error = without_traceback(error)
    except RecursionError:
        what = Text("処理の入れ子", "The nesting of calls and expressions")
        outcome.error = over_limit(what, recursion_limit_for(machine.limits))
    except OverflowError:
        outcome.error = number_too_large()
    outcome.steps, outcome.base = machine.steps_used, machine.base
    return outcome


def _source(text: str | Source) -> Source:
    return text if isinstance(text, Source) else Source(text)
