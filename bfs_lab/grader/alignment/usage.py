"""Find which functions and classes a program can reach from its entry functions."""

import ast
from collections.abc import Collection, Iterable, Iterator

from .code import ParsedCode, ParsedFunction, called_name


def reachable(
    code: ParsedCode, roots: Iterable[ParsedFunction], valued: Collection[str] = ()
) -> set[str]:
    """Return the names reachable from `roots`. Calling one of `valued` must use its result."""
    by_name: dict[str, list[ParsedFunction]] = {}
    for function in code.functions:
        by_name.setdefault(function.called_as, []).append(function)
    roots = list(roots)
    waiting = [*(root.name for root in roots), *(root.owner for root in roots)]
    waiting += [name for root in roots for name in _mentions(root, valued)]
    found: set[str] = set()
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            for function in by_name.get(name, []):
                waiting += _mentions(function, valued)
            waiting += [code.renamed.get(name, name)]
            if name in code.assignments:
                waiting += _names(ast.walk(code.assignments[name][1]))
            if name in code.classes:
                waiting += _names(code.classes[name].bases)
    return found


def _mentions(function: ParsedFunction, valued: Collection[str]) -> Iterator[str]:
    ignored = set()
    for node in function.nodes:
        if (
            isinstance(node, ast.Assign)
            and all(_is_unread(target, function) for target in node.targets)
        ) or (isinstance(node, ast.Expr) and called_name(node.value) in valued):
            ignored.add(getattr(node.value, "func", None))
        elif isinstance(node, ast.AnnAssign):
            ignored.update(ast.walk(node.annotation))
    return _names(node for node in function.nodes if node not in ignored)


def _is_unread(target: ast.expr, function: ParsedFunction) -> bool:
    if not isinstance(target, ast.Name) or target.id not in function.locals:
        return False
    return not any(
        isinstance(node, ast.Name) and node.id == target.id and isinstance(node.ctx, ast.Load)
        for node in (function.nodes if target.id in function.reads else ast.walk(function.node))
    )


def _names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield node.id
