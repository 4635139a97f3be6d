"""The page on which one student is marked, and the actions that save a decision."""

import json
from collections.abc import Callable, Iterator, Mapping

from flask import Blueprint, request
from werkzeug import Response

from ...api.teach import Desk, Edit, StaleEditError, Student
from ...api.teach.folder import NotFoundError
from ...grader.reports.glance import mistake_of
from ...text.errors import UserError
from .pages import download, form, go, page, site

views = Blueprint("marking", __name__, url_prefix="/class/<name>")


def _student(desk: Desk | None, key: str) -> tuple[Desk, Student]:
    if not (desk and (student := desk.student(key))):
        raise NotFoundError(key)
    return desk, student


@views.get("/student/<key>")
def student(name: str, key: str) -> Response:
    return _student_page(name, key)


def _student_page(name: str, key: str, status: int = 200, **values: object) -> Response:
    group = site().classes.named(name)
    with group.reading() as opened:
        desk, shown = _student(opened, key)
        students = desk.students
        mistake = mistake_of(shown.result, shown.attempt.answers)
        same_marks = (
            one
            for one in students
            if mistake and one.result.credit == shown.result.credit and one is not shown
        )
        alike = [
            one for one in same_marks if mistake_of(one.result, one.attempt.answers) == mistake
        ]
        place = next(n for n, one in enumerate(students) if one is shown)
        return page(
            "marking.html",
            status,
            group=group,
            desk=desk,
            student=shown,
            students=students,
            place=place,
            alike=alike,
            **values,
        )


def _edits(key: str, typed: Mapping[str, str], members: list[str]) -> Iterator[Edit]:
    """Read the form. Its field `seen` has each student's values as the page showed them."""
    seen = json.loads(typed["seen"])
    own, score = seen[key], typed.get("keep", typed["score"]).strip()
    for member in [key, *members]:
        work = seen[member]["work"]
        for subject, value in ("score", score), ("comment", typed["comment"].strip()):
            if value or member == key:  # An empty field removes nothing from the others.
                yield Edit(member, subject, seen[member][subject], value, work)  # type: ignore[arg-type]
        if typed.get("then", "next") == "next" or member != key:
            yield Edit(member, "reviewed", "", "", work)
    if place := typed.get("place"):
        file, _, line = place.rpartition(":")
        yield Edit(
            key,
            "lines",
            own["lines"].get(place, ""),
            typed["line"].strip(),
            own["work"],
            (file, int(line)),
        )
    if "attempt" in typed:
        yield Edit(key, "attempt", own["attempt"], typed["attempt"])


@views.post("/student/<key>")
def save(name: str, key: str) -> Response:
    typed = form()
    if "attempt" in typed:
        typed["then"] = key
    edits = [*_edits(key, typed, request.form.getlist("member"))]
    try:
        site().classes.named(name).decide(lambda desk: _student(desk, key)[0].edit(edits))
    except UserError as error:
        status = 409 if isinstance(error, StaleEditError) else 400
        return _student_page(name, key, status, error=error, typed=typed)
    then = typed["next"] if typed.get("then", "next") == "next" else typed["then"]
    return go(".student", name=name, key=then) if then else go("classes.show", name=name)


def _act(name: str, action: Callable[[Desk], object]) -> Response:
    """Save, and go to the student whom the form names, or else to the class."""
    group, key = site().classes.named(name), request.form.get("student", "")
    group.decide(action)
    with group.reading() as desk:
        return (
            go(".student", name=name, key=key)
            if desk and desk.student(key)
            else go("classes.show", name=name)
        )


@views.post("/who")
def who(name: str) -> Response:
    typed = form()
    answer = typed.get("answer") or typed.get("other", "")
    return _act(
        name,
        lambda desk: _student(desk, typed["attempt"])[0].edit(
            [Edit(typed["attempt"], "student", typed["seen"], answer)]
        ),
    )


@views.post("/absent")
def absent(name: str) -> Response:
    return _act(
        name, lambda desk: desk.mark_absent(request.form["person"], request.form["score"].strip())
    )


@views.post("/undo")
def undo(name: str) -> Response:
    return _act(name, lambda desk: desk.undo(request.form["action"]))


@views.get("/student/<key>/file/<int:number>")
def file(name: str, key: str, number: int) -> Response:
    with site().classes.named(name).reading() as opened:
        desk, shown = _student(opened, key)
        for saved in shown.attempt.files[number : number + 1]:
            return download(saved.parts[-1], desk.saved.file(saved.content))
    raise NotFoundError(str(number))
