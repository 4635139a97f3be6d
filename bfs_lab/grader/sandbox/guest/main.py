"""Set an interpreter up for a submission, in the sandbox or in a trusted child process."""

import binascii
import importlib
import json
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from .cases import Session
from .files import MemoryFiles
from .streams import connect_descriptors
from .system import imitate_a_desktop

_ROOT = "/submission"


class Sandbox:
    """It is made while the sandbox is built, so that each interpreter has little left to do."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self._tell, self._files = tell, MemoryFiles(_ROOT)
        self._files.install()
        connect_descriptors()
        imitate_a_desktop(tell)

    def start(self, job: dict[str, Any], harness: ModuleType) -> Callable[[str], str]:
        files = job.pop("files").items()
        self._files.hold({f"{_ROOT}/{name}": binascii.a2b_base64(data) for name, data in files})
        os.chdir(_ROOT)  # An earlier trial in this interpreter may have left it.
        return _start(job, harness, self._tell)


def serve() -> None:
    """Answer each line of stdin on stdout. The first line is the job."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    for standard_stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard_stream)
    job = json.loads(requests.readline())
    harness = importlib.import_module(job["harness"])
    for name in [name for name in sys.modules if name.partition(".")[0] == "bfs_lab"]:
        del sys.modules[name]
    del sys.path[0]
    connect_descriptors()
    answer = _start(job, harness, lambda message: print(message, file=replies))
    replies.write("reply \n")
    for request in requests:
        replies.write(f"reply {answer(request)}\n")


def _start(
    job: dict[str, Any], harness: ModuleType, tell: Callable[[str], object]
) -> Callable[[str], str]:
    job["root"], job["file"] = os.getcwd(), os.path.abspath(job["file"])
    os.chdir(job["folder"])
    session = Session(job, harness, tell)
    sys.meta_path.insert(0, _RefuseOurPackages(job["forbidden"]))
    return session.answer


class _RefuseOurPackages:
    """Give the real reason, so that importing our solution does not look like a missing package."""

    def __init__(self, names: list[str]) -> None:
        self._names = names

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self._names:
            raise ImportError(f"bfs-lab's own packages may not be used: {name}")
