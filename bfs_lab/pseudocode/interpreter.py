"""Put the parts together: read a program, link its procedures, and run it."""

import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field

from ..text.language import Text, sentences
from . import tree
from .blanks import fill_blanks
from .calls import Procedure
from .classes import CONTAINERS, container_class, record_class
from .errors import PseudocodeError
from .evaluator import Evaluator, Variable
from .executor import RESULT, Executor
from .expression_parser import parse_expression
from .functions import common_functions
from .lexer import tokenize
from .library import Library
from .machine import Limits, Machine, number_too_large, over_limit
from .parser import parse_program, parse_record
from .scopes import check_type, own_variables
from .shortcuts import Frame
from .source import Source
from .values import Value

Observer = Callable[[int, object, Callable[[], dict[str, Value]]], None]
"""Takes a line's number, its outcome, and a function that gives the variables in scope."""

_PYTHON_FRAMES = 150_000  # each call of a procedure is several calls of closures
_STACK_BYTES = 240 << 20  # Python 3.10 keeps those on the C stack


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

    def run(self, text: str | Source, call: str | None = None) -> Outcome:
        """A fault in the program is not raised, but returned with the output so far."""
        outcome = Outcome()

        def write(line: str) -> None:
            outcome.output.append(line)
            if self.write:
                self.write(line)

        machine = Machine(self.limits, self.base, write)
        source = text if isinstance(text, Source) else Source(text)
        try:
            _on_deep_stack(lambda: _Run(self, machine, source).run(call, outcome), machine)
        except PseudocodeError as error:
            outcome.error = _with_base_advice(error, self.base)
        except RecursionError:
            outcome.error = over_limit(
                Text("処理の入れ子", "The nesting of calls and expressions"), _PYTHON_FRAMES
            )
        except OverflowError:
            outcome.error = number_too_large()
        return outcome


class _Run:
    def __init__(self, settings: Interpreter, machine: Machine, source: Source) -> None:
        self.machine, self.source, self.observer = machine, source, settings.observer
        self.library = _complete_library(settings, machine)
        self.program = parse_program(
            fill_blanks(tokenize(source), settings.fills, settings.default_fills)
        )
        self.top_level = own_variables(self.program.top_level, {}, self.library)
        self.global_frame: Frame = [None] * (len(self.top_level) + 1)
        self.globals = {
            name: each._replace(home=self.global_frame) for name, each in self.top_level.items()
        }
        self.procedures: dict[str, Procedure] = {}
        for node in self.program.procedures:
            if node.at.text in self.procedures:
                cause = Text("{} はすでに定義されています。", "{} is already defined.")
                raise PseudocodeError("syntax", cause.fill(node.at.text), node.at)
            for declaration in filter(None, [node.returns, *node.parameters]):
                check_type(declaration, self.library)
            types = [parameter.type for parameter in node.parameters]
            self.procedures[node.at.text] = Procedure(
                types, node.returns.type if node.returns else None
            )
        for node in self.program.procedures:
            self._link(node, self.procedures[node.at.text])

    def run(self, call: str | None, outcome: Outcome) -> None:
        executor, top_level = self._executor(self.top_level, None), self.program.top_level
        body = executor.block(top_level.body, top_level.at)
        call = self._default_call() if call is None else call
        entry = call and executor.evaluator.compile(
            parse_expression(tokenize(Source(call, "--call")))
        )
        try:
            body(self.global_frame)
            outcome.value = entry(self.global_frame) if entry else self.global_frame[RESULT]
        finally:
            outcome.globals = {
                name: self.global_frame[each.slot] for name, each in self.globals.items()
            }

    def _default_call(self) -> str:
        """Nothing if there are top-level statements besides declarations, else the only procedure."""
        top_level, procedures = self.program.top_level, self.program.procedures
        if len(top_level.body) > len(top_level.declarations) or (top_level.body and not procedures):
            return ""
        if len(procedures) == 1 and not procedures[0].parameters:
            return procedures[0].at.text + "()"
        if not procedures:
            raise PseudocodeError("syntax", Text("プログラムが空です。", "The program is empty."))
        calls = [
            f"--call '{p.at.text}({', '.join(each.at.text for each in p.parameters)})'"
            for p in procedures
        ]
        cause = Text(
            "何を呼び出すか、引数の値とともに指定してください: {}",
            "Say what to call, with values for its arguments: {}",
        )
        raise PseudocodeError("syntax", cause.fill(", ".join(calls[:5])))

    def _executor(self, variables: dict[str, Variable], procedure: Procedure | None) -> Executor:
        observer = self.observer

        def report(line: int, result: object, frame: Frame) -> None:
            assert observer is not None
            observer(
                self.source.number_of(line),
                result,
                lambda: {
                    name: (home or frame)[slot] for name, (slot, _, home) in variables.items()
                },
            )

        evaluator = Evaluator(self.machine, self.library, variables, self.procedures)
        return Executor(
            evaluator, procedure.returns if procedure else None, report if observer else None
        )

    def _link(self, node: tree.Procedure, procedure: Procedure) -> None:
        variables = own_variables(node, self.globals, self.library)
        body = self._executor(self.globals | variables, procedure).block(node.body, node.at)
        machine, room = self.machine, [None] * (len(variables) - len(node.parameters))

        def run(arguments: Frame) -> Value:
            frame = [None, *arguments, *room]
            machine.depth += 1
            if machine.depth > machine.limits.depth:
                raise over_limit(
                    Text("呼出しの深さ", "The depth of calls"), machine.limits.depth, "--max-depth"
                )
            signal = body(frame)
            machine.depth -= 1
            if signal is None and procedure.returns is not None:
                cause = Text(
                    "{} が値を返さずに終わりました。", "{} ended without returning a value."
                )
                raise PseudocodeError("undefined-value", cause.fill(node.at.text))
            return frame[RESULT]

        procedure.run = run


