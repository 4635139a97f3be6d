"""The module that is built into the sandbox. It imports all that will ever exist there."""

import functools
import gc
import importlib
import json
import pkgutil
import random
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

import wit_world  # type: ignore[import-not-found]

# These act when they are imported, need a screen, or only serve Python's own tools.
_LEFT_OUT = {
    *("__main__", "antigravity", "this", "test", "ensurepip", "venv", "pydoc_data", "_pyrepl"),
    *("idlelib", "tkinter", "turtle", "turtledemo"),
}


def _import_with_submodules(name: str) -> None:
    if _LEFT_OUT.isdisjoint(name.split(".")):
        try:
            module = importlib.import_module(name)
        except Exception:
            return  # it needs something that WebAssembly lacks
        found = pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}.")
        for submodule in sorted(info.name for info in found):
            _import_with_submodules(submodule)


def _functools_without_c() -> ModuleType:
    """Import a second functools, whose caches are written in Python."""
    in_c = sys.modules["_functools"]
    sys.modules["_functools"] = ModuleType("_functools")
    del sys.modules["functools"]
    in_python = importlib.import_module("functools")
    sys.modules.update(functools=functools, _functools=in_c)
    return in_python


def _import_guest_modules() -> dict[str, ModuleType]:
    """Import our modules that stand beside this file, and hide them from the submission."""
    top = Path(__file__).parent
    for path in sorted(top.glob("bfs_lab/**/*.py")):
        importlib.import_module(".".join(path.relative_to(top).with_suffix("").parts))
    ours = [name for name in sys.modules if name.partition(".")[0] == "bfs_lab"]
    return {name: sys.modules.pop(name) for name in ours}


class WitWorld:
    """The functions that the host can call. componentize-py requires this name."""

    _answer: Callable[[str], str]

    def start(self, text: str) -> str:
        random.seed, job = _seed, json.loads(text)
        WitWorld._answer = _sandbox.start(job, _guest_modules[job["harness"]])
        return ""

    def answer(self, request: str) -> str:
        return WitWorld._answer(request)


if sys.flags.hash_randomization:
    raise RuntimeError("The order of a set of strings would differ from build to build.")
# Only the modules that are imported now will exist later.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    for standard_name in sorted(sys.stdlib_module_names):
        _import_with_submodules(standard_name)
sys.modules["_pyfunctools"] = _functools_without_c()
_guest_modules = _import_guest_modules()
_sandbox = _guest_modules["bfs_lab.grader.sandbox.guest.main"].Sandbox(wit_world.tell)
# componentize-py calls random.seed in each new interpreter, which fetches its seed very slowly.
_seed, random.seed = random.seed, lambda *_, **__: None
sys.path.clear()
sys.path_importer_cache.clear()
gc.collect()
# Fill the gaps in the heap. A new interpreter then puts its objects side by side, and so copies
# far fewer of the memory pages that it shares with the others.
_filling = [bytes(size) for size in (2000, 200, 40) for _ in range(500_000 // size)]
_filling += [number + 0.5 for number in range(50_000)]  # type: ignore[misc]
gc.freeze()  # so that no submission pays for collecting the standard library
