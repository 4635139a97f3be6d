"""The entries of a zip, under the names that their makers meant."""

import io
import struct
import zipfile
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

from ...text.errors import UserError
from ...text.files import too_many_bytes
from ...text.language import Text
from .clutter import without_clutter
from .entries import MAX_FILE_BYTES, MAX_FILES, MAX_ZIP_BYTES, Entry, PassedOver, tidy, too_much
from .names import suffix


def open_zip(source: Path | bytes, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise UserError(
            Text("{} を zip として開けません: {}", "{} does not open as a zip: {}").fill(
                name, error
            )
        ) from None


def zip_entries(
    archive: zipfile.ZipFile, name: str, passed_over: PassedOver | None = None
) -> list[Entry]:
    sizes = {}
    for member in archive.infolist():
        path = _member_name(member).replace("\\", "/")  # only now: 表 and ソ hold that byte
        if parts := tuple(part for part in path.split("/") if part not in ("", ".", "..")):
            read = None if path.endswith("/") else partial(_read_member, archive, member, path)
            sizes[Entry(parts, path, read)] = member.file_size
    entries = without_clutter([*sizes], [] if passed_over is None else passed_over)
    files = [entry for entry in entries if entry.read]
    if len(files) > MAX_FILES or sum(sizes[entry] for entry in files) > MAX_ZIP_BYTES:
        raise too_much(name)
    return sorted(entries, key=lambda entry: entry.parts)


def is_zip(entry: Entry) -> bool:
    return entry.read is not None and suffix(entry.parts[-1]) == "zip"


def inner_entries(entry: Entry, passed_over: PassedOver | None = None) -> list[Entry]:
    """The entries of a zip that is itself a file of the download."""
    assert entry.read is not None
    clutter: PassedOver = []
    entries = zip_entries(open_zip(entry.read(), entry.shown), entry.shown, clutter)
    if passed_over is not None:
        passed_over += [(f"{entry.shown}/{name}", why) for name, why in clutter]
    return [inner._replace(shown=f"{entry.shown}/{inner.shown}") for inner in entries]


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # zipfile has read the name as CP437
        stored = member.orig_filename.encode("cp437")
        for name, encoding in (
            (_unicode_path(member.extra, stored) or stored, "utf-8"),
            (stored, "cp932"),
        ):
            with suppress(UnicodeError):
                return tidy(name.decode(encoding))
    return tidy(member.orig_filename)


def _unicode_path(extra: bytes, stored: bytes) -> bytes | None:
    """The extra field 0x7075, unless the member was renamed after that was written."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == 0x7075 and field.startswith(struct.pack("<BI", 1, zlib.crc32(stored))):
            return field[5:]
    return None


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise too_many_bytes(name, MAX_FILE_BYTES)
    try:
        with archive.open(member) as file:
            return file.read(MAX_FILE_BYTES)
    except Exception as error:  # each kind of compression has an error class of its own
        cause = Text("パスワード付きです", "it has a password") if member.flag_bits & 1 else error
        raise UserError(
            Text("{} を読めません: {}", "Cannot read {}: {}").fill(name, cause)
        ) from None
