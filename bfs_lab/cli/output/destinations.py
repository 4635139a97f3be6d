"""Check where a command will write, so that it replaces only its own earlier reports."""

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
_STDIN = Path("/dev/stdin")  # after `< FILE`, this is that file
_INPUT = Text("入力に使うファイルです", "it is an input")
_SAME_NAME = Text("ほかの出力と同じ名前です", "another report has the same name")
_NOT_OUR_REPORT = Text(
    "すでにあるファイルで、このコマンドが前に書いたものではありません",
    "it exists, and is not an earlier report of this kind",
)
_A_PROGRAM = Text(
    "プログラムのファイル名です。出力先の名前を書き忘れていませんか",
    "that is a program's name. Did you leave out the report's file name",
)


class Destination(NamedTuple):
    name: str | Path | None  # None if the report was not asked for
    kind: str | None  # a kind from text.report_kinds, or None if it may replace any file


def guard(
    destinations: Iterable[Destination],
    inputs: Iterable[str | None] = (),
    folder: str | None = None,
) -> None:
    """Raise UserError if writing would destroy a file. `folder` is one that will be created."""
    sources = {_identity(_STDIN if name == "-" else user_path(name)) for name in inputs if name}
    new_folder = _checked_folder(folder, sources) if folder else None
    taken = {_identity(path) for path in [new_folder, *new_folder.parents]} if new_folder else set()
    for name, kind in destinations:
        if name is None or _is_device(path := user_path(name)):
            continue
        if _identity(path) in sources:
            raise refusal(name, _INPUT)
        if os.path.isdir(path):
            raise refusal(name, Text("フォルダーです", "it is a folder"))
        if _identity(path) in taken:
            raise refusal(name, _SAME_NAME)
        if not (os.path.isdir(path.parent) or (new_folder and _identity(path.parent) in taken)):
            raise refusal(name, Text("そのフォルダーがありません", "its folder does not exist"))
        if kind and _PROGRAMS.fullmatch(path.name):
            raise refusal(name, _A_PROGRAM, "?")
        if kind and not _may_replace(path, kind):
            raise refusal(name, _NOT_OUR_REPORT)
        taken.add(_identity(path))


def partial_names(names: Collection[str]) -> dict[str, Path]:
    """Choose unused names for an interrupted run's reports, such as marks.partial-2.csv."""
    trials = ({name: _partial_path(name, number) for name in names} for number in count(1))
    return next(
        paths
        for paths in trials
        if all(_is_device(path) or not os.path.lexists(path) for path in paths.values())
    )


def _partial_path(name: str, number: int) -> Path:
    path = user_path(name)
    if _is_device(path):
        return path
    path = Path(os.path.abspath(path)) if path.name in ("", "..") else path
    label = f"partial-{number}" if number > 1 else "partial"
    return path.with_name(f"{path.stem}.{label}{path.suffix}")


def _is_device(path: Path) -> bool:
    """Check for something like /dev/null or a pipe, which is written to but never replaced."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _identity(path: Path) -> object:
    """Return a key that is equal for two names of one file, such as links or `a` and `A`."""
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
    if not os.path.isdir(next(filter(os.path.exists, [path, *path.parents]))):
        raise refusal(name, Text("フォルダーではありません", "it is not a folder"))
    holds_programs = any(_PROGRAMS.fullmatch(file.name) for file in path.glob("*"))
    if _identity(path) in sources or (holds_programs and path != Path.cwd()):
        raise refusal(name, Text("提出物の入ったフォルダーです", "that folder holds submissions"))
    return path


def refusal(name: str | Path, why: Text, punctuation: str = ".") -> UserError:
    message = Text(
        "{0} には書き込みません。{1}。別の名前を指定してください。",
        "Cannot write {0}: {1}{2} Give another name.",
    )
    return UserError(message.fill(name, why, punctuation))
