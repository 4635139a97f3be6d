"""What every view needs: the teacher's folder, the templates, and the fields of a form."""

import io
from dataclasses import dataclass
from functools import cache

from flask import current_app, redirect, request, send_file, url_for
from jinja2 import ChoiceLoader, Environment, PackageLoader
from werkzeug import Response

from ...api import topic_of
from ...api.teach import without_advice
from ...api.teach.classes import Classes
from ...api.teach.folder import Folder
from ...api.teach.tasks import Tasks
from ...grader.reports.page import templates
from ...text.safe import printable
from .jobs import Job, Jobs

MAX_UPLOAD_BYTES = 500_000_000


@dataclass
class Site:
    folder: Folder
    tasks: Tasks
    classes: Classes
    jobs: Jobs
    lang: str


def site() -> Site:
    found: Site = current_app.extensions["bfs-lab"]
    return found


@cache
def _templates(lang: str) -> Environment:
    """Add our templates to those of the class page, which escape every value."""
    reports = templates(lang)
    assert reports.loader
    return reports.overlay(loader=ChoiceLoader([PackageLoader(__package__), reports.loader]))


def page(template: str, status: int = 200, **values: object) -> Response:
    """Render a page. After a job has failed, it gets that job's error and the form as it was typed."""
    job = site().jobs.by_key.get(request.args.get("job", ""))
    usual = {"error": job and job.error, "typed": job.typed if job and job.error else {}}
    helpers = {
        "url": url_for,
        "request": request,
        "site": site(),
        "topic_of": topic_of,
        "without_advice": without_advice,
    }
    html = (
        _templates(site().lang)
        .get_template(template)
        .render(usual | helpers | values, most_bytes=MAX_UPLOAD_BYTES)
    )
    return Response(html.encode("utf-8", "replace"), status, mimetype="text/html")


def form() -> dict[str, str]:
    return {name: text.replace("\r\n", "\n") for name, text in request.form.items()}


def go(view: str, **arguments: str | None) -> Response:
    return redirect(url_for(view, **arguments), 303)  # type: ignore[arg-type]


def follow(job: Job) -> Response:
    return go("job", key=job.key)


def download(name: str, content: str | bytes) -> Response:
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    return send_file(
        io.BytesIO(data), "application/octet-stream", True, printable(" ".join(name.split()))
    )
