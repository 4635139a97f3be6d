"""Write the report files that the flags of `grade` and `check` ask for."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ...api.class_reports import ClassReport
from ...grader.reports import feedback
from ...grader.reports.feedback_zips import feedback_zip
from ...grader.reports.file_names import feedback_names, usual_name
from ...grader.reports.gradescope import gradescope_report
from ...grader.reports.junit import junit_report
from ...grader.reports.marks_csv import csv_report
from ...grader.reports.page import class_page
from ...text.errors import UserError
from ...text.files import reason_for, write_whole
from ...text.language import Text
from ...text.paths import user_path, without_tilde
from .console import WROTE, Console
from .destinations import Destination, guard, partial_names
from .gradebook_receipt import refuse_if_edited

# For each flag: the name by which text/report_kinds.py knows the file, and what renders it.
_REPORTS: dict[str, tuple[str, Callable[[ClassReport, str], Iterable[str]]]] = {
    "csv": ("marks-csv", csv_report),
    "html": ("marks-html", class_page),
    "junit": ("junit", junit_report),
    "gradescope": ("gradescope", lambda report, lang: gradescope_report(report.results[0], lang)),
}


def check_report_destinations(
    args: Namespace,
    paths: Sequence[str | None],
    students: Sequence[tuple[str, str]],
    more: Sequence[Destination] = (),
) -> None:
    if args.gradescope and len(students) != 1:
        message = Text(
            "--gradescope は 1 人分用ですが、{} 人います。",
            "--gradescope is for one submission, not {}.",
        )
        raise UserError(message.fill(len(students)))
    destinations = [Destination(getattr(args, flag), kind) for flag, (kind, _) in _REPORTS.items()]
    folder = None if _is_zip(args.feedback) else args.feedback
    if folder:
        names = {name.casefold(): name for name in (usual_name(*student) for student in students)}
        files = (user_path(folder) / name for name in names.values())
        destinations += [Destination(file, "feedback") for file in files]
    elif args.feedback:
        destinations.append(Destination(args.feedback, "feedback-zip"))
    if args.gradebook:
        refuse_if_edited(args.gradebook)
    guard([*destinations, *more], [*paths, getattr(args, "rubric", None)], folder)


def _is_zip(name: str | None) -> bool:
    return (name or "").lower().endswith(".zip")


def save_reports(report: ClassReport, args: Namespace, console: Console) -> None:
    """Write each report. After an interrupted run, the files get names that say so."""
    if not report.results:
        return
    names = [name for flag in [*_REPORTS, "feedback"] if (name := getattr(args, flag))]
    partial = partial_names(names) if report.unreached else {}
    if args.feedback:  # This comes first, because the other reports may go in its folder.
        with console.surviving():
            if _is_zip(args.feedback):
                _save_zip(report, str(partial.get(args.feedback, args.feedback)), console)
            else:
                _save_feedback(report, args.feedback, partial.get(args.feedback), console)
    for flag, (_, render) in _REPORTS.items():
        if name := getattr(args, flag):
            with console.surviving():
                console.save(str(partial.get(name, name)), render(report, console.lang))


def _save_zip(report: ClassReport, name: str, console: Console) -> None:
    content, left_out = feedback_zip(report.results, report.register, console.lang)
    if content is None:
        message = Text(
            "{} には Moodle の参加者番号が必要です。--roster で評定ワークシートを指定してください。Moodle を使わないときは、--feedback にフォルダーを指定します。",
            "{} needs Moodle's participant numbers. Give its grading worksheet with --roster, or, if you do not use Moodle, give --feedback a folder.",
        )
        raise UserError(message.fill(name))
    console.save(name, content)
    if left_out:
        message = Text(
            "Moodle のどの参加者か決まらないため、zip に入れていません: {}",
            "These students are not in the zip, because no Moodle participant matches them: {}",
        )
        console.tell(message.fill(", ".join(left_out)))


def _save_feedback(report: ClassReport, name: str, partial: Path | None, console: Console) -> None:
    unreached, folder = report.unreached, user_path(name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if partial:
            (folder := partial).mkdir()
    except OSError as error:
        message = Text("{} を作れません: {}", "Cannot make {}: {}")
        raise UserError(message.fill(folder, reason_for(error))) from None
    note = f"\n{console.say(feedback.partial_note(len(unreached)))}\n" if unreached else ""
    for result, file in zip(report.results, feedback_names(report.results), strict=True):
        with console.surviving():
            write_whole(
                without_tilde(folder / file), feedback.student_feedback(result, console.lang) + note
            )
    console.tell(WROTE.fill(folder if unreached else name))
