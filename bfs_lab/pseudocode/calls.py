"""Evaluate calls: of the program's own procedures, and of a library's functions and methods."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ..text.language import Text, sentences
from . import tree
from .errors import PseudocodeError, unknown_name
from .library import Class, Function, Library
from .members import class_of, method_of
from .shortcuts import Evaluate, Frame
from .values import Type, Value


@dataclass
class Procedure:
    """One of the program's own. `run` is set later, so that procedures can call each other."""

    parameters: Sequence[Type]
    returns: Type | None
    run: Callable[[Frame], Value] = field(init=False)


class _Operands(Protocol):
    """What a call needs of the evaluator, for its arguments and its owner."""

    procedures: dict[str, Procedure]
    library: Library

    def compile(self, node: tree.Expression) -> Evaluate: ...

    def compile_as(self, node: tree.Expression, wanted: Type, copy: bool) -> Evaluate: ...

    def declared_class(self, node: tree.Expression) -> Class | None: ...

    def classes_in_scope(self) -> list[Class]: ...


class Calls:
    def __init__(self, evaluator: _Operands) -> None:
        self._evaluator = evaluator
        self._procedures, self._library = evaluator.procedures, evaluator.library

    def compile(self, node: tree.Call) -> Evaluate:
        return self._function(node) if node.owner is None else self._method(node, node.owner)

    def names(self) -> list[str]:
        return [*self._procedures, *self._library.functions, *self._library.classes]

    def returns_nothing(self, node: tree.Call) -> bool:
        """A procedure with no return type. A function may return 未定義の値 on purpose."""
        procedure = self._procedures.get(node.at.text)
        return node.owner is None and procedure is not None and procedure.returns is None

    def _function(self, node: tree.Call) -> Evaluate:
        name = node.at.text
        if procedure := self._procedures.get(name):
            arguments = self._arguments(node, procedure.parameters, len(procedure.parameters))

            def call(frame: Frame) -> Value:
                try:
                    return procedure.run([argument(frame) for argument in arguments])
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
                mend = Text(
                    "メソッドは「変数.{0}(…)」の形で呼び出します。",
                    "A method is called on a variable, as VARIABLE.{0}(…).",
                )
                raise PseudocodeError("syntax", sentences(cause, mend.fill(name)), node.at)
        raise unknown_name(cause, node.at, self.names())

    def _method(self, node: tree.Call, owner: tree.Expression) -> Evaluate:
        get_owner = self._evaluator.compile(owner)
        if declared := self._evaluator.declared_class(owner):
            self._library_call(node, method_of(declared, node.at))  # to find mistakes now
        calls: dict[type, Callable[..., Value]] = {}

        def call(frame: Frame) -> Value:
            instance = get_owner(frame)
            if type(instance) not in calls:
                method = method_of(class_of(self._library, instance, node.at), node.at)
                calls[type(instance)] = self._library_call(node, method)
            return calls[type(instance)](frame, instance)

        return call

    def _arguments(self, node: tree.Call, types: Sequence[Type], least: int) -> list[Evaluate]:
        if not least <= len(node.arguments) <= len(types):
            count = str(least) if least == len(types) else f"{least}-{len(types)}"
            cause = Text(
                "{} の引数は {} 個ですが、{} 個あります。", "{} takes {} argument(s), not {}."
            )
            raise PseudocodeError(
                "wrong-type", cause.fill(node.at.text, count, len(node.arguments)), node.at
            )
        pairs = zip(node.arguments, types, strict=False)
        return [
            self._evaluator.compile_as(argument, wanted, copy=False) for argument, wanted in pairs
        ]

    def _library_call(self, node: tree.Call, function: Function) -> Callable[..., Value]:
        arguments = self._arguments(node, function.parameters, function.least)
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
