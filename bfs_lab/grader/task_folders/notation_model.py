"""Run the teacher's pseudocode for the expected results, and translate it as the model answer."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...judge.recording import frozen
from ...pseudocode import Interpreter, Outcome, PseudocodeError, Source
from ...pseudocode.python.translation import translate
from ...pseudocode.runtime.values import Bits, Instance, without_rounding_error
from ...pseudocode.syntax import tree
from ...pseudocode.syntax.program_reader import ParsedProgram
from ...questions.case_file import Line, calls_on
from ...text.language import Text, same, sentences
from ...text.python_syntax import parse_module
from ..alignment.code import ParsedCode, key
from ..marks.model import Case
from ..sandbox.guest.names import normalise_name
from ..sandbox.guest.task_folder_harness import SCRIPT
from .outcomes import GAP, WHOLE_RUN, Expected, python_text
from .translated import Translated, source_number

_DEEPEST_ARGUMENT = 60
_NO_INSTANCES = Text(
    "キューやスタックなどのクラスのインスタンスと、輪になったリストは、引数や戻り値に使えません。",
    "A queue, a stack or another container cannot be an argument or a result, and a circular list cannot be an argument.",
)


@dataclass
class NotationModel:
    interpreter: Interpreter
    source: Source
    list_start: int  # The index of the first element in the students' lists.

    @cached_property
    def start(self) -> Outcome:
        """Run only the top-level statements, with which every case begins."""
        outcome = self.interpreter.run(self.source, [])
        if outcome.error:
            raise outcome.error
        return outcome

    @property
    def is_script(self) -> bool:
        """Whether the top level prints the program's result."""
        return bool(self.start.output)

    @property
    def names_line_breaks(self) -> bool:
        return re.search(r"改行|[一1１] ?行(ずつ|に|で)", self.source.text) is not None

    @cached_property
    def python(self) -> str:
        return translate(self.interpreter, self.source, []).en

    @property
    def handouts(self) -> tuple[str, ...]:
        return self.python, self.source.text

    @property
    def is_stateful(self) -> bool:
        return bool(self.start.globals)

    def original(self, entries: tuple[str, ...]) -> Translated | None:
        original = Translated(self.python, self.source.listing(), entries)
        steps = (step for body in original.steps.values() for step in body)
        return original if any(not original.is_optional(step) for step in steps) else None

    def place(self, python_line: int) -> Line:
        number = source_number(self.python.split("\n")[python_line - 1])
        return Line(self.source.name, number or 1, "")

    def unfinished_code(self, entries: tuple[str, ...]) -> str:
        headings = self.signatures(entries)
        return "".join(f"{heading}\n    raise NotImplementedError\n\n\n" for heading in headings)

    def signatures(self, entries: tuple[str, ...]) -> list[str]:
        lines = self.python.split("\n")
        return [
            f"def {function.name}({', '.join(function.parameters)}):"
            for function in ParsedCode({"model.py": self.python}).functions[1:]
            if source_number(lines[function.first_line - 1])
        ]

    @property
    def given_code(self) -> str:
        """The classes of the records, which the paper describes and students do not translate."""
        classes = (
            node for node in parse_module(self.python).body if isinstance(node, ast.ClassDef)
        )
        records = " ".join(self.interpreter.settings.records)
        own = (node for node in classes if re.search(rf"\b{node.name} *[(（]", records))
        return "".join(f"{ast.unparse(node)}\n\n\n" for node in own)

    def run(self, calls: list[str], **settings: Any) -> Outcome:
        return replace(self.interpreter, **settings).run(self.source, calls, self.start.reading)

    @cached_property
    def _with_gaps(self) -> ParsedProgram:
        """Parse the program so that it prints GAP where it does not specify a separator."""
        reading = self.interpreter.read(self.source).reading
        assert reading
        for node in tree.walk(reading.program.routines):
            if isinstance(node, tree.Constant) and node.is_assumed:
                node.value = GAP
        return reading

    def entries(self, cases: Sequence[Sequence[Sequence[str]]]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for steps in cases for name, _ in steps))

    def cases(self, lines: list[Line]) -> list[Case]:
        return [*map(self.case, lines)]

    def case(self, line: Line) -> Case:
        if line.text == WHOLE_RUN:
            output = "\n".join(self.interpreter.run(self.source, [], self._with_gaps).output)
            expected = Expected([[None]], output, [[SCRIPT]], True, self.list_start)
            return Case(["calls", [[SCRIPT, ""]], False, self.list_start], WHOLE_RUN, expected)
        recorder = _ArgumentRecorder()
        try:
            names = [*map(self._called_name, texts := calls_on(line))]
            watched = replace(self.interpreter, observer=recorder, returned=recorder.keep_the_last)
            outcome = watched.run(self.source, texts, self._with_gaps)
            if outcome.error:
                raise outcome.error
            calls = [
                (
                    self._python_name(name),
                    dict(zip(self.start.procedures[name], given, strict=True)),
                )
                for name, given in zip(names, recorder.arguments, strict=True)
            ]
            request = [[name, ", ".join(map(_as_python, given.values()))] for name, given in calls]
            results = [
                [
                    _comparable(value),
                    *(_comparable(changed.get(*argument)) for argument in arguments.items()),
                ]
                for (_, arguments), (_, value, changed) in zip(calls, outcome.calls, strict=True)
            ]
        except PseudocodeError as error:
            if error.at and error.at.source.host is self.source:
                raise line.fault(error.text) from None
            braces = Text("配列は {1, 2} のように書きます。", "An array is written like {1, 2}.")
            is_bracket = error.at and error.at.text == "["
            cause = sentences(error.cause, braces) if is_bracket else error.cause
            raise line.fault(with_caret(cause, error)) from None
        printed = "\n".join(outcome.output[len(self.start.output) :])
        signatures = [[name, *given] for name, given in calls]
        expected = Expected(results, printed, signatures, True, self.list_start)
        shown = "; ".join(
            f"{name}({', '.join(_as_shown(value, self.list_start) for value in given.values())})"
            for name, given in calls
        )
        return Case(["calls", request, self.is_stateful, self.list_start], shown, expected)

    def _called_name(self, text: str) -> str:
        assert self.start.reading
        node = self.start.reading.expression(Source(text, "<call>"))
        headings = (procedure.at for procedure in self.start.reading.program.procedures)
        names = [heading.text for heading in headings if heading.source is self.source]
        if not isinstance(node, tree.Call) or node.owner or node.at.text not in names:
            cause = Text(
                "{!r} は、このプログラムの手続（{}）の呼出しではありません。",
                "{!r} is not a call of one of the program's procedures ({}).",
            )
            raise PseudocodeError("syntax", cause.fill(text, ", ".join(names)))
        return node.at.text

    @cached_property
    def _python_names(self) -> list[str]:
        return [heading[4:].partition("(")[0] for heading in self.signatures(())]

    def _python_name(self, name: str) -> str:
        return min(self._python_names, key=lambda other: (other != name, key(other) != key(name)))


