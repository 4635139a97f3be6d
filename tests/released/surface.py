"""What a program may rely on: modules, names, parameters, flags and JSON keys.

`python PATH/surface.py`, in a checkout of a release, prints that release's surface.json.
"""

import ast
import importlib
import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGES = ["bfs_lab", "exam_ap_r7", "hexagram_port", "knight_checkio"]
FILES = {
    "program.txt": "大域: 整数型: x ← 2\nx を出力する\n",
    "fault.txt": "整数型: x ← 1 ÷ 0\n",
    "boards.txt": "12/43\n21/34\n99\n",
    "class/right.py": Path(__file__)
    .parents[1]
    .joinpath("bfs_lab/grader/styles/knight_table.py")
    .read_text("utf-8"),
    "class/wrong.py": "def checkio(move):\n    return 1\n",
}
JSON_CALLS = [
    "check b=peek() d=board_size q1=867/254/931",
    "check c=direction[i][2] e=direction[i][1] --reveal",
    "quiz",
    "tree --depth 1",
    "trace exam --start 12/43 b=peek() --steps 30",
    "trace knight",
    "run program.txt --trace",
    "run fault.txt",
    "solve knight b1-d5",
    "solve sliding 21/34",
    "solve sliding --batch boards.txt",
    "solve hexagram --goal 1110111222222",
    "solve knight z9",
    "census sliding 2x2",
    "tables",
    "starter knight",
    "grade knight class",
]


def module_names(root):
    paths = sorted(path for package in PACKAGES for path in (root / package).rglob("*.py"))
    return [
        ".".join(p.relative_to(root).with_suffix("").parts).removesuffix(".__init__") for p in paths
    ]


def parameters(function):
    """Each as `name`, with = if it may be left out, and * if it cannot be passed by position."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # a built-in's
        return []
    return [
        "*" * (p.kind > p.POSITIONAL_OR_KEYWORD)
        + p.name
        + "=" * (p.default is not p.empty or p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
        for p in found
    ]


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from ((n.id, node) for n in ast.walk(target) if isinstance(n, ast.Name))


def names(module_name):
    """The public names that a module defines or exports, with the parameters of what is called."""
    module = importlib.import_module(module_name)
    found = dict.fromkeys(getattr(module, "__all__", []))
    for name, node in _defined(ast.parse(Path(module.__file__).read_text("utf-8")).body):
        if name.startswith("_") or name == "TYPE_CHECKING":
            continue
        value = getattr(module, name)
        found[name] = (
            parameters(value) if isinstance(node, ast.FunctionDef | ast.ClassDef) else None
        )
        for member, inner in _defined(node.body) if isinstance(node, ast.ClassDef) else ():
            if isinstance(inner, ast.FunctionDef) and not member.startswith("_"):
                method = getattr(value, member)
                found[f"{name}.{member}"] = parameters(method) if callable(method) else None
    return found


def _output(root, folder, *arguments):
    variables = {"PYTHONPATH": str(root), "PYTHONUTF8": "1", "BFS_LAB_CACHE": str(folder)}
    return subprocess.run(
        [sys.executable, "-m", *arguments],
        cwd=folder,
        env=os.environ | variables,
        input=b"867294351\n",
        capture_output=True,
        check=False,
    ).stdout.decode()


def flags(root, command):
    usage = _output(root, root, *command.split(), "--help").split("\n\n")[0]
    return sorted(set(re.findall(r"--[a-z-]+|(?<=[{,])[a-z-]+(?=[,}])", usage)))


def _keys(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _keys(each, path + "[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield f"{path}.{key}"
            yield from _keys(each, f"{path}.{key}")


def json_keys(root, call):
    with tempfile.TemporaryDirectory() as name:
        for file, text in FILES.items():
            Path(name, file).parent.mkdir(exist_ok=True)
            Path(name, file).write_text(text, "utf-8")
        lines = _output(root, name, "bfs_lab", *call.split(), "--json").splitlines()
    return sorted({key for line in lines for key in _keys(json.loads(line))})


if __name__ == "__main__":
    here = Path.cwd()
    sys.path[0] = str(here)
    commands = [f"bfs_lab {name}" for name in importlib.import_module("bfs_lab.cli.main").COMMANDS]
    sections = {
        "modules": {name: names(name) for name in module_names(here)},
        "flags": {command: flags(here, command) for command in commands + PACKAGES[1:]},
        "json": {call: json_keys(here, call) for call in JSON_CALLS},
    }
    text = json.dumps(sections, ensure_ascii=False)
    print(re.sub(r'(?<=[,{]) ?(?="[^"]+": \{)|(?<=\],) (?="[a-z_]+ )', "\n", text))
