"""Which variables a procedure has, and where in its frame each one lives."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

from ..text.errors import Remedy
from ..text.language import Text
from . import tree
from .errors import PseudocodeError, closest, unknown_name
from .evaluator import Variable
from .library import Library
from .source import Token
from .values import ANY, BASIC_TYPES


def check_type(declaration: tree.Declaration, library: Library) -> None:
    name = declaration.type.name
    if name and name not in BASIC_TYPES and name not in library.classes:
        cause = Text("{} という型はありません。", "There is no type {}.").fill(name)
        remedies = Remedy("classes", name), Remedy("records", name)
        raise unknown_name(cause, declaration.type_at, library.classes, *remedies)


def own_variables(
    procedure: tree.Procedure, outer: Mapping[str, Variable], library: Library
) -> dict[str, Variable]:
    """Parameters first, from slot 1. Slot 0 is for the returned value."""
    variables: dict[str, Variable] = {}
    for declaration in [*procedure.parameters, *procedure.declarations]:
        check_type(declaration, library)
        name = declaration.at.text
        if name in variables and (
            variables[name].type != declaration.type
            or variables[name].slot <= len(procedure.parameters)
        ):
            cause = Text("{} はすでに宣言されています。", "{} is already declared.").fill(name)
            raise PseudocodeError("syntax", cause, declaration.at)
        variables.setdefault(name, Variable(len(variables) + 1, declaration.type))
    nodes = list(_walk(procedure.body))
    targets = {id(target): target.at for node in nodes if (target := _assigned(node))}
    read = {
        node.at.text for node in nodes if isinstance(node, tree.Name) and id(node) not in targets
    }
    counters = {id(node.variable) for node in nodes if isinstance(node, tree.Count | tree.ForEach)}
    # Papers leave some variables undeclared. But one that is never read, and is spelt nearly like
    # a declared one, is a slip that would silently lose a value.
    declared = [*variables, *outer]
    for key, at in targets.items():
        if at.text not in variables and at.text not in outer:
            if key not in counters and at.text not in read and closest(at.text, declared):
                raise _undeclared(at, declared)
            variables[at.text] = Variable(len(variables) + 1, ANY)
    return variables


def _undeclared(at: Token, declared: list[str]) -> PseudocodeError:
    return unknown_name(
        Text("{} は宣言されていません。", "{} is not declared.").fill(at.text), at, declared
    )


def _assigned(node: object) -> tree.Name | None:
    if isinstance(node, tree.Count | tree.ForEach):
        return node.variable
    return (
        node.target
        if isinstance(node, tree.Assign) and isinstance(node.target, tree.Name)
        else None
    )


def _walk(node: object) -> Iterator[object]:
    if type(node) in (list, tuple):
        for each in node:  # type: ignore[attr-defined]
            yield from _walk(each)
    elif is_dataclass(node):
        yield node
        for field in fields(node):
            yield from _walk(getattr(node, field.name))
