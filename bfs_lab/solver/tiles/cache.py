"""Keep tables on disk. A file has one header line (format, name, CRC-32) and then the table."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ...text.errors import UserError
from ...text.files import DRAFT_PATTERN, write_whole
from ...text.language import Text, sentences
from ...text.paths import cache_folder
from .patterns import Pattern, build_table

FORMAT = 1
SUFFIX = ".bfs-table"
_MIN_SAVED_SIZE = 200_000  # smaller tables build about as fast as they load


def _ignore(message: Text) -> None:
    pass


class TableCache:
    def __init__(
        self, progress: Callable[[Text], object] = _ignore, warn: Callable[[Text], object] = _ignore
    ) -> None:
        self.folder = cache_folder()
        self._progress, self._warn = progress, warn
        self.unsaved = False

    def path(self, pattern: Pattern) -> Path:
        homes = "_".join(map(str, pattern.homes))
        shape = f"{pattern.height}x{pattern.width}-blank{pattern.blank}"
        return self.folder / f"v{FORMAT}-{shape}-{homes}{SUFFIX}"

    def is_ready(self, pattern: Pattern) -> bool:
        return pattern.size < _MIN_SAVED_SIZE or os.path.isfile(self.path(pattern))

    def get(self, pattern: Pattern) -> bytes:
        if pattern.size < _MIN_SAVED_SIZE:
            return build_table(pattern, lambda done: None)
        path = self.path(pattern)
        if (table := read_table(path)) is not None and len(table) == pattern.size:
            return table
        building = Text(
            "表を作成中（{} 駒、初回のみ）: {:.0%}",
            "building a table for {} tiles (first time only): {:.0%}",
        )

        def progress(done: float) -> None:
            self._progress(building.fill(len(pattern.homes), done))

        table = build_table(pattern, progress)
        try:
            with suppress(OSError):  # write_whole reports the cause.
                self.folder.mkdir(parents=True, exist_ok=True)
            # The file is renamed only when it is complete, so two processes can do this safely.
            write_whole(path, _header(path, table) + table)
        except UserError as error:
            if not self.unsaved:
                advice = Text(
                    "。表は保存せずに続けます（保存先は BFS_LAB_CACHE で変えられます）。",
                    "The tables will not be kept. Set BFS_LAB_CACHE to use another folder.",
                )
                self._warn(sentences(Text(error.text.ja, error.text.en + "."), advice))
            self.unsaved = True
        return table

    def files(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{SUFFIX}"))

    def clear(self) -> int:
        """Remove our tables and any half-written files, and return how many were removed."""
        paths = [*self.files(), *self.folder.glob(DRAFT_PATTERN)]
        for path in paths:
            path.unlink(missing_ok=True)
        return len(paths)


def read_table(path: Path) -> bytes | None:
    """Return the table, or None if the file is missing, damaged, renamed or in another format."""
    with suppress(OSError), path.open("rb") as file:
        header, table = file.readline(200), file.read()
        return table if header == _header(path, table) else None
    return None


def _header(path: Path, table: bytes) -> bytes:
    return os.fsencode(f"bfs-lab table {FORMAT} {path.name} {zlib.crc32(table):08x}\n")
