"""The teacher's own files on a class: the roster, the gradebook, saved results and overrides."""

import os
from argparse import Namespace
from collections.abc import Sequence

from ...api.classes import MAX_RESULTS_BYTES, ClassReport, File, Records
from ...text.errors import UserError
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import settled, user_path
from ..output.class_reports import guard_reports, save_reports
from ..output.console import Console
from ..output.destinations import Destination, partial_names


class ClassFiles:
    """Reads them all first, so that a fault in one costs no work."""

    def __init__(self, args: Namespace, inputs: Sequence[str]) -> None:
        self._args, self._inputs = args, [*inputs, args.roster, args.overrides]
        # The overrides are an input and stay as they are, so what they have seen lies beside them.
        self._seen = args.overrides and f"{args.overrides}.seen.json"
        self.records = Records(
            _read(args.roster),
            _read_if_there(args.results),
            _read(args.overrides),
            _read_if_there(self._seen),
        )
        if args.column and not args.gradebook:
            raise UserError(
                Text(
                    "--column は --gradebook と一緒に使います。", "--column goes with --gradebook."
                )
            )
        if (args.gradebook or "").lower().endswith((".xlsx", ".xls")):
            raise UserError(
                Text(
                    "--gradebook は CSV を書きます。名前を .csv にしてください。",
                    "--gradebook writes CSV. Give a name with .csv.",
                )
            )
        self._gradebook = self.records.gradebook(args.column) if args.gradebook else None

    def guard(self, students: Sequence[tuple[str, str]]) -> None:
        args, earlier = self._args, _read_if_there(self._args.gradebook)
        is_earlier = earlier and self._gradebook and self._gradebook.is_earlier(earlier.content)
        more = [
            Destination(args.results, "results"),
            Destination(self._seen, "overrides-seen"),
            Destination(args.gradebook, None if is_earlier else "gradebook"),
        ]
        guard_reports(args, self._inputs, students, more)

    def save(self, report: ClassReport, console: Console) -> None:
        args = self._args
        with console.surviving():
            if args.results and report.results and (text := report.saved()):
                console.save(args.results, text)
        with console.surviving():
            if report.seen and report.seen.encode() != (
                self.records.seen and self.records.seen.content
            ):
                console.save(self._seen, report.seen)
        save_reports(report, args, console)
        if self._gradebook and report.register:
            name = (
                partial_names([args.gradebook])[args.gradebook]
                if report.unreached
                else args.gradebook
            )
            with console.surviving():
                console.save(str(name), self._gradebook.text(report.register, console.lang))

    def tell(self, report: ClassReport, console: Console) -> None:
        if report.register:
            for note in [
                *report.register.notes(),
                *(self._gradebook.notes(report.register) if self._gradebook else ()),
            ]:
                console.tell(note)


def _read(name: str | None) -> File | None:
    return File(name, read_bytes(settled(name), MAX_RESULTS_BYTES)) if name else None


def _read_if_there(name: str | None) -> File | None:
    return (
        _read(name)
        if name and os.path.isfile(user_path(name)) and user_path(name).stat().st_size
        else None
    )
