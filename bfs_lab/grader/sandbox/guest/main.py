"""Fence the process in, then answer the parent's requests, a line of the journal for each."""

import marshal
import os
import site
import sys

from .cases import answer_all
from .limits import set_limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPAWNING = {"subprocess.Popen", "os.fork", "os.system", "os.posix_spawn", "os.spawn"}


def main() -> None:
    with open("../job", "rb") as file:
        job = marshal.loads(file.read())
    journal = os.open("../journal", os.O_WRONLY | os.O_APPEND)
    os.write(journal, b'[-1, "at", 0]\n')  # from here on, an early end is the submission's doing
    harness = __import__(job["harness"], fromlist=["ENTRY"])
    del sys.path[0]
    set_limits(job["memory"], job["file_size"], job["cpu_seconds"])
    _guard(job["forbidden"], os.path.abspath("../spawned"))
    job["root"], job["file"] = os.getcwd(), os.path.abspath(job["file"])
    os.chdir(job["folder"])
    site.setquit()
    sys.meta_path.append(_LateSite())
    for name in [name for name in sys.modules if name.partition(".")[0] == "bfs_lab"]:
        del sys.modules[name]  # so that a student's import of them is noticed
    leave, write = os._exit, os.write
    # Written at once, so that whatever ends this process, the parent has every finished case.
    answer_all(job, harness, lambda line: write(journal, line), lambda: leave(0))
    leave(0)  # without waiting for the student's threads


class _LateSite:
    """Sets up installed packages once an import needs them. Python starts faster without (-S)."""

    def find_spec(self, name: str, path: "Any", target: object = None) -> "Any":
        if name.partition(".")[0] in sys.stdlib_module_names:
            return None  # the library tries modules of other systems, such as nt
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        site.main()
        specs = (finder.find_spec(name, path) for finder in sys.meta_path)
        return next(filter(None, specs), None)


def _guard(forbidden: list[str], spawned: str) -> None:
    """Refuse our packages. Unlike an import hook, an audit hook cannot be taken out again."""
    names = {os.path.basename(folder) for folder in forbidden}
    folders = tuple(folder + os.sep for folder in forbidden)

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if event == "import":
            if str(arguments[0]).partition(".")[0] in names:
                raise ImportError(f"bfs-lab's own packages may not be used: {arguments[0]}")
        elif event == "open":
            path = arguments[0]
            if isinstance(path, str | bytes | os.PathLike) and os.path.realpath(
                os.fsdecode(path)
            ).startswith(folders):
                raise ImportError("bfs-lab's own packages may not be used")
        elif event in _SPAWNING:
            os.close(os.open(spawned, os.O_CREAT))

    sys.addaudithook(audit)
