"""Run one submission on some requests, in a fresh interpreter."""

import threading
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from typing import Any

from .conversation import Conversation, Request
from .guest.kept_state import REPLY_SHAPES
from .guest.script import WHOLE_PROGRAM
from .limits import MEGABYTE, STOPS, Limits, Meter, Reply
from .trusted import ChildInterpreter
from .workers import Spare, conversation_in_a_worker

_OUR_PACKAGES = ("bfs_lab", "exam_ap_r7", "hexagram_port", "knight_checkio")
_START_SECONDS = 0.005  # counted for each program that is started, so that every trial has a cost

_AskAll = Callable[[Sequence[Request]], list[Reply]]


def run_requests(
    files: Mapping[str, str],
    harness: str,
    requests: Sequence[list[Any]],
    limits: Limits,
    cancel: threading.Event,
    meter: Meter | None = None,
    data: Mapping[str, bytes] | None = None,
    go_on: Callable[[int, Reply], bool] | None = None,
    spare: Spare | None = None,
    at_least: int = 1,
    **settings: object,
) -> list[Reply]:
    """Return the reply to loading, then one for each request until the interpreter stopped.

    The first of `files` is the submission. `go_on` gets each request's index and its reply, and
    says whether to send the next request. The first `at_least` are sent without waiting for it.
    `settings` go into the guest's job.
    """
    data, main, meter = data or {}, next(iter(files)), meter or Meter()
    folder = main.rpartition("/")[0]
    sources = {name: text.encode("utf-8", "replace") for name, text in files.items()}
    job: dict[str, Any] = {
        **settings,
        "file": main,
        # A student runs the program from where its data files are found.
        "folder": folder if folder and all(name.startswith(folder + "/") for name in data) else ".",
        "harness": harness,
        "inspects_variables": any(request[0] in REPLY_SHAPES for request in requests),
        "forbidden": _OUR_PACKAGES,
        "output": limits.output_mb * MEGABYTE,
        "files": {name: b64encode(held).decode() for name, held in {**data, **sources}.items()},
    }
    is_script = WHOLE_PROGRAM in job.get("entry", ())
    meter.seconds += _START_SECONDS

    def conversation() -> AbstractContextManager[_AskAll]:
        if limits.trusted:
            return _trusted_conversation(job, limits, meter, cancel)
        return conversation_in_a_worker(job, limits, meter, cancel, None if is_script else spare)

    with (
        nullcontext(partial(_ask_afresh, conversation)) if is_script else conversation() as ask_all
    ):
        loading, *replies = ask_all([None, *(requests[:at_least] if go_on else requests)])
        for index, reply in enumerate(replies):  # The list grows meanwhile.
            if go_on and not go_on(index, reply):
                break
            if index + 1 == len(replies) < len(requests) and reply.kind not in STOPS:
                replies += ask_all([requests[index + 1]])
        return [loading, *replies]


def _ask_afresh(
    conversation: Callable[[], AbstractContextManager[_AskAll]], requests: Sequence[Request]
) -> list[Reply]:
    """Give each request its own interpreter and files, as each run of a script has at home."""
    replies: list[Reply] = []
    wants_loading = requests[0] is None
    runs: Sequence[Request] = [request for request in requests if request] or [None]
    for request in runs:
        with conversation() as ask_all:
            loading, *own = ask_all([None, request] if request else [None])
        replies += [loading, *own] if wants_loading and not replies else own or [loading]
        if not own or own[0].kind in STOPS:
            break
    return replies


@contextmanager
def _trusted_conversation(
    job: Mapping[str, Any], limits: Limits, meter: Meter, cancel: threading.Event
) -> Iterator[_AskAll]:
    with closing(ChildInterpreter(cancel)) as interpreter:
        yield Conversation(interpreter, job, limits, meter).ask_all
