"""Tell a package that the sandbox lacks from a file that was not handed in."""

import re
import sys
from difflib import get_close_matches
from importlib.metadata import packages_distributions

from ..sandbox.process import Reply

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


def missing_package(reply: Reply) -> str | None:
    """Return the name of a module that could not be imported, unless it is a misspelt standard one."""
    if reply.kind != "exception" or reply.data["type"] != "ModuleNotFoundError":
        return None
    if not (match := re.fullmatch(r"No module named '(\w{1,100})'", reply.data["message"])):
        return None
    name = match[1]
    is_typo = name not in _KNOWN and get_close_matches(name, sys.stdlib_module_names, 1, 0.8)
    return None if is_typo else name


def is_known_package(name: str) -> bool:
    """Only the advice depends on this, because what is installed differs between machines."""
    return name in _KNOWN or (name not in _NAMES_OF_FILES and name in packages_distributions())
