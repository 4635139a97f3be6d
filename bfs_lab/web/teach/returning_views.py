"""Preview and download the gradebook and the feedback."""

import csv
import io

from flask import Blueprint, request
from werkzeug import Response

from ...api.teach.folder import NotFoundError
from ...grader.reports.feedback_zips import feedback_zip, plain_feedback_zip
from ...grader.reports.marks_csv import csv_report
from ...text.errors import UserError
from .pages import download, go, page, site

views = Blueprint("returning", __name__, url_prefix="/class/<name>/return")


@views.get("")
def show(name: str) -> Response:
    group, rows, notes, error = site().classes.named(name), [], [], None
    with group.reading() as desk:
        if not desk:
            return go("classes.show", name=name)
        marks, options = desk.marks, group.options()
        try:
            if marks.register and (book := group.gradebook()):
                text = book.text(marks.register, site().lang).removeprefix("\ufeff")
                rows, notes = [*csv.reader(io.StringIO(text))], [*book.notes(marks.register, False)]
        except UserError as found:
            error = found
        for_moodle, left_out = feedback_zip(marks.results, marks.register, site().lang)
        return page(
            "returning.html",
            group=group,
            desk=desk,
            rows=rows,
            notes=notes,
            problem=error,
            for_moodle=bool(for_moodle),
            left_out=left_out,
            options=options,
            has_changed=site().tasks.has_changed(options.task, options.task_version),
        )


@views.post("")
def choose_column(name: str) -> Response:
    with site().classes.named(name).changing_options() as options:
        options.column = request.form["column"].strip()
    return go(".show", name=name)


@views.get("/<kind>")
def file(name: str, kind: str) -> Response:
    group, lang = site().classes.named(name), site().lang
    content: str | bytes | None = None
    with group.reading() as desk:
        if marks := desk and desk.marks:
            if kind == "gradebook.csv" and marks.register and (book := group.gradebook()):
                content = book.text(marks.register, lang)
            elif kind == "marks.csv":
                content = csv_report(marks, lang)
            elif kind == "moodle-feedback.zip":
                content = feedback_zip(marks.results, marks.register, lang)[0]
            elif kind == "feedback.zip":
                content = plain_feedback_zip(marks.results, lang)
    if content is None:
        raise NotFoundError(kind)
    return download(f"{name}-{kind}", content)
