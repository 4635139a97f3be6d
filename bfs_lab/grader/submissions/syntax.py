"""Look at students' Python without running it."""

import ast
import re
import warnings
from contextlib import suppress

_FILE = "<submission>"
_REFUSALS = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_CALL = re.compile(r"^[ \t]*[\w.]+ *\(", re.MULTILINE)
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+\.*(\w[\w.]*)[ \t]+import\b"
    r"|(?:from[ \t]+\.+[ \t]*)?import[ \t]+([\w., \t]+))",
    re.MULTILINE,
)

# A student's "\d" is not for the teacher's console, and catch_warnings is not safe in threads.
warnings.filterwarnings("ignore", module=_FILE)


def parse(source: str) -> ast.Module | None:
    with suppress(*_REFUSALS):
        return ast.parse(source, _FILE)
    return None


def compiles(statement: ast.stmt) -> bool:
    """As in a notebook, where await needs no function around it."""
    with suppress(*_REFUSALS):
        module = ast.Module([statement], [])
        return bool(compile(module, _FILE, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True))
    return False


def defines(source: str, recognise: str) -> bool:
    """Whether this is the task's program. A line that only calls its function does not count."""
    flags = re.IGNORECASE | re.MULTILINE
    return bool(recognise and re.search(recognise, _CALL.sub("(", source), flags))


def imported_names(source: str) -> set[str]:
    """Each part of each imported module's name. By pattern, so that broken work has them too."""
    return {
        name
        for origin, modules in _IMPORT.findall(source)
        for name in re.findall(r"\w+", origin or re.sub(r"\bas[ \t]+\w+", "", modules))
    }


def quoted_paths(source: str) -> set[str]:
    """The strings that could name a file."""
    paths = re.findall(r"""["']([^"'\n]{1,200}\.\w{1,8})(?=["'])""", source)
    return {path.replace("\\", "/") for path in paths}


def essence(source: str) -> str:
    """The same for two texts that differ in comments, layout, or what a notebook's export adds."""
    if tree := parse(source):
        with suppress(RecursionError):
            return ast.dump(_WithoutRemarks().visit(tree))
    return source


class _WithoutRemarks(ast.NodeTransformer):
    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        is_remark = isinstance(node.value, ast.Constant)
        return None if is_remark or ast.unparse(node).startswith("get_ipython().") else node
