"""Build the app's HTML. It includes the fixed content, so that it appears before Python loads."""

from string import Template

from ... import api
from ...text.language import Text
from ...trace.assets import asset, joined_script, script_json
from .calls import MAX_CHARACTERS

_STYLES = ["trace/player/base.css", "trace/player/page.css", "web/study/page/app.css"]


def document(payload: str = "", notice: str = "") -> str:
    """Return the page. `payload` holds Pyodide; without it, the page calls the local server."""
    content = {
        "standalone": bool(payload),
        "notice": notice,
        "maxCharacters": MAX_CHARACTERS,
        "containers": [*api.CONTAINERS],
        **{lang: _paper(lang) for lang in Text._fields},
    }
    return Template(asset("web/study/page/app.html")).substitute(
        style="".join(map(asset, _STYLES)),
        content=script_json(content),
        script=joined_script("web/study/page/app.js"),
        payload=payload,
    )


def _paper(lang: str) -> dict[str, object]:
    items = [_item(label, lang) for label in api.quiz().records]
    return api.explain().data(lang) | {"items": items}


def _item(label: str, lang: str) -> dict[str, object]:
    quiz = api.quiz(items=[label])
    question, answer = quiz.question, quiz.give_up().note
    assert question and answer
    hints: list[Text] = []
    while (hint := (quiz := quiz.hint()).note) and hint not in hints:
        hints.append(hint)
    return {
        "label": label,
        "text": question.text.say(lang),
        "board": question.board,
        "hints": [hint.say(lang) for hint in hints],
        "answer": answer.say(lang),
    }
