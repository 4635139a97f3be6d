"""What stays of a program when it is renamed, reordered or laid out anew; and its comments."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...text.sheets import squeezed
from ..alignment.code import number, parsed

_OWN_DATA = re.compile(r"(?:[0-9]+,){3}[0-9]")
_LONGEST_RUN = 3  # statements
_MOST_CHARACTERS = 100_000
_STRING_OR_COMMENT = re.compile(
    r'''(?s)"""(.*?)"""|\'\'\'(.*?)\'\'\'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#([^\n]*)'''
)
_LIBRARY = {
    *dir(builtins),
    *dir(list),
    *dir(dict),
    *dir(str),
    *dir(set),
    "deque",
    "popleft",
    "deepcopy",
}
_MIRRORED: dict[object, ast.cmpop] = {ast.Gt: ast.Lt(), ast.GtE: ast.LtE()}
_IGNORED = {
    "ctx",
    "annotation",
    "returns",
    "type_comment",
    "kind",
    "simple",
    "decorator_list",
    "type_params",
}
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")

Place = tuple[int, int]  # a file's number, and a line


class Fingerprint(NamedTuple):
    runs: dict[int, tuple[Place, ...]]  # a hash of each run of statements, and where they stand
    comments: dict[str, Place]


def fingerprint(texts: Sequence[str]) -> Fingerprint:
    runs: dict[int, tuple[Place, ...]] = {}
    comments: dict[str, Place] = {}
    for file, text in enumerate(texts):
        text = text[:_MOST_CHARACTERS]
        for found in _STRING_OR_COMMENT.finditer(text):
            if found.lastindex:
                first = text.count("\n", 0, found.start()) + 1
                for line, words in enumerate(found[found.lastindex].split("\n"), first):
                    comments.setdefault(squeezed(words).strip("#-=*"), (file, line))
        for block in _sequences(text):
            shapes, places = [shape for shape, _ in block], [(file, line) for _, line in block]
            for shape, place in zip(shapes, places, strict=True):
                if _OWN_DATA.search(shape):  # few choose the same numbers
                    runs |= {hash((shape, n)): (place,) for n in range(_LONGEST_RUN)}
            for length in range(1, _LONGEST_RUN + 1):
                for start in range(len(block) - length + 1):
                    part = slice(start, start + length)
                    runs.setdefault(hash((*shapes[part],)), (*places[part],))
    return Fingerprint(runs, comments)


def _sequences(text: str) -> Iterator[list[tuple[str, int]]]:
    """The statements of each function apart, so that the functions' order does not matter."""
    tree = parsed(text)
    if isinstance(tree, SyntaxError):  # then by its lines, without their names
        lines = (re.sub(r"#.*|\s", "", re.sub(r"\w+", "v", line)) for line in text.split("\n"))
        yield [(line, n) for n, line in enumerate(lines, 1) if line]
        return
    waiting: list[ast.AST] = [tree]
    read = {x.id for x in ast.walk(tree) if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Load)}
    for holder in waiting:
        found, statements = [], [*reversed(getattr(holder, "body", []))]
        while statements:
            node = statements.pop()
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                waiting.append(node)
            elif not _says_nothing(node, read):
                try:
                    found.append((_shape(node, {}), getattr(node, "lineno", 0)))
                except RecursionError:
                    continue
                statements += [each for name in _BLOCKS for each in getattr(node, name, [])][::-1]
        yield found


def _says_nothing(node: ast.AST, read: set[str]) -> bool:
    if isinstance(node, ast.Assign):  # padding
        return all(isinstance(each, ast.Name) and each.id not in read for each in node.targets)
    if isinstance(node, ast.Expr | ast.AnnAssign):
        return node.value is None or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        )
    return isinstance(node, ast.Pass | ast.Import | ast.ImportFrom | ast.Global)


def _shape(node: object, names: dict[str, int], is_inside: bool = False) -> str:
    """A variable is its order of appearance in the statement."""
    if isinstance(node, list):
        return ",".join([_shape(each, names, True) for each in node])
    if not isinstance(node, ast.AST):
        return node if isinstance(node, str) and node in _LIBRARY else ""
    node = _usual(node)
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


def _usual(node: ast.AST) -> ast.AST:
    """One way to write it. A ± 1 goes too: every honest translation from 1 to 0 moves those alike."""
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