def with_caret(cause: Text, error: PseudocodeError) -> Text:
    return same("{}\n{}").fill(cause, error.at.caret()) if error.at else cause


class _ArgumentRecorder:
    """Observes a run, and records the arguments that each call of a case passes."""

    def __init__(self) -> None:
        self.arguments: list[list[Any]] = []
        self._latest: list[Any] = []
        self._depth = 0

    def enter(self, name: str, arguments: list[Any], *where: object) -> None:
        self._latest = self._latest if self._depth else frozen(arguments)
        self._depth += 1

    def leave(self) -> None:
        self._depth -= 1

    def keep_the_last(self, result: object) -> None:
        """Record the arguments of the outermost call: for f(g(1)), those of f."""
        self.arguments.append(self._latest)

    def __call__(self, *step: object) -> None:
        """Ignore the steps and the output."""

    on_output = __call__


def _members(value: Instance) -> dict[str, Any]:
    if not isinstance(members := value.contents(), dict):
        raise PseudocodeError("wrong-type", _NO_INSTANCES)
    return members


def _comparable(value: Any, numbers: dict[int, int] | None = None) -> Any:
    """Write a value as the guest's Converter would."""
    numbers = {} if numbers is None else numbers
    if isinstance(value, Instance):
        if id(value) in numbers:
            return {"again": numbers[id(value)]}
        numbers[id(value)] = len(numbers)
        members = {normalise_name(name): member for name, member in _members(value).items()}
        return {"object": [[name, _comparable(members[name], numbers)] for name in sorted(members)]}
    if type(value) is list:
        return [_comparable(item, numbers) for item in value]
    return value.number if type(value) is Bits else without_rounding_error(value)


def _as_python(value: Any, depth: int = 0) -> str:
    """Write an argument as Python. task_folder_harness.py defines Real, Bits and _record."""
    if isinstance(value, Instance):
        if depth > _DEEPEST_ARGUMENT:
            raise PseudocodeError("wrong-type", _NO_INSTANCES)
        members = (f"{name!r}: {_as_python(x, depth + 1)}" for name, x in _members(value).items())
        return f"_record({type(value).__name__!r}, {{{', '.join(members)}}})"
    if type(value) is list:
        return f"[{', '.join(_as_python(item, depth) for item in value)}]"
    if type(value) is float:
        return f"Real('{value!r}')"
    return f"Bits({value.number})" if type(value) is Bits else repr(value)


def _as_shown(value: Any, first: int) -> str:
    """Write an argument as a student would, with the starter's classes."""
    if isinstance(value, Instance):
        members = (_as_shown(member, first) for member in _members(value).values())
        return f"{type(value).__name__}({', '.join(members)})"
    return python_text(_comparable(value), first)
