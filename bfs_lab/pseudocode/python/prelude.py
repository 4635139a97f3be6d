"""Build the top of a translation: the imports, helpers and classes that it uses."""

import ast
import inspect
from collections.abc import Collection, Iterator
from copy import deepcopy
from functools import cache

from ...text.language import Text
from ...text.python_syntax import parse_module
from ..errors import cannot_translate
from ..runtime import classes
from ..runtime.formatting import text_pieces
from ..runtime.values import calculate_in_decimal, without_rounding_error
from . import helpers
from .code import quoted
from .facts import Facts
from .names import DRAFT

_IMPORTS = {
    **{module: f"import {module}" for module in ("heapq", "math", "operator", "sys")},
    "deque": "from collections import deque",
    "Fraction": "from fractions import Fraction",
}


class _WithoutTypes(ast.NodeTransformer):
    """Removes our annotations, because they name types that a translation does not have."""

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.copy_location(ast.Assign([node.target], node.value), node)


@cache
def _definitions(real: str = "Real") -> dict[str, ast.stmt]:
    """Parse the helpers. Rounding and printing use the interpreter's own source, so both agree."""
    found: dict[str, ast.stmt] = {}
    for owner in (without_rounding_error, calculate_in_decimal, text_pieces, helpers):
        for node in _WithoutTypes().visit(parse_module(inspect.getsource(owner))).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found[node.name] = node
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                found[node.targets[0].id] = node
    return found if real == "Real" else found | {"Real": parse_module(f"Real = {real}").body[0]}


def _free_names(node: ast.AST) -> set[str]:
    names = [child for child in ast.walk(node) if isinstance(child, ast.Name)]
    used = {child.id for child in names if not child.id.startswith(DRAFT)}
    if isinstance(node, ast.Module):
        return used
    own = {child.arg for child in ast.walk(node) if isinstance(child, ast.arg)}
    own |= {
        child.name for child in ast.walk(node) if isinstance(child, ast.FunctionDef | ast.alias)
    }
    return used - own - {child.id for child in names if isinstance(child.ctx, ast.Store)}


def needed_names(draft: ast.Module, class_drafts: Collection[str], real: str) -> set[str]:
    """Find every built-in and helper name that a draft uses, directly or through a helper."""
    needed: set[str] = set()
    waiting = _free_names(draft).union(
        *(_free_names(parse_module(x).body[0]) for x in class_drafts)
    )
    while waiting:
        needed.add(name := waiting.pop())
        if name in _definitions(real):
            waiting |= _free_names(_definitions(real)[name]) - needed
    return needed


def prelude(needed: Collection[str], base: int, real: str) -> list[str]:
    imports = "\n".join(line for name, line in _IMPORTS.items() if name in needed)
    parts = [
        f"BASE = {base}" if name == "BASE" else ast.unparse(node)
        for name, node in _definitions(real).items()
        if name in needed
    ]
    return [part for part in (imports, *parts) if part]


def class_texts(facts: Facts, are_shown: bool) -> Iterator[str]:
    """Yield the source of each class. If `are_shown`, each gets a `contents` method."""
    for name in sorted(facts.classes):
        kind = facts.library.classes[name].python_type
        if issubclass(kind, classes.Record):
            methods = _record_methods(facts, name, are_shown)
        elif issubclass(kind, classes.Container):
            methods = _container_methods(facts, name, are_shown)
        else:
            why = Text(
                "クラス {} は Python 側で与えられています。",
                "The class {} is supplied from Python.",
            )
            raise cannot_translate(why.fill(name), None)
        body = "\n\n".join(methods).replace("\n", "\n    ").replace("\n    \n", "\n\n")
        yield f"class {facts.names(name, 'callable')}:\n    {body}"


def _record_methods(facts: Facts, name: str, are_shown: bool) -> Iterator[str]:
    members = {label: facts.names(label, "member") for label in facts.library.classes[name].members}
    clashes = (len(member) - 3 for member in members.values() if member.rstrip("_") == "self")
    own = "self" + "_" * max(clashes, default=0)
    parameters = "".join(f", {member}=None" for member in members.values())
    stores = [f"{own}.{member} = {member}" for member in members.values()] or ["pass"]
    yield "\n    ".join([f"def __init__({own}{parameters}):", *stores])
    if are_shown:
        pairs = ", ".join(f"{quoted(label)}: self.{member}" for label, member in members.items())
        yield f"def contents(self):\n    return {{{pairs}}}"


def _container_methods(facts: Facts, name: str, are_shown: bool) -> Iterator[str]:
    declared = facts.library.classes[name]
    templates = {
        method.name: method
        for kind in reversed(declared.python_type.__mro__[1:])
        if issubclass(kind, classes.Container)
        for method in ast.walk(_definitions()[kind.__name__])
        if isinstance(method, ast.FunctionDef)
    }
    wanted = {"__init__": "__init__"} | ({"contents": "contents"} if are_shown else {})
    for alias in sorted(facts.methods.intersection(declared.methods)):
        wanted[facts.names(alias, "member")] = declared.methods[alias].call.__name__
    for alias, template in wanted.items():
        method = deepcopy(templates[template])
        method.name = alias
        yield ast.unparse(method)
