"""Keep the files that a teacher drops in, and grade them into a class's saved results."""

import re
import shutil
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

from ...grader.classroom.roster import read_roster
from ...grader.submissions.downloads import Download
from ...text.errors import Remedy, UserError
from ...text.files import read_bytes, reason_for
from ...text.language import Text
from ...text.results_file import save_results
from ...text.sheets import MAX_SHEET_BYTES
from ..check_responses import check_responses
from ..class_reports import ClassReport
from ..grade import GradingInterrupted, grade
from ..report import Watch
from .classes import Class, Drop
from .tasks import Tasks

_SHEETS = ".csv", ".tsv", ".xlsx"
_OTHER_KIND = Text(
    "プログラムとフォームの回答は、別々に採点します。課題のページから、新しいクラスとして入れてください。",
    "Programs and a form's answers are marked separately. Go to the task's page, and start a new class with these files.",
)
_NEEDS_THE_FORM = Text(
    "採点し直すには、フォームの回答のファイルをもう一度入れてください。",
    "To regrade, drop in the form's export again.",
)


class Upload(NamedTuple):
    name: str  # As the browser gave it, perhaps with folders.
    content: IO[bytes]


class ReadingInDoubtError(UserError):
    """The download may have been misread. Nothing is saved until the teacher has looked."""

    def __init__(self, download: Download) -> None:
        super().__init__(download.summary(), Remedy("layout"))
        self.download = download


def keep_uploads(group: Class, uploads: Sequence[Upload]) -> int | None:
    """Store the files as a new drop, and return its number. A platform's list becomes the roster."""
    folder = next(f"drop{n}" for n in count(1) if not group.path(f"drop{n}").exists())
    root, names = group.path(folder, "submissions"), []
    for name, content in uploads:
        parts = [_safe(part) for part in re.split(r"[/\\]", name) if part.strip(".")] or ["_"]
        if (
            len(parts) == 1
            and name.lower().endswith(_SHEETS)
            and _is_a_platforms_list(name, content)
        ):
            group.set_roster(name, content.read())
            continue
        path = root.joinpath(*parts)
        for number in count(2):  # Files from different folders may have one name.
            if not path.exists():
                break
            path = root.joinpath(*parts[:-1], f"{Path(parts[-1]).stem} ({number}){path.suffix}")
        group.folder.make(path.parent)
        try:
            with path.open("xb") as file:
                shutil.copyfileobj(content, file)
        except OSError as error:
            raise UserError(
                Text("{} を保存できません: {}", "Cannot keep {}: {}").fill(name, reason_for(error))
            ) from None
        names.append(path.relative_to(root).parts[0])
    if not names:
        return None
    with group.changing_options() as options:
        options.drops.append(Drop(folder, [*dict.fromkeys(names)], False, []))
        return len(options.drops) - 1


def _safe(part: str) -> str:
    return re.sub(r'[:*?"<>|\x00-\x1f]', "_", part)[-80:]


def _is_a_platforms_list(name: str, content: IO[bytes]) -> bool:
    try:
        return read_roster(name, content.read(MAX_SHEET_BYTES + 1)).kind != "plain"
    except UserError:
        return False
    finally:
        content.seek(0)


def _is_a_sheet(path: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile):
        if path.suffix.lower() == ".zip":  # Google Forms exports its CSV file in a zip.
            with zipfile.ZipFile(path) as archive:
                return [Path(name).suffix for name in archive.namelist()] == [".csv"]
    return path.suffix.lower() in _SHEETS


def _paths(group: Class, drop: Drop) -> list[Path]:
    return [group.path(drop.folder, "submissions", name) for name in drop.files]


def add_regrading(group: Class) -> int:
    with group.changing_options() as options:
        options.drops.append(Drop("", [], False, []))
        return len(options.drops) - 1


def grade_drop(
    group: Class,
    tasks: Tasks,
    number: int,
    watch: Watch,
    layout: str | None = None,
    regrade: bool = False,
) -> None:
    """Grade one drop. `watch` may raise KeyboardInterrupt, which keeps the marks so far.

    `layout` is "" to accept the reading of the download, and None to ask if that is in doubt.
    """
    options, notes = group.options(), list[Text]()
    drop, task, version = (
        options.drops[number],
        tasks.location(options.task),
        tasks.version(options.task),
    )
    paths, regrade = _paths(group, drop), regrade or not drop.folder
    if group.is_a_form and not paths:
        sheets = [_paths(group, one) for one in options.drops if one.is_done and one.folder]
        if not sheets:
            raise UserError(_NEEDS_THE_FORM)
        paths = sheets[-1]
    is_a_form = bool(paths) and all(map(_is_a_sheet, paths))
    if group.saved_task and is_a_form != group.is_a_form:
        raise UserError(_OTHER_KIND)

    def read(download: Download) -> None:
        if download.notes and layout is None:
            raise ReadingInDoubtError(download)
        notes[:] = [download.summary(), *download.notes]

    keep: Callable[..., object] = partial(save_results, str(group.results_path))
    report: ClassReport
    try:
        for path in paths if is_a_form else ():
            sheet = read_bytes(path, MAX_SHEET_BYTES)
            report = check_responses(
                sheet,
                name=path.name,
                task=task,
                records=group.records(),
                regrade=regrade,
                keep=keep,
                watch=watch,
                warn=notes.append,
            )
            notes.insert(
                0, Text("フォームの回答として読みました。", "This was read as a form's answers.")
            )
        if not is_a_form:
            report = grade(
                task,
                paths,
                layout=layout or None,
                records=group.records(),
                regrade=regrade,
                resume=bool(paths),
                keep=keep,
                read=read,
                watch=watch,
            )
    except GradingInterrupted as interrupted:
        report = interrupted.report
    with group.changing_options() as options:
        changes = report.regrading.lines() if report.regrading else ()
        options.drops[number].notes = [Text(*note) for note in (*notes, *changes)]
        options.drops[number].is_done, options.task_version = not report.unreached, version


def set_aside(group: Class, number: int) -> None:
    """Stop offering to grade a drop. Its files stay in the folder."""
    with group.changing_options() as options:
        note = Text(
            "採点せずに取りやめました。", "This was set aside without being graded to the end."
        )
        options.drops[number] = Drop("", options.drops[number].files, True, [note])
