"""Find what a program uses, such as `sorted` or recursion, in its syntax tree."""

import ast
from collections.abc import Collection, Iterator

from ...questions.task_folder import Demands
from ...text.language import Text
from ..alignment.code import TOP_LEVEL, ParsedCode, ParsedFunction, called_name, key
from ..alignment.usage import reachable

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_KINDS: dict[str, tuple[type, ...]] = {
    "for": (ast.For, *_COMPREHENSIONS),
    "while": (ast.While,),
    "loop": (ast.For, ast.While, *_COMPREHENSIONS),
    "comprehension": _COMPREHENSIONS,
    "if": (ast.If, ast.IfExp),
    "lambda": (ast.Lambda,),
    "slice": (ast.Slice,),
    "global": (ast.Global,),
    "try": (ast.Try,),
    "break": (ast.Break,),
}
_BANNED = Text(
    "この課題では {} を使えません（{} 行目）。", "This task does not allow {} (line {})."
)
_REQUIRED = Text("この課題では {} を使う必要があります。", "This task requires {}.")


def used_functions(code: ParsedCode, entries: Collection[str]) -> list[ParsedFunction]:
    """List the functions that the cases can reach. A student's own tests are not among them."""
    keys = {*map(key, entries)}
    roots = [f for f in code.functions if {key(f.name), f.owner.lower()} & keys]
    used = reachable(code, roots or [f for f in code.functions if f.name == TOP_LEVEL])
    return [
        function for function in code.functions if {function.name, function.owner} & used - {""}
    ]


def global_nodes(code: ParsedCode, functions: Collection[ParsedFunction]) -> list[ast.AST]:
    """List the nodes in the values of the globals that these functions name."""
    used = {name.id for function in functions for name in function.names}
    values = (value for name, (_, value) in code.assignments.items() if name in used)
    return [node for value in values for node in ast.walk(value)]


def broken_demand(code: ParsedCode, entries: Collection[str], demands: Demands) -> Text | None:
    if not (demands.ban or demands.require):
        return None
    lines = dict(reversed([*_constructs(code, used_functions(code, entries))]))
    faults = [_BANNED.fill(name, lines[name]) for name in demands.ban if name in lines]
    faults += [_REQUIRED.fill(name) for name in demands.require if name not in lines]
    return next(iter(faults), None)


def _constructs(code: ParsedCode, functions: list[ParsedFunction]) -> Iterator[tuple[str, int]]:
    """Yield each construct and each name of Python's own, with its line."""
    own = [(node, function.locals) for function in functions for node in function.nodes]
    for node, locals_ in [*own, *((one, set()) for one in global_nodes(code, functions))]:
        line = getattr(node, "lineno", 0)
        yield from ((name, line) for name, kinds in _KINDS.items() if isinstance(node, kinds))
        if isinstance(node, ast.Name) and node.id not in {*locals_, *code.function_names}:
            yield code.renamed.get(node.id, node.id), line
        elif isinstance(node, ast.Attribute) and node.attr not in code.members:
            yield from ((name, line) for name in (node.attr, ast.unparse(node)))
    for node in (node for function in code.functions for node in function.nodes):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [getattr(node, "module", None), *(alias.name for alias in node.names)]
            yield from ((name, node.lineno) for name in ("import", *modules) if name)
    for function in functions:
        called = {called_name(node) for node in function.nodes}
        callees = [other for other in code.functions if other.name in called]
        if function.name != TOP_LEVEL and function.name in reachable(code, callees):
            yield "recursion", function.first_line
    for name, (_, value) in code.assignments.items():
        if isinstance(value, ast.Lambda) and name in map(called_name, ast.walk(value)):
            yield "recursion", value.lineno
