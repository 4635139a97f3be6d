"""Find the variables of each procedure, and give each one a slot in the frame."""

from collections.abc import Callable, Mapping

from ...text.errors import Remedy
from ...text.language import Text
from ..errors import PseudocodeError, closest, unknown_name
from ..library import Library
from ..paste.source import Token
from ..syntax import tree
from ..syntax.tree import walk
from ..syntax.usage import array_assigned_to, assigned_variable, growing_arrays
from .evaluator import Variable
from .values import ANY, BASIC_TYPES


def check_type(declaration: tree.Declaration, library: Library) -> None:
    name = declaration.type.name
    if name and name not in BASIC_TYPES and name not in library.classes:
        cause = Text("{} という型はありません。", "There is no type {}.").fill(name)
        remedies = Remedy("classes", name), Remedy("records", name)
        raise unknown_name(cause, declaration.type_at, library.classes, *remedies)


def _raise(mistake: PseudocodeError) -> None:
    raise mistake


def own_variables(
    procedure: tree.Procedure,
    outer: Mapping[str, Variable],
    library: Library,
    note: Callable[[PseudocodeError], None] = _raise,
) -> dict[str, Variable]:
    """Give slots to the parameters first, from 1. Slot 0 is for the returned value."""
    variables: dict[str, Variable] = {}
    for declaration in procedure.variables:
        check_type(declaration, library)
        name = declaration.at.text
        if name in variables and (
            variables[name].type != declaration.type
            or variables[name].slot <= len(procedure.parameters)
        ):
            cause = Text("{} はすでに宣言されています。", "{} is already declared.").fill(name)
            note(PseudocodeError("syntax", cause, declaration.at))
        variables.setdefault(name, Variable(len(variables) + 1, declaration.type))
    nodes = list(walk(procedure.body))
    targets = {id(target): target.at for node in nodes if (target := assigned_variable(node))}
    read = {
        node.at.text for node in nodes if isinstance(node, tree.Name) and id(node) not in targets
    }
    counters = {id(node.variable) for node in nodes if isinstance(node, tree.Count | tree.ForEach)}
    # Exam papers leave some variables undeclared. But a variable that is never read, and is spelt
    # almost like a declared one, is a typing mistake that would silently lose a value.
    declared = [*variables, *outer]
    for key, at in targets.items():
        # A loop counter refers to a global only if that global was declared.
        is_shared = at.text in outer and (key not in counters or outer[at.text].type != ANY)
        if at.text not in variables and not is_shared:
            if key not in counters and at.text not in read and closest(at.text, declared):
                note(_undeclared(at, declared))
            variables[at.text] = Variable(len(variables) + 1, ANY)
    return variables


def global_variables(
    program: tree.Program, library: Library, note: Callable[[PseudocodeError], None] = _raise
) -> dict[str, Variable]:
    """Find the top-level variables, and the undeclared arrays that procedures assign to."""
    variables = own_variables(program.top_level, {}, library, note)
    nodes = [*walk(program.routines)]
    targets = {id(name) for node in nodes if (name := array_assigned_to(node))}
    read = {n.at.text for n in nodes if isinstance(n, tree.Name) and id(n) not in targets}
    for procedure in program.routines:
        own = {name.at.text for node in walk(procedure.body) if (name := assigned_variable(node))}
        own |= {variable.at.text for variable in procedure.variables}
        for array, node in growing_arrays(procedure, program.top_level).items():
            if array not in own and array not in variables:
                if array not in read and closest(array, declared := [*own, *variables]):
                    note(_undeclared(node.at, declared))
                variables[array] = Variable(len(variables) + 1, ANY)
    return variables


def _undeclared(at: Token, declared: list[str]) -> PseudocodeError:
    cause = Text("{} は宣言されていません。", "{} is not declared.").fill(at.text)
    return unknown_name(cause, at, declared)
