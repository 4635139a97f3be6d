"""tables: list, build or clear the solver's tables."""

from dataclasses import dataclass
from typing import NamedTuple

from ..solver.tiles.cache import TableCache, read_table
from ..solver.tiles.plans import MAX_CELLS
from ..solver.tiles.solver import build_largest_tables
from ..text.errors import LimitError, UserError
from ..text.files import reason_for
from ..text.language import Text
from .arguments import one_of, read_shape, refuse_unused, require_type
from .report import Progress, Report, Warn, Watch, ignore

ACTIONS = ["list", "build", "clear"]


class TableFile(NamedTuple):
    file: str
    bytes: int
    valid: bool


@dataclass(frozen=True)
class TablesReport(Report):
    folder: str
    tables: list[TableFile]
    removed: int | None  # how many files were cleared
    unsaved: bool  # whether a table was built but could not be saved

    @property
    def status(self) -> int:
        return 2 if self.unsaved else 0

    def _fields(self, lang: str) -> dict[str, object]:
        return {"folder": self.folder, "tables": [table._asdict() for table in self.tables]}


def tables(
    action: str = "list", size: str | None = None, *, watch: Watch = ignore, warn: Warn = ignore
) -> TablesReport:
    require_type(str, size=size)
    action = one_of("action", action, ACTIONS)
    refuse_unused(action, size=action != "build" and size)
    height, width = read_shape(size or "4x4", least=2)
    if width * height > MAX_CELLS:
        message = Text("表を使うのは {} マスまでです。", "Tables are for boards of up to {} cells.")
        raise LimitError(message.fill(MAX_CELLS))
    cache = TableCache(lambda text: watch(Progress(text)), warn)
    try:
        if action == "build":
            build_largest_tables(cache, width, height)
        removed = cache.clear() if action == "clear" else None
        found = [
            TableFile(path.name, path.stat().st_size, read_table(path) is not None)
            for path in cache.files()
        ]
    except OSError as error:
        message = Text("{} を使えません: {}", "Cannot use {}: {}")
        raise UserError(message.fill(cache.folder, reason_for(error))) from None
    return TablesReport(str(cache.folder), found, removed, cache.unsaved)
