"""Tell a package that the sandbox lacks from a file that was not handed in."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from importlib import import_module
from importlib.metadata import packages_distributions

from ..alignment.code import ParsedCode
from ..sandbox.guest.script import bound_names
from ..sandbox.limits import Reply

_KNOWN = {
    *sys.stdlib_module_names,
    *("numpy", "scipy", "pandas", "polars", "sympy", "mpmath", "gmpy2", "numba", "networkx"),
    *("matplotlib", "japanize_matplotlib", "seaborn", "plotly", "graphviz", "PIL", "cv2", "pygame"),
    *("sklearn", "statsmodels", "torch", "tensorflow", "keras", "jax", "pulp", "ortools"),
    *("sortedcontainers", "more_itertools", "bitarray", "attr", "attrs", "pydantic", "regex"),
    *("tqdm", "rich", "colorama", "termcolor", "tabulate", "typing_extensions", "dateutil", "pytz"),
    *("IPython", "ipywidgets", "google", "pytest", "requests", "bs4", "yaml", "openpyxl", "psutil"),
}
# Some packages install files with these names, but a student who imports one means a file.
_NAMES_OF_FILES = {"solution", "program", "cases", "task", "starter", "main", "test", "tests"}
# A misspelling is looked for only among these, because checking one imports it.
_OFTEN_IMPORTED = (
    *("array", "bisect", "calendar", "collections", "copy", "csv", "dataclasses", "datetime"),
    *("decimal", "enum", "fractions", "functools", "heapq", "itertools", "json", "math"),
    *("operator", "os", "pathlib", "pprint", "queue", "random", "re", "statistics", "string"),
    *("sys", "time", "typing", "unicodedata"),
)


def missing_module(reply: Reply) -> str | None:
    """Return the name of the module, if the reply says that one could not be imported."""
    if reply.kind != "exception" or reply.data["type"] != "ModuleNotFoundError":
        return None
    match = re.fullmatch(r"No module named '(\w{1,100})'", reply.data["message"])
    return match and match[1]


def missing_package(reply: Reply, code: ParsedCode) -> str | None:
    """Return the name of a module that could not be imported, unless it is a misspelt standard one."""
    name = missing_module(reply)
    return name if name and not _is_misspelt(name, code) else None


def _is_misspelt(name: str, code: ParsedCode) -> bool:
    """`maths` is, if the program uses `maths.sqrt`. With `maths.is_prime`, it is the student's file."""
    close = get_close_matches(name.lower(), _OFTEN_IMPORTED, 1, 0.8)
    if name in _KNOWN or not close or name.endswith(close[0]):  # as mymath does
        return False
    used = set()
    for node in _nodes(code):
        if isinstance(node, ast.ImportFrom) and node.module == name:
            used |= {alias.name for alias in node.names} - {"*"}
        elif isinstance(node, ast.Attribute) and isinstance(owner := node.value, ast.Name):
            used |= {node.attr} if code.renamed.get(owner.id, owner.id) == name else set()
    return used.issubset(dir(import_module(close[0])))


def tried_packages(code: ParsedCode, files: Iterable[str], lacks_a_function: bool) -> Iterator[str]:
    """Yield each package that the program imports in a `try` and uses, with no replacement for it."""
    own = {part for file in files for part in file.removesuffix(".py").split("/")}
    read = {name for function in code.functions for name in function.reads}
    for attempt in (node for node in _nodes(code) if isinstance(node, ast.Try)):
        replaced = {
            name
            for handler in attempt.handlers
            for statement in handler.body
            if not isinstance(getattr(statement, "value", None), ast.Constant)  # as in np = None
            for name in bound_names(statement)
        }
        for node in attempt.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    package = (getattr(node, "module", None) or alias.name).partition(".")[0]
                    name = alias.asname or alias.name.partition(".")[0]
                    is_absent = package not in own and package not in sys.stdlib_module_names
                    is_needed = name not in replaced and (lacks_a_function or name in {*read, "*"})
                    if is_absent and is_needed and not _is_misspelt(package, code):
                        yield package


def _nodes(code: ParsedCode) -> Iterator[ast.AST]:
    return (node for function in code.functions for node in function.nodes)


def is_known_package(name: str) -> bool:
    """Only the advice depends on this, because what is installed differs between machines."""
    return name in _KNOWN or (name not in _NAMES_OF_FILES and name in packages_distributions())
