"""Link a parsed program's procedures to each other and to its globals, and start it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, runtime_checkable

from ...text.errors import Remedy
from ...text.language import Text
from ..errors import PseudocodeError
from ..library import Library
from ..paste.source import Source, Token
from ..syntax import tree
from ..syntax.program_reader import ParsedProgram
from ..syntax.usage import growing_arrays, returns_a_value, usage_of
from .call_results import CallResult, recording_changes
from .calls import CompiledProcedure
from .classes import record_class
from .evaluator import Evaluator, Variable
from .executor import RESULT, Execute, Executor
from .fast_paths import Frame
from .machine import Machine, over_limit
from .scopes import check_type, global_variables, own_variables
from .values import Type, Value

Scope = Callable[[], dict[str, Value]]
Observer = Callable[[int, object, Scope], None]
"""A function that takes a line's number, its outcome, and a function that gives the variables."""


@runtime_checkable
class Follower(Protocol):
    """An observer that also follows the calls and the output."""

    def enter(
        self, name: str, arguments: Frame, site: Token | None, header: Token, scope: Scope
    ) -> None: ...

    def leave(self) -> None: ...

    def on_output(self, text: str) -> None: ...


class Linked:
    def __init__(
        self,
        reading: ParsedProgram,
        library: Library,
        machine: Machine,
        source: Source,
        observer: Observer | None,
    ) -> None:
        self.reading, self.program, self.library = reading, reading.program, library
        self.machine, self.source, self.observer = machine, source, observer
        self._follower = observer if isinstance(observer, Follower) else None
        if self._follower:
            machine.on_output = self._follower.on_output
        self._mistakes: list[PseudocodeError] = []
        for name, members in reading.records.items():
            library.classes[name] = record_class(name, members, machine.copy)
        self._check_types()
        self._usage = usage_of(self.program)
        self.top_level = global_variables(self.program, self.library, self._mistakes.append)
        self.global_frame: Frame = [None] * (len(self.top_level) + 1)
        self.globals = {
            name: variable._replace(home=self.global_frame)
            for name, variable in self.top_level.items()
        }
        self.procedures: dict[str, CompiledProcedure] = {}
        for node in self.program.procedures:
            if node.at.text in self.procedures:
                cause = Text("{} はすでに定義されています。", "{} is already defined.")
                self._mistakes.append(PseudocodeError("syntax", cause.fill(node.at.text), node.at))
            types = [parameter.type for parameter in node.parameters]
            returns = node.returns.type if node.returns else None
            returns_untyped = not node.returns and returns_a_value(node)
            self.procedures[node.at.text] = CompiledProcedure(types, returns, returns_untyped)
        for node in self.program.procedures:
            self._link(node, self.procedures[node.at.text])

    def _check_types(self) -> None:
        """Check the declared types first, because nothing can be compiled with an unknown class."""
        unknown: dict[str, PseudocodeError] = {}
        for node in self.program.routines:
            for declaration in filter(None, [node.returns, *node.parameters, *node.declarations]):
                try:
                    check_type(declaration, self.library)
                except PseudocodeError as mistake:
                    unknown.setdefault(declaration.type.name, mistake)
        self._mistakes += unknown.values()
        self._raise_mistakes()

    def _raise_mistakes(self) -> None:
        def position(mistake: PseudocodeError) -> tuple[bool, str, int]:
            at = mistake.at
            return (at.source is not self.source, at.source.name, at.start) if at else (True, "", 0)

        distinct: dict[object, PseudocodeError] = {}
        for mistake in sorted(self._mistakes, key=position):
            distinct.setdefault((mistake.cause, mistake.place and mistake.place[:2]), mistake)
        if distinct:
            first, *others = distinct.values()
            raise first.among(others)

    def entry(
        self, calls: Sequence[str] | None
    ) -> tuple[Callable[[], Value], list[Callable[[], CallResult]]]:
        """Return a function that runs the top-level statements, and a function for each call."""
        top_level = self.program.top_level
        body = self._executor(top_level, self.top_level, None).block(top_level.body, top_level.at)
        self._raise_mistakes()
        if not calls and not self.program.has_statements:
            self.reading.require_whole()
        texts = [self.default_call()] if calls is None else calls

        def run() -> Value:
            body(self.global_frame)
            return self.global_frame[RESULT]

        compiled_calls = [self._call(text) for text in texts if text]
        self._raise_mistakes()
        return run, compiled_calls

    def _call(self, text: str) -> Callable[[], CallResult]:
        changed: dict[str, Value] = {}
        call, procedures = self.reading.expression(Source(text, "<call>")), {**self.procedures}
        for node in self.program.procedures:
            if isinstance(call, tree.Call) and (name := node.at.text) == call.at.text:
                procedures[name] = recording_changes(
                    procedures[name], node.parameter_names, changed
                )
        evaluator = Evaluator(
            self.machine, self.library, self.top_level, procedures, self._usage, self._mistakes
        )
        evaluate = evaluator.compile(call)
        return lambda: CallResult(text, evaluate(self.global_frame), changed)

    def call(self, text: str) -> Callable[[], CallResult]:
        """Compile one more call, after `entry`."""
        self._mistakes.clear()
        compiled = self._call(text)
        self._raise_mistakes()
        return compiled

    def expression(self, text: str, types: Mapping[str, Type]) -> Callable[[Frame], Value]:
        """Compile an expression of the globals and of these variables, whose values it takes."""
        own = {name: Variable(slot, kind) for slot, (name, kind) in enumerate(types.items(), 1)}
        evaluator = Evaluator(
            self.machine, self.library, self.globals | own, self.procedures, self._usage
        )
        evaluate = evaluator.compile(self.reading.expression(Source(text, "<call>")))
        return lambda values: evaluate([None, *values])

    def global_values(self) -> dict[str, Value]:
        return {name: self.global_frame[variable.slot] for name, variable in self.globals.items()}

    def default_call(self) -> str:
        """Return the call of the only procedure, or "" if the top level has statements to run."""
        program, top_level = self.program, self.program.top_level
        procedures = [node for node in program.procedures if node.at.text not in program.supplied]
        if program.has_statements or (top_level.body and not procedures):
            return ""
        if len(procedures) == 1 and not procedures[0].parameters:
            return procedures[0].at.text + "()"
        if not procedures:
            raise PseudocodeError("syntax", Text("プログラムが空です。", "The program is empty."))
        calls = [
            Remedy("call", f"{node.at.text}({', '.join(node.parameter_names)})")
            for node in procedures
        ]
        cause = Text(
            "何を呼び出すか、引数の値とともに指定してください。",
            "Say what to call, with values for its arguments.",
        )
        raise PseudocodeError("syntax", cause, None, *calls)

    def _executor(
        self,
        node: tree.Procedure,
        variables: dict[str, Variable],
        procedure: CompiledProcedure | None,
    ) -> Executor:
        observer = self.observer

        def report(at: Token, result: object, frame: Frame) -> None:
            if observer and at.source.host is self.source:  # Skip separately supplied code.
                observer(self.source.number_of(at.line), result, _scope(variables, frame))

        usage = self._usage._replace(growing=growing_arrays(node, self.program.top_level))
        evaluator = Evaluator(
            self.machine, self.library, variables, self.procedures, usage, self._mistakes
        )
        returns = procedure.returns if procedure else None
        return Executor(evaluator, returns, report if observer else None)

    def _link(self, node: tree.Procedure, procedure: CompiledProcedure) -> None:
        variables = own_variables(node, self.globals, self.library, self._mistakes.append)
        body = self._executor(node, self.globals | variables, procedure).block(node.body, node.at)
        if self._follower and node.at.source is self.source:
            body = _report_calls(body, self._follower, node, self.globals | variables, self.machine)
        machine, local_slots = self.machine, [None] * (len(variables) - len(node.parameters))

        def run(arguments: Frame) -> Value:
            frame = [None, *arguments, *local_slots]
            machine.depth += 1
            if machine.depth > machine.limits.depth:
                what = Text("呼出しの深さ", "The depth of calls")
                raise over_limit(what, machine.limits.depth, "max_depth")
            signal = body(frame)
            machine.depth -= 1
            if signal is None and procedure.returns is not None:
                cause = Text(
                    "{} が値を返さずに終わりました。", "{} ended without returning a value."
                )
                raise PseudocodeError("undefined-value", cause.fill(node.at.text))
            return frame[RESULT]

        procedure.run = run


def _scope(variables: dict[str, Variable], frame: Frame) -> Scope:
    return lambda: {name: (home or frame)[slot] for name, (slot, _, home) in variables.items()}


def _report_calls(
    body: Execute,
    follower: Follower,
    node: tree.Procedure,
    variables: dict[str, Variable],
    machine: Machine,
) -> Execute:
    def execute(frame: Frame) -> object:
        arguments = frame[1 : len(node.parameters) + 1]
        scope = _scope(variables, frame)
        follower.enter(node.at.text, arguments, machine.called_from, node.at, scope)
        signal = body(frame)
        follower.leave()
        return signal

    return execute
