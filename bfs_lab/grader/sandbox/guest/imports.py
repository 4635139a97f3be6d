"""Let a submission import its own files as it does on the student's machine."""

from __future__ import annotations

import builtins
import os
import sys
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PACKAGE = "submission"
_IMPORT = builtins.__import__


def new_module(root: str, path: str, name: str | None) -> dict[str, Any]:
    """The globals for the file at `path`. The student's other modules will be loaded anew."""
    for loaded, _ in own_modules(root):
        del sys.modules[loaded]
    sys.dont_write_bytecode = True  # a trial's edit may leave a file's size and time as they were
    inside = (
        os.path.relpath(os.path.dirname(path), root).split(os.sep)
        if os.path.dirname(path) != root
        else []
    )
    folders = [os.path.join(root, *inside[:depth]) for depth in range(len(inside), -1, -1)]
    # Last, so that a file named random.py hides nothing from us or from the standard library.
    sys.path += [each for each in [*folders, os.path.join(root, "src")] if each not in sys.path]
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


def own_modules(root: str) -> list[tuple[str, dict[str, Any]]]:
    modules = ((name, getattr(each, "__dict__", {})) for name, each in [*sys.modules.items()])
    return [
        (name, each)
        for name, each in modules
        if str(each.get("__file__")).startswith(root + os.sep)
    ]


def _prefer_own_files(root: str, folder: str, package: str) -> None:
    """The student's queue.py wins over the standard library's, but only in the student's imports."""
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
