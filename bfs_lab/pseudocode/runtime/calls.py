"""Evaluate calls: of the program's own procedures, and of a library's functions and methods."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...text.errors import Remedy
from ...text.language import Text, sentences
from ..errors import PseudocodeError, unknown_name
from ..library import Class, Function, Library
from ..syntax import tree
from .fast_paths import Evaluate, Frame
from .machine import Machine
from .members import class_of, method_of
from .values import Type, Value


@dataclass
class CompiledProcedure:
    """A procedure of the program. `run` is set later, so that procedures can call each other."""

    parameters: Sequence[Type]
    returns: Type | None
    returns_untyped: bool = False  # True if it returns a value but declares no return type.
    run: Callable[[Frame], Value] = field(init=False)


class _ArgumentCompiler(Protocol):
    """The part of the evaluator that is needed to compile a call's arguments and owner."""

    procedures: dict[str, CompiledProcedure]
    library: Library
    machine: Machine

    def compile(self, node: tree.Expression) -> Evaluate: ...

    def compile_as(self, node: tree.Expression, wanted: Type, copy: bool) -> Evaluate: ...

    def argument(self, node: tree.Expression, wanted: Type) -> Evaluate: ...

    def declared_class(self, node: tree.Expression) -> Class | None: ...

    def classes_in_scope(self) -> list[Class]: ...


class Calls:
    def __init__(self, evaluator: _ArgumentCompiler) -> None:
        self._evaluator = evaluator
        self._procedures, self._library = evaluator.procedures, evaluator.library

    def compile(self, node: tree.Call) -> Evaluate:
        return self._function(node) if node.owner is None else self._method(node, node.owner)

    def names(self) -> list[str]:
        return [*self._procedures, *self._library.functions, *self._library.classes]

    def returns_nothing(self, node: tree.Call) -> bool:
        """Test whether the call is to a procedure that never returns a value."""
        procedure = None if node.owner else self._procedures.get(node.at.text)
        return procedure is not None and not (procedure.returns or procedure.returns_untyped)

    def as_phrase(self, node: tree.Expression) -> tree.Expression:
        """Turn a call such as floor(x) into its core operation. Return other nodes unchanged."""
        if isinstance(node, tree.Call) and not node.owner and node.at.text not in self._procedures:
            function = self._library.functions.get(node.at.text)
            if function and function.meaning:
                _check_count(node, function.least, len(function.parameters))
                return tree.Phrase(node.at, function.meaning, node.arguments)
        return node

    def _function(self, node: tree.Call) -> Evaluate:
        name = node.at.text
        if procedure := self._procedures.get(name):
            _check_count(node, len(procedure.parameters), len(procedure.parameters))
            arguments = [*map(self._evaluator.argument, node.arguments, procedure.parameters)]
            machine, at = self._evaluator.machine, node.at

            def call(frame: Frame) -> Value:
                try:
                    values = [argument(frame) for argument in arguments]
                    machine.called_from = at
                    return procedure.run(values)
                except PseudocodeError as error:
                    raise error.placed(node.at) from None

            return call
        if name in self._library.functions:
            return self._library_call(node, self._library.functions[name])
        if name in self._library.classes:
            return self._library_call(node, self._library.classes[name].constructor)
        cause = Text("{} という関数はありません。", "There is no function {}.").fill(name)
        for declared in self._evaluator.classes_in_scope():
            if name in declared.methods:
                advice = Text(
                    "メソッドは「変数.{0}(…)」の形で呼び出します。",
                    "A method is called on a variable, as VARIABLE.{0}(…).",
                )
                raise PseudocodeError("syntax", sentences(cause, advice.fill(name)), node.at)
        remedies = [Remedy("define", _definition(node))]
        if name[0].isupper():  # perhaps a constructor
            remedies += Remedy("classes", name), Remedy("records", name)
        raise unknown_name(cause, node.at, self.names(), *remedies)

    def _method(self, node: tree.Call, owner: tree.Expression) -> Evaluate:
        get_owner = self._evaluator.compile(owner)
        remedy = Remedy("define", f"X.{_definition(node)}")
        if declared := self._evaluator.declared_class(owner):
            self._library_call(node, method_of(declared, node.at, remedy))  # Report mistakes early.
        calls: dict[type, Callable[..., Value]] = {}

        def call(frame: Frame) -> Value:
            instance = get_owner(frame)
            if type(instance) not in calls:
                method = method_of(class_of(self._library, instance, node.at), node.at, remedy)
                calls[type(instance)] = self._library_call(node, method)
            return calls[type(instance)](frame, instance)

        return call

    def _library_call(self, node: tree.Call, function: Function) -> Callable[..., Value]:
        _check_count(node, function.least, len(function.parameters))
        pairs = zip(node.arguments, function.parameters, strict=False)
        arguments = [self._evaluator.compile_as(*pair, copy=False) for pair in pairs]
        export = self._library.export

        def call(frame: Frame, *instance: Value) -> Value:
            values = [*instance]
            for argument in arguments:
                value = argument(frame)
                values.append(export(value) if type(value) is list else value)
            try:
                return function.call(*values)
            except PseudocodeError as error:
                raise error.placed(node.at) from None
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
                cause = Text("{} を実行できません: {}", "{} failed: {}").fill(node.at.text, error)
                raise PseudocodeError("failed-call", cause, node.at) from error

        return call


def _check_count(node: tree.Call, least: int, most: int) -> None:
    if not least <= len(node.arguments) <= most:
        count = str(least) if least == most else f"{least}-{most}"
        cause = Text("{} の引数は {} 個ですが、{} 個あります。", "{} takes {} argument(s), not {}.")
        cause = cause.fill(node.at.text, count, len(node.arguments))
        raise PseudocodeError("wrong-type", cause, node.at)


def _definition(node: tree.Call) -> str:
    """Suggest a definition such as `f(a, b)=…`, with the call's own argument names if possible."""
    names = [argument.at.text for argument in node.arguments if isinstance(argument, tree.Name)]
    if len(set(names)) < (count := len(node.arguments)):
        names = [*"xyz"[:count]] if count <= 3 else [f"x{n + 1}" for n in range(count)]
    return f"{node.at.text}({', '.join(names)})=…"
