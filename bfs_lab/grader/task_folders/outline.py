"""Write a model answer's headings for a starter, with nothing that gives the answer away."""

import ast
import builtins
import copy
from collections.abc import Sequence
from textwrap import indent

from ..sandbox.guest.script import read_names

_BUILT_IN = {*dir(builtins)}
_DATACLASS = "dataclass"


def outline(definitions: Sequence[ast.FunctionDef | ast.ClassDef]) -> str:
    classes = {node.name for node in definitions if isinstance(node, ast.ClassDef)}
    code = "".join(f"{_unfinished(node, classes)}\n\n\n" for node in definitions)
    return f"from dataclasses import dataclass\n\n\n{code}" if f"@{_DATACLASS}" in code else code


def _unfinished(node: ast.FunctionDef | ast.ClassDef, classes: set[str]) -> str:
    docstring = ast.get_docstring(node, False)
    body = [f'"""{docstring}"""'] if docstring else []
    decorators = [ast.unparse(one).removeprefix("dataclasses.") for one in node.decorator_list]
    if isinstance(node, ast.FunctionDef):
        kept = [one for one in decorators if one in _BUILT_IN or one == f"{node.name}.setter"]
        heading = f"def {node.name}({_parameters(node)}):"
        body.append("raise NotImplementedError")
    else:
        kept = [one for one in decorators if one.partition("(")[0] == _DATACLASS]
        bases = [name for name in map(ast.unparse, node.bases) if name in classes | _BUILT_IN]
        heading = f"class {node.name}({', '.join(bases)}):".replace("()", "")
        body += [_field(one) for one in node.body if kept and isinstance(one, ast.AnnAssign)]
        methods = (
            _unfinished(one, classes) for one in node.body if isinstance(one, ast.FunctionDef)
        )
        body = [*body, *filter(None, [indent("\n\n".join(methods), "    ").lstrip()])] or ["pass"]
    return "\n".join([*(f"@{one}" for one in kept), heading, *(f"    {line}" for line in body)])


def _is_built_in(node: ast.expr) -> bool:
    return read_names([node]) <= _BUILT_IN


def _field(field: ast.AnnAssign) -> str:
    kind = ast.unparse(field.annotation) if _is_built_in(field.annotation) else "object"
    default = field.value and (ast.unparse(field.value) if _is_built_in(field.value) else "None")
    return f"{ast.unparse(field.target)}: {kind}" + (f" = {default}" if default else "")


def _parameters(function: ast.FunctionDef) -> str:
    """A default that names a constant would give it away, so it becomes None."""
    parameters = copy.deepcopy(function.args)
    for parameter in (one for one in ast.walk(parameters) if isinstance(one, ast.arg)):
        if parameter.annotation and not _is_built_in(parameter.annotation):
            parameter.annotation = None
    for defaults in (parameters.defaults, parameters.kw_defaults):
        for place, default in enumerate(defaults):
            if default and not _is_built_in(default):
                defaults[place] = ast.Constant(None)
    return ast.unparse(parameters)
