"""List the files in a zip, and decode their names correctly."""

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
from .entries import MAX_FILE_BYTES, MAX_FILES, MAX_ZIP_BYTES, Entry, PassedOver, size_limit_error
from .names import normalise_name, safe_parts, suffix


def open_zip(source: Path | bytes, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        message = Text("{} を zip として開けません: {}", "{} does not open as a zip: {}")
        raise UserError(message.fill(name, error)) from None


def zip_entries(archive: zipfile.ZipFile, name: str, passed_over: PassedOver) -> list[Entry]:
    sizes = {}
    for member in archive.infolist():
        # Decode first, because in CP932 the second byte of 表 and ソ is a backslash.
        path = _member_name(member).replace("\\", "/")
        if parts := safe_parts(path):
            read = None if path.endswith("/") else partial(_read_member, archive, member, path)
            sizes[Entry(parts, path, read)] = member.file_size
    entries = without_clutter([*sizes], passed_over)
    files = [entry for entry in entries if entry.read]
    if len(files) > MAX_FILES or sum(sizes[entry] for entry in files) > MAX_ZIP_BYTES:
        raise size_limit_error(name)
    return sorted(entries, key=lambda entry: entry.parts)


def is_zip(entry: Entry) -> bool:
    return entry.read is not None and suffix(entry.parts[-1]) == "zip"


def inner_entries(entry: Entry, passed_over: PassedOver | None = None) -> list[Entry]:
    """List the entries of a zip that is inside the download."""
    assert entry.read is not None
    clutter: PassedOver = []
    entries = zip_entries(open_zip(entry.read(), entry.shown), entry.shown, clutter)
    if passed_over is not None:
        passed_over += [(f"{entry.shown}/{name}", why) for name, why in clutter]
    return [inner._replace(shown=f"{entry.shown}/{inner.shown}") for inner in entries]


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # zipfile has read the name as CP437
        stored = member.orig_filename.encode("cp437")
        as_unicode = _unicode_path(member.extra, stored) or stored
        for name, encoding in ((as_unicode, "utf-8"), (stored, "cp932")):
            with suppress(UnicodeError):
                return normalise_name(name.decode(encoding))
    return normalise_name(member.orig_filename)


def _unicode_path(extra: bytes, stored: bytes) -> bytes | None:
    """Return the UTF-8 name in the extra field 0x7075, unless the member was renamed later."""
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
        message = Text("{} を読めません: {}", "Cannot read {}: {}")
        raise UserError(message.fill(name, cause)) from None
