"""Inspect students' Python without running it, even if its syntax is newer than our Python."""

import ast
import re
import threading
import warnings
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ...text.python_syntax import parse_module
from ..sandbox.guest import syntax_harness
from ..sandbox.limits import Limits
from ..sandbox.process import run_requests
from ..sandbox.workers import is_prepared

_FILE = "<submission>"
_COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_PARSING_LIMITS = Limits(call_seconds=20, output_mb=32)
# This only saves a walk through the tree of an ordinary file.
_MAY_BE_NEWER = re.compile(
    r"""\btype\s+\w | \b(?:def|class)\s+\w+\s*\[ | \bexcept\s*\* | \b(?i:r?tr?)["']""", re.VERBOSE
)
_TYPE_PARAMETERS = re.compile(r"(\bdef +\w+) *\[.*?\] *\(")  # def first[T](
_CALL = re.compile(r"^[ \t]*[\w.]+ *\(", re.MULTILINE)
_IMPORT = re.compile(
    r"""(?:^|[;:])[ \t]* (?: from[ \t]+\.*(\w[\w.]*)[ \t]+import\b    # from moves import x
    | (?:from[ \t]+\.+[ \t]*)? import[ \t]+([\w., \t]+) )             # import a, b; from . import a""",
    re.MULTILINE | re.VERBOSE,
)

# Hide Python's warnings about students' code. catch_warnings would not be safe in threads.
warnings.filterwarnings("ignore", module=_FILE)


def parsed(source: str) -> ast.Module | SyntaxError:
    """Parse Python into the nodes that 3.10 has, and return a syntax error instead of raising it.

    What our own Python refuses is put to the sandbox's. Trusted work does not load the sandbox,
    and there our own Python decides, since it also runs the work.
    """
    try:
        tree = parse_module(source, _FILE)
        return syntax_harness.with_older_nodes(tree) if _MAY_BE_NEWER.search(source) else tree
    except SyntaxError as error:
        refusal = error
    except _COMPILE_ERRORS:
        return SyntaxError()
    if not (reply := is_prepared() and _parse_in_sandbox(source)):
        return refusal
    if "tree" in reply:
        with suppress(*_COMPILE_ERRORS):
            return _printable(syntax_harness.from_data(reply["tree"]))
        return refusal
    kind = IndentationError if reply["is_indentation"] else SyntaxError
    return kind(reply["message"], (_FILE, reply["line"], 1, ""))


@lru_cache(maxsize=32)
def _parse_in_sandbox(source: str) -> Any:
    harness, cancel = syntax_harness.__name__, threading.Event()
    replies = run_requests({"empty.py": ""}, harness, [["parse", source]], _PARSING_LIMITS, cancel)
    return replies[-1].data if replies[-1].kind == "value" else None


def _printable(tree: ast.Module) -> ast.Module:
    """Blank the parts of f-strings that ast.unparse cannot write before Python 3.12."""
    for node in reversed([*ast.walk(tree)]):
        if isinstance(node, ast.JoinedStr):
            try:
                ast.unparse(node)
            except ValueError:
                node.values = []
    return tree


def parse(source: str) -> ast.Module | None:
    return tree if isinstance(tree := parsed(source), ast.Module) else None


def compiles(statement: ast.stmt) -> bool:
    """Check that a statement compiles as in a notebook, which allows `await` at the top level."""
    with suppress(*_COMPILE_ERRORS):
        module = ast.Module([statement], [])
        return bool(compile(module, _FILE, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True))
    return False


def defines(source: str, recognise: str) -> bool:
    """Check whether the source defines the task's function. Only calling it does not count."""
    plain = _TYPE_PARAMETERS.sub(r"\1(", source)
    flags = re.IGNORECASE | re.MULTILINE
    return bool(recognise and re.search(recognise, _CALL.sub("(", plain), flags))


def imported_names(source: str) -> set[str]:
    """Collect each part of each imported name. A pattern is used so that broken code works too."""
    return {
        name
        for origin, modules in _IMPORT.findall(source)
        for name in re.findall(r"\w+", origin or re.sub(r"\bas[ \t]+\w+", "", modules))
    }


def quoted_paths(source: str) -> set[str]:
    """Collect the strings that could be file names."""
    paths = re.findall(r"""["']([^"'\n]{1,200}\.\w{1,8})(?=["'])""", source)
    return {path.replace("\\", "/") for path in paths}


def normal_form(source: str) -> str:
    """Reduce source to a form that ignores comments, layout and what a notebook's export adds."""
    if tree := parse(source):
        with suppress(RecursionError):
            return ast.dump(_NoOpRemover().visit(tree))
    return source


class _NoOpRemover(ast.NodeTransformer):
    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        is_constant = isinstance(node.value, ast.Constant)
        return None if is_constant or ast.unparse(node).startswith("get_ipython().") else node
