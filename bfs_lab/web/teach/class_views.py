"""A class's own pages: the drops, the list of students, who is who, and the class at a glance."""

from functools import partial

from flask import Blueprint, request, url_for
from werkzeug import Response

from ...api.grade import LAYOUTS
from ...api.teach.classes import Class
from ...api.teach.drops import Upload, add_regrading, grade_drop, keep_uploads, set_aside
from ...api.teach.folder import NotFoundError
from ...grader.reports.page import class_statistics
from ...text.errors import UserError
from ...text.language import Text
from .pages import follow, go, page, site

views = Blueprint("classes", __name__, url_prefix="/class")
_NO_FILE = Text(
    "ファイルが選ばれていません。提出物か名簿を入れてください。",
    "No file was chosen. Drop in the students' work or the roster.",
)


def _uploads(field: str) -> list[Upload]:
    return [
        Upload(file.filename, file.stream) for file in request.files.getlist(field) if file.filename
    ]


@views.post("/new/<task>")
def new(task: str) -> Response:
    site().tasks.location(task)  # This refuses a task that is not there.
    if not (_uploads("work") or _uploads("roster")):
        raise UserError(_NO_FILE)
    return _take_files(site().classes.create(request.form.get("name") or task, task))


@views.post("/<name>/drop")
def drop(name: str) -> Response:
    if not (_uploads("work") or _uploads("roster")):
        raise UserError(_NO_FILE)
    return _take_files(site().classes.named(name))


def _take_files(group: Class) -> Response:
    number = keep_uploads(group, _uploads("work"))
    try:
        for name, content in _uploads("roster")[:1]:
            group.set_roster(name, content.read())
    except UserError as error:
        return _class_page(group, 400, error=error)
    return go(".show", name=group.name) if number is None else _grade(group, number)


def _grade(group: Class, number: int, layout: str | None = None, regrade: bool = False) -> Response:
    """Start grading. While an earlier drop is being graded, this one waits on the class's page."""
    here = url_for(".show", name=group.name)
    if site().jobs.running(here):
        return go(".show", name=group.name)
    work = partial(grade_drop, group, site().tasks, number, layout=layout, regrade=regrade)
    return follow(site().jobs.start(here, {"drop": str(number)}, work))


@views.post("/<name>/drop/<int:number>")
def resume(name: str, number: int) -> Response:
    group = site().classes.named(name)
    if number >= len(group.options().drops):
        raise NotFoundError(str(number))
    if "aside" in request.form:
        set_aside(group, number)
        return go(".show", name=name)
    return _grade(group, number, request.form.get("layout"), "regrade" in request.form)


@views.post("/<name>/regrade")
def regrade(name: str) -> Response:
    group = site().classes.named(name)
    return _grade(group, add_regrading(group))


def _class_page(group: Class, status: int = 200, **values: object) -> Response:
    options, job = group.options(), site().jobs.running(url_for("classes.show", name=group.name))
    has_changed = site().tasks.has_changed(options.task, options.task_version)
    with group.reading() as desk:
        return page(
            "class.html",
            status,
            group=group,
            desk=desk,
            options=options,
            running=job,
            has_changed=has_changed,
            layouts=LAYOUTS,
            **values,
        )


@views.get("/<name>/")
def show(name: str) -> Response:
    return _class_page(site().classes.named(name))


@views.get("/<name>/glance")
def glance(name: str) -> Response:
    group = site().classes.named(name)
    with group.reading() as desk:
        if not desk:
            return go(".show", name=name)
        return page(
            "glance.html", group=group, desk=desk, statistics=class_statistics(desk.marks.results)
        )
