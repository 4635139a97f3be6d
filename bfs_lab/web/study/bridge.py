"""Answer the page's JSON requests. Both the local server and Pyodide use this module."""

import json
import time
from collections.abc import Callable
from inspect import signature
from typing import Any

from ...api.report import Progress
from ...text.errors import UserError
from ...text.language import Text
from .calls import CALLS, Caller
from .problems import problem_data

_PROGRESS_SECONDS = 0.2
_INTERNAL_ERROR = Text(
    "bfs-lab の内部でエラーが起きました。入力のせいではありません（{}）。",
    "bfs-lab had an internal error. Your input did not cause it ({}).",
)


def reply(request: str, send: Callable[[str], object]) -> str:
    """Return `{"result": …}` or `{"problem": …}`. While working, `send` any `{"progress": …}`."""
    lang, last_sent = "en", time.monotonic()

    def watch(progress: Progress) -> None:
        nonlocal last_sent
        if time.monotonic() - last_sent > _PROGRESS_SECONDS:
            last_sent = time.monotonic()
            send(json.dumps({"progress": progress.text.say(lang)}))

    try:
        call, lang, arguments = _parse_request(request)
        return json.dumps({"result": call(Caller(lang, watch), **arguments)}, allow_nan=False)
    except UserError as error:
        return json.dumps({"problem": problem_data(error, lang)})
    except Exception as error:
        fault = UserError(_INTERNAL_ERROR.fill(repr(error)[:200]))
        return json.dumps({"problem": problem_data(fault, lang)})


def _parse_request(request: str) -> tuple[Callable[..., object], str, dict[str, Any]]:
    try:
        fields = json.loads(request)
        call, arguments = CALLS[fields["call"]], fields["arguments"]
        signature(call).bind(None, **arguments)
        return call, "ja" if fields["lang"] == "ja" else "en", arguments
    except (ValueError, KeyError, TypeError, RecursionError):
        message = Text(
            "このアプリでは扱えない要求です。", "The app does not recognise this request."
        )
        raise UserError(message) from None
