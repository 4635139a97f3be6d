"""Tell a package that the sandbox lacks from a file that was not handed in."""

import re
import sys
from difflib import get_close_matches
from functools import cache
from importlib.metadata import packages_distributions

from ..sandbox.process import Reply

_WELL_KNOWN = {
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
    """Return the name of a known or installed package that could not be imported."""
    name = _missing_module(reply)
    return name if name and name in _packages() else None


def missing_file(reply: Reply) -> str | None:
    """Return the name of any other module that could not be imported, unless it is a typo."""
    if not (name := _missing_module(reply)) or name in _packages():
        return None
    return None if get_close_matches(name, sys.stdlib_module_names, 1, 0.8) else name


def _missing_module(reply: Reply) -> str | None:
    if reply.kind != "exception" or reply.data["type"] != "ModuleNotFoundError":
        return None
    match = re.fullmatch(r"No module named '(\w{1,100})'", reply.data["message"])
    return match[1] if match else None


@cache
def _packages() -> set[str]:
    return {*sys.stdlib_module_names, *_WELL_KNOWN, *packages_distributions()} - _NAMES_OF_FILES