def _complete_library(settings: Interpreter, machine: Machine) -> Library:
    library = copy(settings.library)
    built_in = {
        kind.__name__: container_class(kind.__name__, kind, machine) for kind in CONTAINERS.values()
    }
    bound = {
        name: container_class(name, CONTAINERS[kind], machine)
        for name, kind in settings.classes.items()
    }
    library.functions = common_functions(machine) | library.functions
    library.classes = built_in | library.classes | bound
    records = [parse_record(tokenize(Source(text, "--record"))) for text in settings.records]
    for name, members in records:
        library.classes[name.text] = record_class(name.text, members, machine.copy)
    for member in (member for _, members in records for member in members):
        check_type(member, library)
    return library


def _with_base_advice(error: PseudocodeError, base: int) -> PseudocodeError:
    if error.fits_base in (None, base):
        return error
    advice = Text(
        "配列の要素番号が {0} から始まる問題なら、--base {0} を付けます。",
        "If the paper's arrays start at {0}, add --base {0}.",
    )
    return PseudocodeError(
        error.kind, sentences(error.cause, advice.fill(error.fits_base)), error.at
    )


def _on_deep_stack(work: Callable[[], None], machine: Machine) -> None:
    """Python's usual stack holds only a pseudocode recursion about 150 deep."""
    raised: list[BaseException] = []
    done = threading.Event()  # Thread.is_alive() can be wrong after an interrupted join()

    def guarded() -> None:
        try:
            work()
        except BaseException as error:
            is_ours = isinstance(error, PseudocodeError | RecursionError)
            raised.append(error.with_traceback(None) if is_ours else error)
        finally:
            done.set()

    frames, stack = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(_PYTHON_FRAMES)
    thread = threading.Thread(target=guarded, daemon=True)
    try:
        thread.start()
        while not done.wait(0.1):  # with a time-out, or Windows would not deliver Ctrl-C
            pass
    except KeyboardInterrupt:
        while thread.ident and not done.wait(0.01):
            machine.steps_left = -1  # ends the program at its next block
        raise
    finally:
        if done.is_set():
            thread.join()
        threading.stack_size(stack)
        sys.setrecursionlimit(frames)
    if raised:
        raise raised[0]
