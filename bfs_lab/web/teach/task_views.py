"""The first page, and the pages that make, show and edit a task."""

import json
from collections.abc import Mapping
from functools import cache, partial
from urllib.parse import quote

from flask import Blueprint, request, url_for
from werkzeug import Response

from ... import api
from ...api.grade import TASKS
from ...api.report import Watch
from ...api.teach.tasks import joined_cases, shown_and_hidden
from ...text.language import Text
from .pages import download, follow, form, go, page, site

views = Blueprint("tasks", __name__)
_CASES, _SETTINGS = "cases.txt", "task.txt"
_LISTS = "calls", "values", "definitions", "records", "readings", "allowed"


@cache
def _course_titles() -> dict[str, Text]:
    return {one.id: one.description.question.heading.title for one in api.course() if one.files}


@views.get("/")
def home() -> Response:
    return page("home.html", built_in=TASKS, course=_course_titles())


@views.post("/pick")
def pick() -> Response:
    if (name := request.form["task"]) not in TASKS:
        site().tasks.copy_from_course(name)
    return go(".show", name=name)


def _with_answers(typed: dict[str, str]) -> dict[str, str]:
    """Move what the teacher gave for each missing thing into the form's own lists."""
    for name, text in [*typed.items()]:
        action, field, start = [*name.split("|", 2), "", ""][:3]
        if action == "add" and (text := text.strip()):
            is_whole = "".join(text.split()).startswith("".join(start.split()))
            typed[field] = f"{typed.get(field, '')}\n{text if is_whole else start + text}".strip()
    return typed


@views.route("/new", methods=["GET", "POST"])
def new() -> Response:
    if request.method == "GET":
        return page("new_task.html")
    typed, tasks, here = _with_answers(form()), site().tasks, url_for(".new")
    lists = {
        name: [line for line in typed.get(name, "").split("\n") if line.strip()]
        for name in (*_LISTS, "classes")
    }
    classes = {
        name.strip(): kind.strip()
        for name, _, kind in (line.partition("=") for line in lists.pop("classes"))
    }
    base = int(typed["base"]) if typed.get("base") in ("0", "1") else None
    page_of = url_for(".show", name="x").removesuffix("x")

    def create(watch: Watch) -> str:
        key = [typed["key"]] if typed["key"].strip() else []
        is_python = typed["language"] == "python"
        name = tasks.create(
            typed["name"],
            typed["program"],
            watch,
            is_python=is_python,
            fills=key,
            base=base,
            classes=classes,
            **lists,
        )
        return page_of + quote(name)

    return follow(site().jobs.start(here, typed, create))


@views.get("/task/<name>")
def show(name: str) -> Response:
    tasks = site().tasks
    files, review = tasks.files(name), tasks.known_review(name)
    is_editable = name in tasks.names()
    if is_editable and not review and "job" not in request.args:
        return _check(name, {}, {}, {})
    classes = [one for one in site().classes.all() if one.options().task == name]
    cases = shown_and_hidden(files[_CASES]) if is_editable else None
    return page(
        "task.html",
        name=name,
        files=files if is_editable else {},
        review=review,
        cases=cases,
        classes=classes,
    )


@views.post("/task/<name>")
def edit(name: str) -> Response:
    typed = form()
    seen = json.loads(typed["seen"])
    files = {file: typed.get(f"file:{file}", text) for file, text in seen.items()}
    if "shown" in typed and (typed["shown"], typed["hidden"]) != shown_and_hidden(seen[_CASES]):
        files[_CASES] = joined_cases(typed["shown"], typed["hidden"])
    if "reading" in typed:
        files[_SETTINGS] = typed[f"file:{_SETTINGS}"] = (
            f"{files.get(_SETTINGS, '').rstrip()}\nreading = {typed['reading']}\n"
        )
    return _check(name, seen, files, typed)


def _check(
    name: str, seen: Mapping[str, str], files: Mapping[str, str], typed: Mapping[str, str]
) -> Response:
    edit_files = partial(site().tasks.edit, name, seen, files)
    return follow(site().jobs.start(url_for(".show", name=name), typed, edit_files))


@views.get("/task/<name>/starter")
def starter(name: str) -> Response:
    return download(f"{name}.py", api.starter(site().tasks.location(name)).text.say(site().lang))
