"""Compile a program once, and run it on many inputs that are given as values."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial

from .interpreter import Interpreter, attempt
from .library import Function
from .outcome import Outcome
from .paste.source import Source
from .runtime.call_results import CallResult
from .runtime.linker import Linked
from .runtime.machine import Limits, Probe
from .runtime.values import ANY, Type, Value
from .syntax import tree
from .syntax.program_reader import ParsedProgram


class PreparedProgram:
    """Each run starts afresh. A program that cannot be compiled raises PseudocodeError at once."""

    linked: Linked

    def __init__(
        self,
        interpreter: Interpreter,
        source: Source,
        inputs: Collection[str] = (),
        probe: Probe | None = None,
        like: "PreparedProgram | None" = None,
    ) -> None:
        """`inputs` are the globals whose first values a run may replace.

        `like` is a program with the same text and answers, which saves parsing them again.
        """
        self._outcome, self._inputs = Outcome(), inputs
        self._given: Mapping[str, Callable[[], Value]] = {}
        self._calls: dict[str, Callable[[], CallResult]] = {}
        self.machine = interpreter.new_machine(lambda line: self._outcome.output.append(line))
        self.machine.probe = probe
        source = like.linked.source if like else source
        read = like._read if like else interpreter.read(source)
        self._read: Outcome = read
        if read.error or not read.reading:
            raise read.error or AssertionError
        self.reading: ParsedProgram = read.reading
        self.parameters = read.procedures
        library = copy(interpreter.library)
        library.functions = library.functions | self._take_inputs_from_outside()

        def compile_program() -> None:
            linker = replace(interpreter, library=library)
            self.linked = linker.link(source, self.machine, Outcome(), (), self.reading)
            self._top_level, _ = self.linked.entry([])

        if error := attempt(compile_program, self.machine, Outcome()).error:
            raise error

    def _take_inputs_from_outside(self) -> dict[str, Function]:
        """Make each input's first assignment call a function, which supplies the run's value."""
        functions, body = {}, self.reading.program.top_level.body
        for name in self._inputs:
            place, node = next(
                (place, node)
                for place, node in enumerate(body)
                if isinstance(node, tree.Assign | tree.Reset) and first_value_for(node) == name
            )
            call = tree.Call(node.at._replace(text=f"the given {name}"), None, [])
            target = node.target if isinstance(node, tree.Assign) else tree.Name(node.at)
            body[place] = tree.Assign(node.at, target, call)
            functions[call.at.text] = Function(partial(self._given_value, name), [], 0)
        return functions

    def _given_value(self, name: str) -> Value:
        return self._given[name]()

    def run(
        self,
        work: Callable[[Outcome], object],
        limits: Limits,
        given: Mapping[str, Callable[[], Value]],
    ) -> Outcome:
        """Run the top level, and then `work`, which makes the calls. `given` makes each input."""
        outcome = self._outcome = Outcome()
        self._given, frame = given, self.linked.global_frame
        frame[:] = [None] * len(frame)
        self.machine.restart(limits)

        def run_all() -> None:
            outcome.value = self._top_level()
            self.machine.end_line()
            work(outcome)

        return attempt(run_all, self.machine, outcome)

    def test(self, condition: Callable[[], Value], limits: Limits) -> bool:
        """Evaluate a condition outside any run. One that fails to give a value does not hold."""
        results: list[Value] = []
        self.machine.restart(limits)
        attempt(lambda: results.append(condition()), self.machine, Outcome())
        return results == [True] and type(results[0]) is bool

    def call(self, name: str, arguments: Sequence[Value]) -> tuple[Value, list[Value]]:
        """Call a procedure or a constructor. Return its value, and its arguments afterwards."""
        library = self.linked.library
        if name not in self.linked.procedures:
            return library.classes[name].constructor.call(*arguments), []
        procedure = self.linked.procedures[name]
        values = [
            library.conformer(self.machine, kind, True)(argument)
            for kind, argument in zip(procedure.parameters, arguments, strict=True)
        ]
        self.machine.called_from = None
        return procedure.run(values), values

    def call_as_written(self, text: str) -> CallResult:
        if text not in self._calls:
            self._calls[text] = self.linked.call(text)
        return self._calls[text]()

    def evaluate(self, text: str, variables: Mapping[str, Value]) -> Value:
        """Evaluate an expression during a run, with these variables besides the globals."""
        return self.expression(text, dict.fromkeys(variables, ANY))([*variables.values()])

    def expression(self, text: str, types: Mapping[str, Type]) -> Callable[[list[Value]], Value]:
        return self.linked.expression(text, types)


def first_value_for(node: tree.Assign | tree.Reset) -> str | None:
    """Return the name of the variable that a statement declares or sets as a whole."""
    if isinstance(node, tree.Reset):
        return node.at.text
    return node.target.at.text if isinstance(node.target, tree.Name) else None
