"""Let a submission import its own files as it does on the student's machine."""

from __future__ import annotations

import builtins
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from itertools import takewhile
from types import ModuleType
from typing import Any

_PACKAGE = "submission"
_IMPORT = builtins.__import__


def new_module(root: str, path: str, name: str | None) -> dict[str, Any]:
    """Create the globals for the file at `path`. The student's other modules will be reloaded."""
    sys.modules.setdefault(_PACKAGE, ModuleType(_PACKAGE))  # own_modules stops looking here
    for loaded, _ in own_modules(root):
        del sys.modules[loaded]
    sys.dont_write_bytecode = True  # a trial's edit may leave a file's size and time as they were
    parent = os.path.dirname(path)
    inside = os.path.relpath(parent, root).split(os.sep) if parent != root else []
    folders = [os.path.join(root, *inside[:depth]) for depth in range(len(inside), -1, -1)]
    # Add them last, so that a student's random.py does not hide the standard module from us.
    sys.path += [
        folder for folder in [*folders, os.path.join(root, "src")] if folder not in sys.path
    ]
    _prefer_own_files(root, folders[0], ".".join([_PACKAGE, *inside]))
    for depth, folder in enumerate(reversed(folders)):
        package = ".".join([_PACKAGE, *inside[:depth]])
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [folder]
    module = ModuleType(name or f"{package}.__graded__")
    module.__package__, module.__file__ = package, path
    sys.modules[module.__name__] = module
    sys.argv = [path]
    return vars(module)


class OwnModuleImporter:
    """Has `run` execute each of the student's modules, given its path and its globals."""

    def __init__(self, root: str, run: Callable[[str, dict[str, Any]], None]) -> None:
        self._root, self._run = root, run

    def install(self) -> None:
        finders = [finder for finder in sys.meta_path if not isinstance(finder, OwnModuleImporter)]
        finders.insert(finders.index(PathFinder), self)
        sys.meta_path = finders

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        origin = (spec and spec.origin) or ""
        if spec and origin.startswith(self._root + os.sep) and origin.endswith(".py"):
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._run(str(module.__file__), vars(module))


def own_modules(root: str) -> list[tuple[str, dict[str, Any]]]:
    # The student's are the newest. Merely looking at all the others would copy their memory.
    newer = [*takewhile(lambda name: name != _PACKAGE, reversed(sys.modules))]
    candidates = dict.fromkeys(["__main__", *reversed(newer)])
    modules = ((name, getattr(sys.modules.get(name), "__dict__", {})) for name in candidates)
    return [
        (name, names)
        for name, names in modules
        if str(names.get("__file__")).startswith(root + os.sep)
    ]


def _prefer_own_files(root: str, folder: str, package: str) -> None:
    """Make the student's imports, and only those, prefer their queue.py to the standard one."""
    stems = (name.removesuffix(".py") for name in os.listdir(folder) if name.endswith(".py"))
    shadows = {stem for stem in stems if stem in sys.stdlib_module_names}

    def import_own(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        importer = str((globals or {}).get("__file__"))
        if (
            level == 0
            and name in shadows
            and importer.startswith(root)
            and os.path.basename(importer) != f"{name}.py"
        ):
            return _IMPORT(f"{package}.{name}", fromlist=fromlist or ["__name__"])
        return _IMPORT(name, globals, locals, fromlist, level)

    builtins.__import__ = import_own if shadows else _IMPORT
