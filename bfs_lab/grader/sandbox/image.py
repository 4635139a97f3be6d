"""Load the built sandbox once for this process, and build it first if the cache lacks it."""

import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path

from wasmtime import Engine, WasmtimeError
from wasmtime.component import Component

from ...text.errors import UserError
from ...text.language import Text
from .build import build, build_name
from .cache import cached_file, sandbox_folder
from .engines import new_engines
from .stops import CannotStartError

_INTERPRETERS_BEFORE_POOL = 30  # Filling the pool costs about as much as it saves on this many.
_BUILDING = Text(
    "サンドボックスを作成中（初回のみ、1 分ほど）",
    "building the sandbox (first use only, about a minute)",
)
_CANNOT_START = Text(
    "サンドボックスを起動できないため、何も実行していません: {}。サンドボックスの保存先は {} です（BFS_LAB_CACHE で変えられます）。",
    "The sandbox could not start, so nothing was run: {}. It is kept in {} (set BFS_LAB_CACHE to use another folder).",
)


class Image:
    """The machine code from which each fresh interpreter is made."""

    def __init__(self, watch: Callable[[Text], object]) -> None:
        self._engines = new_engines()
        self._loaded: list[tuple[Engine, Component]] = []
        self._interpreters_made = count()

        def tick() -> None:
            watch(_BUILDING)

        path = cached_file(f"{build_name()}.bin", lambda: build(tick), tick, self._can_load)
        if not self._loaded:
            self._load(path)

    def _load(self, path: Path) -> None:
        self._loaded = [
            (engine, Component.deserialize_file(engine, str(path))) for engine in self._engines
        ]

    def _can_load(self, path: Path) -> bool:
        try:
            self._load(path)
        except WasmtimeError:
            return False  # it was built for a processor with other features
        return True

    def choices(self) -> list[tuple[Engine, Component]]:
        """Return the ways to make the next interpreter, with the cheapest first."""
        is_pool_worthwhile = next(self._interpreters_made) >= _INTERPRETERS_BEFORE_POOL
        return self._loaded if is_pool_worthwhile else self._loaded[-1:]

    def tick(self) -> None:
        """Make every running interpreter check whether it must stop."""
        for engine in self._engines:
            engine.increment_epoch()


_loading = threading.Lock()
_image: Image | None = None


def load_image(watch: Callable[[Text], object] = lambda activity: None) -> Image:
    """Return the sandbox's image. While it is being built, `watch` is called and may raise."""
    global _image
    with _loading:
        try:
            _image = _image or Image(watch)
        except (OSError, WasmtimeError, UserError) as error:
            raise cannot_start(error) from None
        return _image


def is_loaded() -> bool:
    return _image is not None


def cannot_start(error: Exception) -> CannotStartError:
    cause = error.text if isinstance(error, UserError) else str(error)[-400:]
    return CannotStartError(_CANNOT_START.fill(cause, sandbox_folder()))
