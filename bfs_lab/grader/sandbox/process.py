"""Run one submission on some requests, in a fresh interpreter."""

import threading
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

from .conversation import Conversation, Request
from .guest.kept_state import REPLY_SHAPES
from .limits import MEGABYTE, STOPS, Limits, Meter, Reply
from .trusted import ChildInterpreter
from .workers import Spare, conversation_in_a_worker

_OUR_PACKAGES = ("bfs_lab", "exam_ap_r7", "hexagram_port", "knight_checkio")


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
    job = {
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
    with (
        _trusted_conversation(job, limits, meter, cancel)
        if limits.trusted
        else conversation_in_a_worker(job, limits, meter, cancel, spare)
    ) as ask_all:
        loading, *replies = ask_all([None, *(requests[:at_least] if go_on else requests)])
        for index, reply in enumerate(replies):  # The list grows meanwhile.
            if go_on and not go_on(index, reply):
                break
            if index + 1 == len(replies) < len(requests) and reply.kind not in STOPS:
                replies += ask_all([requests[index + 1]])
        return [loading, *replies]


@contextmanager
def _trusted_conversation(
    job: Mapping[str, Any], limits: Limits, meter: Meter, cancel: threading.Event
) -> Iterator[Callable[[Sequence[Request]], list[Reply]]]:
    with closing(ChildInterpreter(cancel)) as interpreter:
        yield Conversation(interpreter, job, limits, meter).ask_all
