"""Build the app's HTML. It includes the fixed content, so that it appears before Python loads."""

from collections.abc import Sequence
from string import Template

from ... import api
from ...text.language import Text
from ...trace.assets import asset, joined_script, script_json
from .work import MAX_CHARACTERS

_STYLES = ["trace/player/base.css", "trace/player/page.css", "web/study/page/app.css"]


def document(payload: str = "", notice: str = "", tasks: Sequence[str] = ()) -> str:
    """Return the page. `payload` holds Pyodide; without it, the page calls the local server."""
    content = {
        "standalone": bool(payload),
        "notice": notice,
        "maxCharacters": MAX_CHARACTERS,
        "containers": [*api.CONTAINERS],
        "questions": [
            {"id": name, "files": files} | {lang: description.data(lang) for lang in Text._fields}
            for name, description, files in api.course(tasks)
        ],
    }
    return Template(asset("web/study/page/app.html")).substitute(
        style="".join(map(asset, _STYLES)),
        content=script_json(content),
        script=joined_script("web/study/page/app.js"),
        payload=payload,
    )
