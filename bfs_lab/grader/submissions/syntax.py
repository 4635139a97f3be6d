"""Inspect students' Python without running it."""

import ast
import re
import warnings
from contextlib import suppress

_FILE = "<submission>"
_COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_CALL = re.compile(r"^[ \t]*[\w.]+ *\(", re.MULTILINE)
_IMPORT = re.compile(
    r"""(?:^|[;:])[ \t]* (?: from[ \t]+\.*(\w[\w.]*)[ \t]+import\b    # from moves import x
    | (?:from[ \t]+\.+[ \t]*)? import[ \t]+([\w., \t]+) )             # import a, b; from . import a""",
    re.MULTILINE | re.VERBOSE,
)

# Hide Python's warnings about students' code. catch_warnings would not be safe in threads.
warnings.filterwarnings("ignore", module=_FILE)


def parse(source: str) -> ast.Module | None:
    with suppress(*_COMPILE_ERRORS):
        return ast.parse(source, _FILE)
    return None


def compiles(statement: ast.stmt) -> bool:
    """Check that a statement compiles as in a notebook, which allows `await` at the top level."""
    with suppress(*_COMPILE_ERRORS):
        module = ast.Module([statement], [])
        return bool(compile(module, _FILE, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True))
    return False


def defines(source: str, recognise: str) -> bool:
    """Check whether the source defines the task's function. Only calling it does not count."""
    flags = re.IGNORECASE | re.MULTILINE
    return bool(recognise and re.search(recognise, _CALL.sub("(", source), flags))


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
