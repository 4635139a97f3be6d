"""The teacher's pseudocode: what it does on a case, and its translation as the model answer."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...pseudocode import Interpreter, Outcome, PseudocodeError, Source
from ...pseudocode.python.translation import translate
from ...pseudocode.runtime.values import Bits, Instance, settled
from ...pseudocode.syntax import tree
from ...pseudocode.syntax.program_reader import Reading
from ...questions.case_file import Line, calls_on
from ...text.language import Text, same, sentences
from ..alignment.code import Code, key
from ..marks.model import Case
from .outcomes import GAP, Expected, written
from .translated import Translated, source_number

_NO_INSTANCES = Text(
    "引数と戻り値に使えるのは、数・文字列・論理値と、その配列です。クラスのインスタンスは比べられません。",
    "Arguments and results may be numbers, strings, truth values and arrays of those, but no instances.",
)


@dataclass
class NotationModel:
    interpreter: Interpreter
    source: Source
    first: int  # where the students' lists start

    @cached_property
    def start(self) -> Outcome:
        """The top level alone, which every case begins with."""
        outcome = self.interpreter.run(self.source, [])
        if outcome.error:
            raise outcome.error
        if not outcome.procedures:
            cause = Text(
                "課題には、○ で始まる手続か関数が必要です。",
                "A task needs a procedure, which begins with ○.",
            )
            raise Line(self.source.name, 1, "").fault(cause)
        return outcome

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
        steps = (step for each in original.steps.values() for step in each)
        return original if any(not original.is_optional(step) for step in steps) else None

    def place(self, python_line: int) -> Line:
        number = source_number(self.python.split("\n")[python_line - 1])
        return Line(self.source.name, number or 1, "")

    def signatures(self, entries: tuple[str, ...]) -> list[str]:
        lines = self.python.split("\n")
        return [
            f"def {each.name}({', '.join(each.parameters)}):"
            for each in Code({"model.py": self.python}).functions[1:]
            if source_number(lines[each.first_line - 1])
        ]

    def run(self, calls: list[str], **settings: Any) -> Outcome:
        return replace(self.interpreter, **settings).run(self.source, calls, self.start.reading)

    @cached_property
    def _with_gaps(self) -> Reading:
        """The program, printing GAP wherever it leaves open what parts two values."""
        reading = self.interpreter.read(self.source).reading
        assert reading
        for node in tree.walk(reading.program.procedures):
            if isinstance(node, tree.Constant) and node.is_assumed:
                node.value = GAP
        return reading

    def cases(self, lines: list[Line]) -> list[Case]:
        return [*map(self.case, lines)]

    def case(self, line: Line) -> Case:
        entries = _Entries()
        try:
            names = [*map(self._called, texts := calls_on(line))]
            watched = replace(self.interpreter, observer=entries, returned=entries.keep_the_last)
            outcome = watched.run(self.source, texts, self._with_gaps)
            if outcome.error:
                raise outcome.error
            calls = [
                (
                    self._python_name(name),
                    dict(zip(self.start.procedures[name], given, strict=True)),
                )
                for name, given in zip(names, entries.arguments, strict=True)
            ]
            results = [
                [_data(value), *(_data(changed.get(p, given)) for p, given in arguments.items())]
                for (_, arguments), (_, value, changed) in zip(calls, outcome.calls, strict=True)
            ]
        except PseudocodeError as error:
            if error.at and error.at.source.host is self.source:
                raise line.fault(error.text) from None
            braces = Text("配列は {1, 2} のように書きます。", "An array is written like {1, 2}.")
            cause = sentences(error.cause, *[braces] * bool(error.at and error.at.text == "["))
            raise line.fault(with_caret(cause, error)) from None
        printed = "\n".join(outcome.output[len(self.start.output) :])
        expected = Expected(results, printed, [[n, *a] for n, a in calls], True, self.first)
        request = [[name, ", ".join(map(_as_python, given.values()))] for name, given in calls]
        shown = "; ".join(
            f"{name}({', '.join(written(_data(each), self.first) for each in given.values())})"
            for name, given in calls
        )
        return Case(["calls", request, self.is_stateful, self.first], shown, expected)

    def _called(self, text: str) -> str:
        assert self.start.reading
        node = self.start.reading.expression(Source(text, "<call>"))
        own = [
            x.at.text for x in self.start.reading.program.procedures if x.at.source is self.source
        ]
        if not isinstance(node, tree.Call) or node.owner or node.at.text not in own:
            cause = Text(
                "{!r} は、このプログラムの手続（{}）の呼出しではありません。",
                "{!r} is not a call of one of the program's procedures ({}).",
            )
            raise PseudocodeError("syntax", cause.fill(text, ", ".join(own)))
        return node.at.text

    @cached_property
    def _python_names(self) -> list[str]:
        return [each[4:].partition("(")[0] for each in self.signatures(())]

    def _python_name(self, name: str) -> str:
        return min(self._python_names, key=lambda each: (each != name, key(each) != key(name)))


def with_caret(cause: Text, error: PseudocodeError) -> Text:
    return same("{}\n{}").fill(cause, error.at.caret()) if error.at else cause


class _Entries:
    """Follows a run, for the arguments of each of the case's calls as the procedure got them."""

    def __init__(self) -> None:
        self.arguments: list[list[Any]] = []
        self._latest: list[Any] = []
        self._depth = 0

    def enter(self, name: str, arguments: list[Any], *where: object) -> None:
        self._latest = self._latest if self._depth else _copied(arguments)
        self._depth += 1

    def leave(self) -> None:
        self._depth -= 1

    def keep_the_last(self, result: object) -> None:
        """Of f(g(1)), that is f's."""
        self.arguments.append(self._latest)

    def __call__(self, *step: object) -> None:
        """Neither the steps nor the output matter here."""

    overhear = __call__


def _copied(value: Any) -> Any:
    return [*map(_copied, value)] if type(value) is list else value


def _data(value: Any) -> Any:
    if isinstance(value, Instance):
        raise PseudocodeError("wrong-type", _NO_INSTANCES)
    if type(value) is list:
        return [*map(_data, value)]
    return value.number if type(value) is Bits else settled(value)


def _as_python(value: Any) -> str:
    """With the two names that child/own.py gives a meaning."""
    if type(value) is list:
        return f"[{', '.join(map(_as_python, value))}]"
    if type(value) is float:
        return f"Real('{value!r}')"
    return f"Bits({value.number})" if type(value) is Bits else repr(value)
