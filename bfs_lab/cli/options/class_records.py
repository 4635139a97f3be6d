"""Read and write the teacher's files: the roster, gradebook, saved results and overrides."""

import os
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress

from ...api.class_reports import ClassReport
from ...api.classes import File, Records
from ...text.errors import UserError
from ...text.files import MAX_RESULTS_BYTES, read_bytes
from ...text.language import Text
from ...text.paths import user_path, without_tilde
from ...text.results_file import save_results
from ..output.class_reports import check_report_destinations, save_reports
from ..output.console import WROTE, Console
from ..output.destinations import Destination, partial_names
from ..output.gradebook_receipt import prepare_to_replace


class ClassFiles:
    """The files that the flags name. They are read first, so that a bad one wastes no work."""

    def __init__(self, args: Namespace, inputs: Sequence[str]) -> None:
        self._args, self._inputs = args, [*inputs, args.roster, args.overrides]
        self._is_saved = False
        # A run that only writes reports leaves the results as they are, in whatever format.
        self._results = args.results if inputs or args.overrides or args.regrade else None
        # We never edit the overrides, so a second file records which work each one applied to.
        self._seen = args.overrides and f"{args.overrides}.seen.json"
        self.records = Records(
            _read(args.roster),
            _read_if_present(args.results),
            _read(args.overrides),
            _read_if_present(self._seen),
            args.column,
        )
        if args.regrade and not self.records.results:
            message = Text(
                "--regrade には、保存済みの結果のファイルを --results で指定します。",
                "--regrade needs --results, with a file of results that was saved earlier.",
            )
            raise UserError(message)
        if args.column and not args.gradebook:
            raise UserError(
                Text("--column は --gradebook と一緒に使います。", "--column needs --gradebook.")
            )
        if (args.gradebook or "").lower().endswith((".xlsx", ".xls")):
            raise UserError(
                Text(
                    "--gradebook は CSV を書きます。名前を .csv にしてください。",
                    "--gradebook writes CSV. Give a name that ends in .csv.",
                )
            )
        self._gradebook = self.records.gradebook(args.column) if args.gradebook else None

    def check_destinations(self, students: Sequence[tuple[str, str]]) -> None:
        """Raise a UserError if a report would overwrite an input or a file that is not ours."""
        args, earlier = self._args, _read_if_present(self._args.gradebook)
        is_ours = earlier and self._gradebook and self._gradebook.is_earlier_output(earlier.content)
        more = [
            Destination(args.results, "results"),
            Destination(self._seen, "overrides-seen"),
            Destination(args.gradebook, None if is_ours else "gradebook"),
        ]
        check_report_destinations(args, self._inputs, students, more)

    def keep(self, merge: Callable[[bytes | None], str]) -> None:
        """Save the results so far. If that fails, `save` tries again and reports the failure."""
        self._is_saved = False
        if self._results:
            with suppress(UserError):
                save_results(self._results, merge)
                self._is_saved = True

    def save(self, report: ClassReport, console: Console) -> None:
        args = self._args
        with console.surviving():
            if self._results:
                if not self._is_saved:
                    save_results(self._results, report.saved)
                console.tell(WROTE.fill(self._results))
        with console.surviving():
            if report.seen and report.seen.encode() != (
                self.records.seen and self.records.seen.content
            ):
                console.save(self._seen, report.seen)
        save_reports(report, args, console)
        if self._gradebook and report.register:
            name = args.gradebook
            if report.unreached:
                name = partial_names([name])[name]
            with console.surviving():
                text = self._gradebook.text(report.register, console.lang)
                if not report.unreached:
                    prepare_to_replace(args.gradebook, text, report.task.name)
                console.save(str(name), text)

    def show_notes(self, report: ClassReport, console: Console) -> None:
        if report.regrading:
            console.show(*report.regrading.lines())
        if register := report.register:
            gradebook_notes = self._gradebook.notes(register) if self._gradebook else ()
            for note in [*register.notes(), *gradebook_notes]:
                console.tell(note)


def _read(name: str | None) -> File | None:
    return File(name, read_bytes(without_tilde(name), MAX_RESULTS_BYTES)) if name else None


def _read_if_present(name: str | None) -> File | None:
    has_content = name and os.path.isfile(user_path(name)) and user_path(name).stat().st_size
    return _read(name) if has_content else None
