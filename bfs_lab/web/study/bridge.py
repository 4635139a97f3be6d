"""The page's one way in: a request as JSON, and its reply as JSON. Pyodide and `serve` share it."""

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
_OUR_FAULT = Text(
    "bfs-lab の内部でエラーが起きました。入力のせいではありません（{}）。",
    "bfs-lab itself failed, through no fault of your input ({}).",
)


def reply(request: str, tell: Callable[[str], object]) -> str:
    """`{"result": …}` or `{"problem": …}`. Meanwhile, `tell` is given `{"progress": …}`."""
    lang, told = "en", time.monotonic()

    def watch(progress: Progress) -> None:
        nonlocal told
        if time.monotonic() - told > _PROGRESS_SECONDS:
            told = time.monotonic()
            tell(json.dumps({"progress": progress.text.say(lang)}))

    try:
        call, lang, arguments = _read(request)
        return json.dumps({"result": call(Caller(lang, watch), **arguments)}, allow_nan=False)
    except UserError as error:
        return json.dumps({"problem": problem_data(error, lang)})
    except Exception as error:
        fault = UserError(_OUR_FAULT.fill(repr(error)[:200]))
        return json.dumps({"problem": problem_data(fault, lang)})


def _read(request: str) -> tuple[Callable[..., object], str, dict[str, Any]]:
    try:
        fields = json.loads(request)
        call, arguments = CALLS[fields["call"]], fields["arguments"]
        signature(call).bind(None, **arguments)
        return call, "ja" if fields["lang"] == "ja" else "en", arguments
    except (ValueError, KeyError, TypeError, RecursionError):
        message = Text("このページの呼出しではありません。", "That is none of the page's calls.")
        raise UserError(message) from None
