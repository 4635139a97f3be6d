"""Propose edits that move, indent, remove or add whole statements. Each has a weight."""

import ast
import builtins
import sys
from collections.abc import Iterator
from itertools import product

from ..alignment.code import ParsedCode, ParsedFunction, called_name, is_definition
from .edits import Edit, EditableFile, WeightedEdit

_EXITS = ("break", "continue", "return")
_IMPORTS = {
    **{module: f"import {module}" for module in sys.stdlib_module_names},
    "deque": "from collections import deque",
    "defaultdict": "from collections import defaultdict",
    "deepcopy": "from copy import deepcopy",
    "product": "from itertools import product",
}


def line_edits(function: ParsedFunction, code: ParsedCode) -> Iterator[WeightedEdit]:
    source = code.sources[function.file]
    for owner in [function.node, *function.nodes]:
        for block in (getattr(owner, part, None) for part in ("body", "orelse")):
            if isinstance(block, list) and all(map(source.stands_alone, block)):
                own = [statement for statement in block if not is_definition(statement)]
                if owner is not function.node or isinstance(owner, ast.FunctionDef):
                    yield from _moves(source, own, None if owner is function.node else owner)
                for statement in own:
                    yield from _statement_edits(source, statement, function)
    yield from _declarations(source, function, code)
    yield from _initial_values(source, function, code)
    yield from _missing_start(source, function, code)


def _missing_start(
    source: EditableFile, function: ParsedFunction, code: ParsedCode
) -> Iterator[WeightedEdit]:
    """Call a function such as main, if it reads the input and nothing calls it."""
    is_used = any(function.name in other.reads for other in code.functions)
    if function.first_line and "input" in function.reads and not (is_used or function.parameters):
        end = max(other.last_line for other in code.functions if other.file == function.file)
        yield 5, source.replacing_lines(end + 1, end, "dropped-line", [f"{function.name}()"], end)


def _moves(
    source: EditableFile, block: list[ast.stmt], owner: ast.AST | None
) -> Iterator[WeightedEdit]:
    texts = [source.lines_of(statement) for statement in block]
    for n, statement in enumerate(block):
        first, last = statement.lineno, statement.end_lineno or 0
        nearby = range(max(0, n - 3), min(len(block), n + 4))
        for other in () if hasattr(statement, "body") else nearby:
            low, high = sorted((n, other))
            order = [n, *range(low, high)] if other < n else [*range(low + 1, high + 1), n]
            # Skip a swap with the previous statement, which that statement already proposes, and a
            # move below a jump, which would be the same as deleting the statement.
            if other not in (n, n - 1) and not any(_is_jump(block[x]) for x in order[:-1]):
                lines = [line for place in order for line in texts[place]]
                span = block[low].lineno, block[high].end_lineno or 0
                yield 0.5 - 0.5 * (high - low), source.replacing_lines(*span, "order", lines, first)
        if n and n == len(block) - 1 and isinstance(owner, ast.stmt):
            yield 1, _reindent(source, statement, source.indent(owner))
        inner = block[n - 1] if n else None
        while inside := getattr(inner, "orelse", None) or getattr(inner, "body", None):
            inner = inside[-1]
            if not _is_jump(inner):
                yield 0, _reindent(source, statement, source.indent(inner))
        if not isinstance(statement, ast.Pass):
            filler = [source.indent(statement) + "pass"] if len(block) == 1 else []
            yield -2.5, source.replacing_lines(first, last, "stray-line", filler)


def _is_jump(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Return | ast.Break | ast.Continue)


def _reindent(source: EditableFile, statement: ast.stmt, indent: str) -> Edit:
    lines = [
        indent + line.removeprefix(source.indent(statement)) for line in source.lines_of(statement)
    ]
    return source.replacing_lines(statement.lineno, statement.end_lineno or 0, "indentation", lines)


