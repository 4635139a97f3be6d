"""The import rule of docs/architecture.md, checked for each module."""

import ast
import importlib.util
import re
import sys
from graphlib import TopologicalSorter

import pytest

from .processes import ROOT

LITERAL = ["exam_ap_r7", "hexagram_port", "knight_checkio"]
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in [*LITERAL, "bfs_lab"]
    for path in sorted((ROOT / package).rglob("*.py"))
]
OURS = [module for module in MODULES if module.startswith("bfs_lab")]
ENGINE = ["text", "solver", "pseudocode", "questions", "trace", "judge", "study", "grader"]
GUEST = "grader.sandbox.guest"
RENDERERS = ["trace", "grader.reports"]
# A module belongs to the first part that holds it. Names are written without `bfs_lab.`.
MAY_IMPORT = {
    **{package: [] for package in LITERAL},
    "text": [],
    GUEST: [],
    **{f"exercises.{name}.guest": [GUEST] for name in ("ap_r7_q3", "hexagram", "knight")},
    "solver": ["text"],
    "pseudocode": ["text"],
    "questions": ["text", "pseudocode"],
    "trace": ["text", "pseudocode"],
    "judge": ["text", "questions", "pseudocode"],
    "study": ["text", "judge", "questions", "pseudocode"],
    "grader": ["text", "judge", "questions", "pseudocode"],
    "exercises": [*ENGINE, *LITERAL],
    "api": [*ENGINE, "exercises"],
    "web": ["text", "api", *RENDERERS],
    "cli": ["text", "api", "web", "bfs_lab", *RENDERERS],
    "__main__": ["cli"],
    "bfs_lab": [],
}
MAY_USE_LIBRARIES = ["grader", "text.sheets", "text.results_file", "web.teach"]


def short(module):
    return module.removeprefix("bfs_lab.")


def within(module, *parts):
    return any(module == part or module.startswith(part + ".") for part in parts)


def path_of(module):
    path = ROOT / module.replace(".", "/")
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def nodes(module):
    return ast.walk(ast.parse(path_of(module).read_bytes()))


def imports(module):
    package = ".".join(path_of(module).parent.relative_to(ROOT).parts)
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            named = (f"{origin}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else origin for name in named)


def forbidden_imports(module):
    part = next(part for part in MAY_IMPORT if within(short(module), part))
    for name in imports(module):
        if name in MODULES:
            is_allowed = within(short(name), part, *MAY_IMPORT[part])
        else:
            # wit_world is the sandbox's link to its host, and exists only there.
            is_standard = name.partition(".")[0] in sys.stdlib_module_names or (
                name,
                short(module),
            ) == ("wit_world", f"{GUEST}.bootstrap")
            is_allowed = is_standard or (
                part != GUEST and within(short(module), *MAY_USE_LIBRARIES)
            )
        if not is_allowed:
            yield name


@pytest.mark.parametrize("module", MODULES)
def test_imports_run_one_way(module):
    assert [*forbidden_imports(module)] == []


def test_no_circle_of_modules():
    graph = {module: {name for name in imports(module) if name in MODULES} for module in MODULES}
    assert len([*TopologicalSorter(graph).static_order()]) == len(MODULES)


def test_no_module_passes_a_name_on():
    passed_on = [
        (module, node.name)
        for module in OURS
        for node in nodes(module)
        if isinstance(node, ast.alias) and node.name == node.asname
    ]
    assert passed_on == []


def test_no_message_below_the_command_line_names_a_flag():
    texts = [
        (module, node.value)
        for module in OURS
        if not within(module, "bfs_lab.cli")
        for node in nodes(module)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert [(module, text) for module, text in texts if re.search("--[a-z]{2}", text)] == []
