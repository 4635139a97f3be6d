"""Collect the guest modules for a job, and no more: unpacking them is much of its start-up time."""

import ast
import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

GUEST = f"{__package__}.guest"
_INSPECTING_MODULES = ("digests", "kept_state", "whereabouts")


@cache
def guest_sources(harness: str, inspects: bool) -> str:
    """Return, as JSON, the source of each guest module that a job may import."""
    sources: dict[str, str] = {}
    left_out = ("__init__", "bootstrap", *(() if inspects else _INSPECTING_MODULES))
    for package in (GUEST, harness.rpartition(".")[0]):
        spec, parts = find_spec(package), package.split(".")
        assert spec is not None and spec.origin is not None
        sources |= {".".join(parts[: depth + 1]): "" for depth in range(len(parts))}
        for path in sorted(Path(spec.origin).parent.glob("*.py")):
            name = f"{package}.{path.stem}"
            if name == harness or not (path.stem in left_out or name.endswith("harness")):
                sources[name] = path.read_text("utf-8")
    return json.dumps(sources)


def without_annotations(sources: str) -> str:
    """Remove functions' annotations, for each of which Python 3.14 would compile more code."""
    trees = {name: ast.parse(source) for name, source in json.loads(sources).items()}
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return json.dumps({name: ast.unparse(tree) for name, tree in trees.items()})
