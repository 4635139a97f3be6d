"""Read text in the encodings that users save, and write a file completely or not at all."""

import codecs
import csv
import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from .errors import LimitError, UserError
from .language import Text, same
from .safe import printable

MAX_BYTES = 1_000_000
MAX_RESULTS_BYTES = 300_000_000
DRAFT_PATTERN = ".bfs-lab-*.part"  # a file that is still being written

_REASONS = {
    FileNotFoundError: Text("ファイルかフォルダーが見つかりません", "no such file or folder"),
    IsADirectoryError: Text("ファイルではなくフォルダーです", "it is a folder"),
    PermissionError: Text(
        "権限がないか、Excel などで開かれています",
        "no permission, or it is open in another program",
    ),
}


def reason_for(error: OSError) -> Text:
    return _REASONS.get(type(error), same(error.strerror or str(error)))


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 with a BOM, or CP932. Every kind of line end becomes a newline."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if utf16 else ["utf-8-sig", "cp932"]:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return re.sub("\r+\n|\r", "\n", text).rstrip("\x1a")
    message = Text(
        "{} はテキストとして読めません。UTF-8 で保存し直してください。",
        "{} is not text in UTF-8, UTF-16 or CP932. Save it again as UTF-8.",
    )
    raise UserError(message.fill(name))


def read_bytes(name: str | Path, most: int = MAX_BYTES) -> bytes:
    """Read a file of at most `most` bytes. The name `-` means standard input."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(most + 1)
        else:
            with Path(name).expanduser().open("rb") as file:
                data = file.read(most + 1)
    except OSError as error:
        message = Text("{} を読めません: {}", "Cannot read {}: {}")
        raise UserError(message.fill(name, reason_for(error))) from None
    if len(data) > most:
        raise too_many_bytes(name, most)
    return data


def too_many_bytes(name: str | Path, most: int) -> LimitError:
    message = Text("{} は上限の {:,} バイトを超えています。", "{} is over the limit of {:,} bytes.")
    return LimitError(message.fill(name, most))


def read_text(name: str | Path, most: int = MAX_BYTES) -> str:
    return decode(read_bytes(name, most), str(name))


def write_whole(name: str | Path, content: str | bytes | Iterable[str]) -> None:
    """Write to a temporary file and then rename it, so that a failure keeps the old file."""
    path = Path(os.path.realpath(Path(name).expanduser()))
    # A device such as /dev/null must be written to, never replaced.
    is_device = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113 (never raise)
    draft = path if is_device else path.with_name(DRAFT_PATTERN.replace("*", os.urandom(8).hex()))
    try:
        with draft.open("wb") as file:
            if not is_device:
                with suppress(OSError):  # The file is new, or its disk has no permissions.
                    shutil.copymode(path, draft)
            for piece in [content] if isinstance(content, str | bytes) else content:
                file.write(piece if isinstance(piece, bytes) else piece.encode("utf-8", "replace"))
        if not is_device:
            draft.replace(path)
    except OSError as error:
        message = Text("{} に書き込めません: {}", "Cannot write {}: {}")
        raise UserError(message.fill(name, reason_for(error))) from None
    finally:
        if not is_device:
            with suppress(OSError):
                draft.unlink()


def excel_csv(rows: Iterable[Sequence[object]]) -> str:
    """Format rows as CSV with the BOM that Excel needs. No cell can run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_escape_formula(cell) for cell in row] for row in rows)
    return "\ufeff" + text.getvalue()


def _escape_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return printable("'" + cell if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell)
