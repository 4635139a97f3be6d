"""Keep what the sandbox builds, each file with a checksum, because machine code is run as it is."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from ...text.files import write_whole
from ...text.paths import cache_folder, user_path


def sandbox_folder() -> Path:
    chosen = os.environ.get("BFS_LAB_SANDBOX_CACHE")
    return user_path(chosen) if chosen else cache_folder() / "sandbox"


def cached_file(
    name: str,
    make: Callable[[], bytes],
    tick: Callable[[], object] = lambda: None,
    is_usable: Callable[[Path], bool] = lambda path: True,
) -> Path:
    """Return the path of a file in the cache. Make it first if it is missing or damaged.

    `tick` is called several times a second while another process is making the same file.
    """
    path = sandbox_folder() / name
    if _is_intact(path) and is_usable(path):
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock")
    while True:
        try:
            with lock.acquire(timeout=0.2):
                if not (_is_intact(path) and is_usable(path)):
                    write_whole(path, make())
                    write_whole(f"{path}.sha256", _checksum(path))
                return path
        except Timeout:
            tick()


def _is_intact(path: Path) -> bool:
    try:
        return Path(f"{path}.sha256").read_bytes() == _checksum(path)
    except OSError:
        return False


def _checksum(path: Path) -> bytes:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest().encode()
