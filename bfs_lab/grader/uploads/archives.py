"""The entries of a zip, under the names that their makers meant."""

import io
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from ...text.errors import UserError
from ...text.files import too_many_bytes
from ...text.language import Text
from .entries import MAX_FILE_BYTES, MAX_FILES, MAX_ZIP_BYTES, Entry, is_clutter, tidy, too_much


def open_zip(source: Path | bytes, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise UserError(
            Text("{} を zip として開けません: {}", "{} does not open as a zip: {}").fill(
                name, error
            )
        ) from None


def zip_entries(archive: zipfile.ZipFile, name: str) -> list[Entry]:
    members = archive.infolist()
    if (
        sum(not member.is_dir() for member in members) > MAX_FILES
        or sum(member.file_size for member in members) > MAX_ZIP_BYTES
    ):
        raise too_much(name)
    entries = []
    for member in members:
        path = _member_name(member).replace("\\", "/")  # only now: 表 and ソ hold that byte
        parts = tuple(part for part in path.split("/") if part not in ("", ".", ".."))
        if parts and not any(map(is_clutter, parts)):
            read = None if path.endswith("/") else partial(_read_member, archive, member, path)
            entries.append(Entry(parts, path, read))
    return sorted(entries, key=lambda entry: entry.parts)


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # zipfile has read the name as CP437
        for encoding in ("utf-8", "cp932"):
            with suppress(UnicodeError):
                return tidy(member.orig_filename.encode("cp437").decode(encoding))
    return tidy(member.orig_filename)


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
