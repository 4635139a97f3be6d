"""What every command and package promises."""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

from .processes import ROOT, environment, python

LITERAL = {"exam_ap_r7", "hexagram_port", "knight_checkio"}
BELOW_STUDY = {"text", "solver", "pseudocode"} | LITERAL
MAY_IMPORT = {
    **{package: set() for package in LITERAL},
    "text": set(),
    "solver": {"text"},
    "pseudocode": {"text"},
    "study": BELOW_STUDY,
    "grader": BELOW_STUDY,
    "cli": BELOW_STUDY | {"study", "grader", "bfs_lab"},
    "bfs_lab": {"cli"},
}
COMMANDS = [
    ["exam_ap_r7", "--start", "12/43"],
    ["hexagram_port", "--draw", "--goal", "1110111222222"],
    ["knight_checkio", "--submission"],
    ["bfs_lab", "census", "sliding", "2x2", "--lang", "ja"],
]


def part(module):
    names = module.split(".")
    return names[1] if names[0] == "bfs_lab" and names[1:] and names[1] in MAY_IMPORT else names[0]


def imports(path, package):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("top", [*sorted(LITERAL), "bfs_lab"])
def test_imports_run_one_way_and_stay_in_the_standard_library(top):
    paths = list((ROOT / top).rglob("*.py"))
    assert paths
    for path in paths:
        package = ".".join(path.relative_to(ROOT).parent.parts)
        allowed = {part(package), *MAY_IMPORT[part(package)], *sys.stdlib_module_names}
        assert {part(module) for module in imports(path, package)} <= allowed, path


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
@pytest.mark.parametrize("encoding", ["cp932", "cp1252", "ascii"])
def test_a_bare_clone_survives_any_console(arguments, encoding):
    done = python("-S", "-m", *arguments, PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode(encoding)


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_a_closed_pipe_is_quiet(arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, cwd=ROOT, env=environment(), **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_a_full_disk_is_named(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", *arguments]
        done = subprocess.run(
            command, cwd=ROOT, env=environment(), stdout=full, stderr=subprocess.PIPE
        )
    (message,) = done.stderr.decode().splitlines()
    assert (done.returncode, "No space left" in message) == (2, True)


@pytest.mark.parametrize(
    ("package", "work"),
    [
        *((name, f"{name}.__main__._run") for name in sorted(LITERAL)),
        ("bfs_lab", "bfs_lab.cli.main._dispatch"),
    ],
)
def test_ctrl_c_is_quiet(command, monkeypatch, package, work):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(work, interrupt)
    assert command(package).status == 130


@pytest.mark.parametrize(
    "arguments", [["hexagram_port", "--help"], ["bfs_lab", "check", "b=poll()"]]
)
def test_the_study_commands_do_not_load_the_solver(arguments):
    imported = python("-X", "importtime", "-m", *arguments).stderr.decode()
    assert ("argparse" in imported, "solver" in imported, "grader" in imported) == (
        True,
        False,
        False,
    )
