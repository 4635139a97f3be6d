"""Set an interpreter up for a submission, in the sandbox or in a trusted child process."""

import binascii
import importlib
import json
import os
import sys
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from .cases import Session
from .files import MemoryFiles
from .system import imitate_a_desktop

_ROOT = "/submission"


def start_in_sandbox(job: dict[str, Any], tell: Callable[[str], object]) -> Callable[[str], str]:
    files = {
        f"{_ROOT}/{name}": binascii.a2b_base64(data) for name, data in job.pop("files").items()
    }
    MemoryFiles(files, _ROOT).install()
    imitate_a_desktop(tell)
    return _start(job, tell)


def serve() -> None:
    """Answer each line of stdin on stdout. The first line is the job."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    for standard_stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard_stream)
    answer = _start(json.loads(requests.readline()), lambda message: print(message, file=replies))
    del sys.path[0]
    replies.write("reply \n")
    for request in requests:
        replies.write(f"reply {answer(request)}\n")


def _start(job: dict[str, Any], tell: Callable[[str], object]) -> Callable[[str], str]:
    harness = importlib.import_module(job["harness"])
    job["root"], job["file"] = os.getcwd(), os.path.abspath(job["file"])
    os.chdir(job["folder"])
    session = Session(job, harness, tell)
    # Ours are the newest modules. Merely looking at all the others would copy their memory.
    newer = takewhile(lambda name: name != "bfs_lab", reversed(sys.modules))
    for name in ["bfs_lab", *(name for name in newer if name.startswith("bfs_lab."))]:
        del sys.modules[name]
    sys.meta_path.insert(0, _RefuseOurPackages(job["forbidden"]))
    return session.answer


class _RefuseOurPackages:
    """Give the real reason, so that importing our solution does not look like a missing package."""

    def __init__(self, names: list[str]) -> None:
        self._names = names

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self._names:
            raise ImportError(f"bfs-lab's own packages may not be used: {name}")
