"""The only module of ours that is built into the sandbox, together with the standard library.

The other guest modules arrive later as bytecode. Any change to this file causes a new build.
"""

import __future__

import binascii
import functools
import gc
import importlib
import json
import marshal
import pkgutil
import random
import sys
import warnings
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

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


class _BytecodeImporter:
    def __init__(self, modules: dict[str, CodeType | None]) -> None:
        self._modules = modules

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._modules else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if code := self._modules[module.__name__]:
            exec(code, vars(module))
        else:
            module.__path__, module.__package__ = [], module.__name__


class WitWorld:
    """The functions that the host can call. componentize-py requires this name."""

    _answer: Callable[[str], str]

    def compile_modules(self, sources: str) -> str:
        """Turn a JSON object of sources into bytecode in Base64. An empty source is a package."""
        flags = __future__.annotations.compiler_flag  # the bytecode is smaller, and loads faster
        compiled = {
            name: compile(source, f"<{name}>", "exec", flags, optimize=2) if source else None
            for name, source in json.loads(sources).items()
        }
        return binascii.b2a_base64(marshal.dumps(compiled)).decode()

    def start(self, modules: str, main: str, job: str) -> str:
        random.seed = _seed
        importer = _BytecodeImporter(marshal.loads(binascii.a2b_base64(modules)))
        sys.meta_path.insert(0, importer)
        start = importlib.import_module(main).start_in_sandbox
        WitWorld._answer = start(json.loads(job), wit_world.tell)
        sys.meta_path.remove(importer)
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
