"""Build the sandbox: CPython and its standard library as WebAssembly, compiled for this machine."""

import hashlib
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import wasmtime
from wasmtime.component import Component

from .engines import SETTINGS, new_engine

_PROJECT = Path(__file__).resolve().parents[3]
_INTERFACE = """
package bfs:lab;
world sandbox {
    import tell: func(message: string);
    export start: func(job: string) -> string;
    export answer: func(request: string) -> string;
}
"""
# componentize-py passes no environment to the Python that it builds in, so each build would hash
# strings differently. It does link in extension modules, and this one runs before Python starts:
# setenv("PYTHONHASHSEED", "0", 1).
_FIX_HASH_SEED = r"""
(module
  (@dylink.0 (mem-info (memory 32 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $base i32))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  (data (global.get $base) "PYTHONHASHSEED\00" "0\00")
  (func (export "__wasm_call_ctors")
    (drop (call $setenv
      (global.get $base) (i32.add (global.get $base) (i32.const 15)) (i32.const 1)))))
"""
# The current folder leaves sys.path before anything is imported: it may hold a json.py.
_RUN_STEP = "import sys; sys.path[0] = sys.argv[1]; from bfs_lab.grader.sandbox import build; getattr(build, sys.argv[2])()"


def _guest_sources() -> dict[str, str]:
    """Return the source in every folder named guest, by the path that it has in the sandbox."""
    sources = {}
    for path in sorted(_PROJECT.glob("bfs_lab/**/guest/[!_]*.py")):
        place = path.name if path.name == "bootstrap.py" else path.relative_to(_PROJECT).as_posix()
        sources[place] = path.read_text("utf-8")
    return sources


def build_name() -> str:
    """Return a name that changes with everything that the build depends on."""
    parts = (
        *(version("wasmtime"), version("componentize-py"), sys.platform, platform.machine()),
        *(SETTINGS, _INTERFACE, _FIX_HASH_SEED, _guest_sources()),
    )
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def build(tick: Callable[[], object]) -> bytes:
    """Return the machine code. `tick` is called several times a second, and may raise to stop."""
    with tempfile.TemporaryDirectory(prefix="bfs-lab-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        # Each step has a process of its own, which can be stopped and which gives its memory back.
        for step in (make_component, compile_component):
            _run_step(step.__name__, folder, tick)
        return (folder / "sandbox.bin").read_bytes()


def _run_step(step: str, folder: Path, tick: Callable[[], object]) -> None:
    command = [sys.executable, "-c", _RUN_STEP, str(_PROJECT), step]
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, "RUST_BACKTRACE": "0"},  # so that an error ends with its cause
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as child:
        try:
            while True:
                tick()
                try:
                    errors = child.communicate(timeout=0.2)[1]
                    break
                except subprocess.TimeoutExpired:
                    continue
        finally:
            child.kill()
    if child.returncode:
        raise OSError(f"{step} ended with status {child.returncode}: {errors.strip()[-300:]}")


def make_component() -> None:
    """Write sandbox.wasm into the current folder."""
    import componentize_py  # type: ignore[import-untyped]

    app = Path("app")
    for place, source in _guest_sources().items():
        (app / place).parent.mkdir(parents=True, exist_ok=True)
        (app / place).write_text(source, "utf-8")
    (app / "hash_seed.cpython-314-wasm32-wasi.so").write_bytes(wasmtime.wat2wasm(_FIX_HASH_SEED))
    Path("sandbox.wit").write_text(_INTERFACE, "utf-8")
    componentize_py.componentize(
        wit_path=["sandbox.wit"],
        worlds=["sandbox"],
        features=[],
        all_features=False,
        world_module=None,
        python_path=[str(app)],
        module_worlds=[],
        app_name="bootstrap",
        output_path="sandbox.wasm",
        stub_wasi=False,
        import_interface_names=[],
        export_interface_names=[],
        full_names=False,
        intersect_world=None,
    )


def compile_component() -> None:
    """Compile sandbox.wasm in the current folder to sandbox.bin."""
    Path("sandbox.bin").write_bytes(Component.from_file(new_engine(), "sandbox.wasm").serialize())