def _statement_edits(
    source: EditableFile, statement: ast.stmt, function: ParsedFunction
) -> Iterator[WeightedEdit]:
    old, value = source.of(statement), getattr(statement, "value", None)
    if old in _EXITS:
        yield from ((1, source.replacing(statement, "exit", new)) for new in _EXITS if new != old)
    if isinstance(statement, ast.Expr) and value and not isinstance(value, ast.Constant):
        if isinstance(value, ast.Compare):
            yield 7, source.replacing(statement, "operator", old.replace("==", "=", 1))
        if isinstance(value, ast.UnaryOp) and old[:2] in ("--", "++"):
            yield 9, source.replacing(statement, "c-operator", f"{old[2:]} {old[0]}= 1")
        weight = -1.5 if isinstance(value, ast.Call) else 0
        if isinstance(value, ast.Call) and called_name(value) == "print" and value.args:
            weight, value = 0, value.args[-1]
        yield weight, source.replacing(statement, "no-return", f"return {source.of(value)}")
    added = []
    if isinstance(statement, ast.Pass) or statement is function.node.body[-1]:
        added += [f"return {result}" for result in [*sorted(function.stores)[:8], "True", "False"]]
    if isinstance(statement, ast.Pass):
        added += _EXITS
        yield from ((0, source.replacing(statement, "dropped-line", new)) for new in added)
    elif not isinstance(statement, ast.Return):
        last, indent = statement.end_lineno or 0, source.indent(statement)
        for new in added:
            yield -1, source.replacing_lines(last + 1, last, "dropped-line", [indent + new])


def _declarations(
    source: EditableFile, function: ParsedFunction, code: ParsedCode
) -> Iterator[WeightedEdit]:
    """Add a missing `global` statement or a missing import."""
    loops = (node for node in function.nodes if isinstance(node, ast.For | ast.comprehension))
    counters = {getattr(node, "id", "") for loop in loops for node in ast.walk(loop.target)}
    hidden_globals = function.locals & code.assignments.keys() - {*function.parameters, *counters}
    for node in function.names:
        if isinstance(node.ctx, ast.Store) and node.id in hidden_globals:
            first = function.node.body[0]
            above = first.lineno, first.lineno - 1
            line = f"{source.indent(first)}global {node.id}"
            yield 4, source.replacing_lines(*above, "scope", [line], node.lineno)
        elif node.id not in code.bound and node.id in _IMPORTS:
            yield 8, source.replacing_lines(1, 0, "import", [_IMPORTS[node.id]], node.lineno)


def _initial_values(
    source: EditableFile, function: ParsedFunction, code: ParsedCode
) -> Iterator[WeightedEdit]:
    """Give an initial value to a variable that is used without one."""
    stores = [
        node.target.id
        for node in function.nodes
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name)
    ]
    unset = {name for name in stores if function.stores[name] == stores.count(name)}
    unset |= (
        function.reads.keys()
        - function.locals
        - code.assignments.keys()
        - code.function_names
        - code.classes.keys()
        - {*dir(builtins), *sys.stdlib_module_names, "self"}
    )
    calls = [
        f"{other.name}({', '.join(function.parameters)})"
        for other in code.functions[1:]
        if len(other.parameters) == len(function.parameters)
        and not other.owner
        and other is not function
    ]
    for name in sorted(unset - {*function.parameters})[:3] if function.first_line else ():
        first = min(function.reads.get(name, [function.last_line]))
        above = [
            node for node in function.nodes if isinstance(node, ast.stmt) and node.lineno <= first
        ]
        places = [
            node for node in above if isinstance(node, ast.Pass) or first <= (node.end_lineno or 0)
        ]
        for node, value in product(places, ["[]", "0", "{}", "set()", *calls]):
            line = f"{source.indent(node)}{name} = {value}"
            last = node.lineno - (not isinstance(node, ast.Pass))
            weight = 2 if isinstance(node, ast.Pass) else 1
            yield weight, source.replacing_lines(node.lineno, last, "dropped-line", [line])
