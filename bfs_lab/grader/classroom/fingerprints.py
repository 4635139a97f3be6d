"""Describe a program in a way that renaming, reordering and reformatting do not change.

A "run" is one to three consecutive statements, and a "shape" is a statement without its names.
"""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...text.sheets import normalized
from ..alignment.code import number
from ..submissions.syntax import parsed

_NUMBER_LIST = re.compile(r"(?:[0-9]+,){3}[0-9]")
_LONGEST_RUN = 3  # statements
_MOST_CHARACTERS = 100_000
_STRING_OR_COMMENT = re.compile(
    r"""  "{3} (.*?) "{3} | '{3} (.*?) '{3}                 # a docstring
        | " (?:[^"\\\n]|\\.)* " | ' (?:[^'\\\n]|\\.)* '     # a string, which may contain a #
        | \# ([^\n]*)                                       # a comment""",
    re.VERBOSE | re.DOTALL,
)
_LIBRARY = {name for owner in (builtins, list, dict, str, set) for name in dir(owner)}
_LIBRARY |= {"deque", "popleft", "deepcopy"}
_MIRRORED: dict[object, ast.cmpop] = {ast.Gt: ast.Lt(), ast.GtE: ast.LtE()}
_TYPE_FIELDS = {"annotation", "returns", "type_comment", "type_params"}
_IGNORED = {"ctx", "kind", "simple", "decorator_list", *_TYPE_FIELDS}
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")

LinePosition = tuple[int, int]  # A file's index and a line number.


class Fingerprint(NamedTuple):
    runs: dict[int, tuple[LinePosition, ...]]  # Maps each run's hash to its lines.
    comments: dict[str, LinePosition]


def fingerprint(texts: Sequence[str]) -> Fingerprint:
    """Collect the runs and the comments of a student's files."""
    runs: dict[int, tuple[LinePosition, ...]] = {}
    comments: dict[str, LinePosition] = {}
    for file, text in enumerate(texts):
        text = text[:_MOST_CHARACTERS]
        for found in _STRING_OR_COMMENT.finditer(text):
            if found.lastindex:
                first = text.count("\n", 0, found.start()) + 1
                for line, words in enumerate(found[found.lastindex].split("\n"), first):
                    comments.setdefault(normalized(words).strip("#-=*"), (file, line))
        for block in _function_bodies(text):
            shapes, places = [shape for shape, _ in block], [(file, line) for _, line in block]
            for shape, place in zip(shapes, places, strict=True):
                if _NUMBER_LIST.search(shape):  # Few students choose the same test data.
                    runs |= {hash((shape, n)): (place,) for n in range(_LONGEST_RUN)}
            for length in range(1, _LONGEST_RUN + 1):
                for start in range(len(block) - length + 1):
                    run = slice(start, start + length)
                    runs.setdefault(hash((*shapes[run],)), (*places[run],))
    return Fingerprint(runs, comments)


def _function_bodies(text: str) -> Iterator[list[tuple[str, int]]]:
    """Yield each function's shapes and line numbers separately, so that their order is ignored."""
    tree = parsed(text)
    if isinstance(tree, SyntaxError):  # Use the lines instead, with every name replaced.
        lines = (re.sub(r"#.*|\s", "", re.sub(r"\w+", "v", line)) for line in text.split("\n"))
        yield [(line, line_number) for line_number, line in enumerate(lines, 1) if line]
        return
    waiting: list[ast.AST] = [tree]
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    used_names = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    for holder in waiting:
        found, statements = [], [*reversed(getattr(holder, "body", []))]
        while statements:
            node = statements.pop()
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                waiting.append(node)
            elif not _has_no_effect(node, used_names):
                try:
                    found.append((_shape(node, {}), getattr(node, "lineno", 0)))
                except RecursionError:
                    continue
                statements += [child for name in _BLOCKS for child in getattr(node, name, [])][::-1]
        yield found


def _has_no_effect(node: ast.AST, used_names: set[str]) -> bool:
    if isinstance(node, ast.Assign):  # An unused variable may have been added to hide copying.
        return all(
            isinstance(target, ast.Name) and target.id not in used_names for target in node.targets
        )
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.AnnAssign):
        return node.value is None
    return isinstance(node, ast.Pass | ast.Import | ast.ImportFrom | ast.Global)


def _shape(node: object, names: dict[str, int], is_inside: bool = False) -> str:
    """Write a statement with its variables numbered in order of appearance: v0, v1 and so on."""
    if isinstance(node, list):
        return ",".join([_shape(child, names, True) for child in node])
    if not isinstance(node, ast.AST):
        return node if isinstance(node, str) and node in _LIBRARY else ""
    node = _canonical(node)
    if isinstance(node, ast.Name):
        return f"v{names.setdefault(node.id, len(names))}"
    if isinstance(node, ast.Constant):
        value = node.value
        return str(max(1, value) % 10**9) if type(value) is int else type(value).__name__
    if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in _LIBRARY:
        skips_start = name == "range" and len(node.args) == 2 and number(node.args[0]) in (0, 1)
        return f"{name}({_shape([*node.args[skips_start:], *node.keywords], names)})"
    parts = [
        _shape(getattr(node, name, None), names, True)
        for name in node._fields
        if name not in _IGNORED and (is_inside or name not in _BLOCKS)
    ]
    return f"{type(node).__name__}({';'.join(parts)})"


def _canonical(node: ast.AST) -> ast.AST:
    """Rewrite equivalent forms in one way, such as `a > b` as `b < a`.

    A `+ 1` or `- 1` is dropped, because all translations to 0-based lists add the same ones.
    """
    while (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Add | ast.Sub)
        and number(node.right) == 1
    ):
        node = node.left
    if isinstance(node, ast.AugAssign):
        return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value))
    if isinstance(node, ast.AnnAssign) and node.value:
        return ast.Assign([node.target], node.value)
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _MIRRORED:
        return ast.Compare(node.comparators[0], [_MIRRORED[type(node.ops[0])]], [node.left])
    return node
