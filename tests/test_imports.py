"""The import rule of docs/architecture.md, module by module."""

import ast
import importlib.util
import re
import sys
from graphlib import TopologicalSorter

import pytest

from .processes import ROOT
from .released.surface import module_names

LITERAL = ["exam_ap_r7", "hexagram_port", "knight_checkio"]
BASE = [*LITERAL, "bfs_lab.text", "bfs_lab.solver", "bfs_lab.pseudocode"]
RENDERERS = ["bfs_lab.study.page", "bfs_lab.study.tree_drawing", "bfs_lab.grader.reports"]
MAY_IMPORT = {  # the first part that holds a module is its own
    **{package: [] for package in LITERAL},
    "bfs_lab.text": [],
    "bfs_lab.grader.child": [],
    "bfs_lab.solver": ["bfs_lab.text"],
    "bfs_lab.pseudocode": ["bfs_lab.text"],
    "bfs_lab.questions": ["bfs_lab.text", "bfs_lab.pseudocode"],
    "bfs_lab.study": BASE,
    "bfs_lab.grader": BASE,
    "bfs_lab.api": [*BASE, "bfs_lab.questions", "bfs_lab.study", "bfs_lab.grader"],
    "bfs_lab.web": ["bfs_lab.api", "bfs_lab.text", *RENDERERS[:2]],
    "bfs_lab.cli": ["bfs_lab.web", "bfs_lab.api", "bfs_lab.text", *RENDERERS],
    "bfs_lab.__main__": ["bfs_lab.cli"],
    "bfs_lab": [],
}
CONCURRENT = {
    "threading": {
        "pseudocode.stack",
        "grader.running",
        "grader.grading",
        "grader.process",
        "grader.own.task",
        "grader.own.python_model",
        "cli.console",
        "cli.serve",
        "web.workers",
    },
    "concurrent": {"grader.grading"},
    "subprocess": {"grader.process", "web.workers", "web.pyodide"},
    "signal": {"grader.process", "grader.child.trials", "cli.grade"},
    "multiprocessing": set(),
}
MODULES = module_names(ROOT)
EACH_MODULE = pytest.mark.parametrize("module", MODULES)


def within(module, *parts):
    return any(module == part or module.startswith(part + ".") for part in parts)


def source(module):
    path = ROOT / module.replace(".", "/")
    is_package = path.is_dir()
    tree = ast.parse((path / "__init__.py" if is_package else path.with_suffix(".py")).read_bytes())
    return tree, module if is_package else module.rpartition(".")[0]


def imports(module, only_at_start=False):
    tree, package = source(module)
    for node in tree.body if only_at_start else ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            named = (f"{origin}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else origin for name in named)


@EACH_MODULE
def test_imports_run_one_way_and_stay_in_the_standard_library(module):
    own = next(part for part in MAY_IMPORT if within(module, part))
    allowed = [own, *MAY_IMPORT[own], *sys.stdlib_module_names]
    version = {"bfs_lab"} if own == "bfs_lab.cli" else set()
    allowed += ["openpyxl"] * (module == "bfs_lab.text.sheets")
    assert {name for name in imports(module) if not within(name, *allowed)} <= version
    for name in imports(module):
        users = CONCURRENT.get(name.partition(".")[0])
        assert users is None or module.removeprefix("bfs_lab.") in users, name


@pytest.mark.parametrize("module", [name for name in MODULES if within(name, "bfs_lab.api")])
def test_the_library_loads_the_grader_and_the_solver_only_when_called(module):
    at_start = imports(module, only_at_start=True)
    assert [name for name in at_start if within(name, "bfs_lab.grader", "bfs_lab.solver")] == []


@pytest.mark.parametrize("module", [name for name in MODULES if within(name, "bfs_lab.questions")])
def test_questions_use_only_what_pseudocode_exports(module):
    assert [name for name in imports(module) if name.startswith("bfs_lab.pseudocode.")] == []


def test_no_circle_of_modules():
    graph = {module: {name for name in imports(module) if name in MODULES} for module in MODULES}
    assert len([*TopologicalSorter(graph).static_order()]) == len(MODULES)


def test_no_message_below_the_command_line_names_a_flag():
    below = [
        name for name in MODULES if within(name, "bfs_lab") and not within(name, "bfs_lab.cli")
    ]
    texts = (
        (module, node.value)
        for module in below
        for node in ast.walk(source(module)[0])
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    )
    assert [(module, text) for module, text in texts if re.search("--[a-z]{2}", text)] == []
