"""The one guard on what a command writes: it replaces nothing but its own earlier report."""

import os
import re
from collections.abc import Collection, Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...text.errors import UserError
from ...text.language import Text
from ...text.paths import user_path
from ...text.report_kinds import HEAD_BYTES, report_kind

_PROGRAMS = re.compile(r".*\.(py|ipynb)", re.IGNORECASE | re.DOTALL)
_STDIN = Path("/dev/stdin")  # which is a file, after `< FILE`
_INPUT = Text("入力に使うファイルです", "it is an input")
_TWICE = Text("ほかの出力と同じ名前です", "another report has the same name")
_FOREIGN = Text(
    "すでにあるファイルで、このコマンドが前に書いたものではありません",
    "it exists, and is not an earlier report of this kind",
)
_A_PROGRAM = Text(
    "プログラムのファイル名です。出力先の名前を書き忘れていませんか",
    "that is a program's name. Is the report's own name missing",
)


class Destination(NamedTuple):
    name: str | Path | None  # None if the report was not asked for
    kind: str | None  # of text.report_kinds, or None for what may replace any file


def guard(
    destinations: Iterable[Destination],
    inputs: Iterable[str | None] = (),
    folder: str | None = None,
) -> None:
    """Refuse, before any work, what would lose a file. `folder` will be made, for some of them."""
    sources = {_identity(_STDIN if name == "-" else user_path(name)) for name in inputs if name}
    made = _checked_folder(folder, sources) if folder else None
    taken = {_identity(path) for path in [made, *made.parents]} if made else set()
    for name, kind in destinations:
        if name is None or _is_device(path := user_path(name)):
            continue
        if _identity(path) in sources:
            raise _refusal(name, _INPUT)
        if os.path.isdir(path):
            raise _refusal(name, Text("フォルダーです", "it is a folder"))
        if _identity(path) in taken:
            raise _refusal(name, _TWICE)
        if not (os.path.isdir(path.parent) or (made and _identity(path.parent) in taken)):
            raise _refusal(name, Text("そのフォルダーがありません", "its folder does not exist"))
        if kind and _PROGRAMS.fullmatch(path.name):
            raise _refusal(name, _A_PROGRAM, "?")
        if kind and not _may_replace(path, kind):
            raise _refusal(name, _FOREIGN)
        taken.add(_identity(path))


def partial_names(names: Collection[str]) -> dict[str, Path]:
    """Where an interrupted run writes: marks.partial.csv beside marks.csv, with one number for all."""
    trials = ({name: _partial(name, number) for name in names} for number in count(1))
    return next(
        paths
        for paths in trials
        if all(_is_device(each) or not os.path.lexists(each) for each in paths.values())
    )


def _partial(name: str, number: int) -> Path:
    path = user_path(name)
    if _is_device(path):
        return path
    path = Path(os.path.abspath(path)) if path.name in ("", "..") else path
    return path.with_name(f"{path.stem}.partial{f'-{number}' * (number > 1)}{path.suffix}")


def _is_device(path: Path) -> bool:
    """Such as /dev/null or a pipe, which is written to and never replaced."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _identity(path: Path) -> object:
    """The same for two names of one file: links, and other cases where the disk ignores case."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return os.path.realpath(path).casefold()
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path).casefold()


def _may_replace(path: Path, kind: str) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        return not os.path.exists(path)
    return not head or report_kind(head) == kind


def _checked_folder(name: str, sources: set[object]) -> Path:
    path = Path(os.path.realpath(user_path(name)))
    if not os.path.isdir(next(each for each in [path, *path.parents] if os.path.exists(each))):
        raise _refusal(name, Text("フォルダーではありません", "it is not a folder"))
    holds_programs = path != Path.cwd() and any(
        _PROGRAMS.fullmatch(each.name) for each in path.glob("*")
    )
    if _identity(path) in sources or holds_programs:
        raise _refusal(name, Text("提出物の入ったフォルダーです", "that folder holds submissions"))
    return path


def _refusal(name: str | Path, why: Text, stop: str = ".") -> UserError:
    message = Text(
        "{0} には書き込みません。{1}。別の名前を指定してください。",
        "Cannot write {0}: {1}{2} Give another name.",
    )
    return UserError(message.fill(name, why, stop))
