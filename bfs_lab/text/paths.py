"""A path as the user typed it, and the folder where we may keep things."""

import os
import sys
from pathlib import Path


def user_path(name: str | Path) -> Path:
    """With ~ as the home folder. Word's ~$memo.docx is a file's name, not a user's."""
    if os.fspath(name).startswith("~$") or os.path.lexists(name):
        return Path(name)
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)


def settled(name: str | Path) -> str | Path:
    """The name without a leading ~, which pathlib would take for a user's."""
    return user_path(name).absolute() if os.fspath(name).startswith("~") else name


def cache_folder() -> Path:
    if chosen := os.environ.get("BFS_LAB_CACHE"):
        return user_path(chosen)
    variable, usual = {
        "win32": ("LOCALAPPDATA", "~/AppData/Local"),
        "darwin": ("", "~/Library/Caches"),
    }.get(sys.platform, ("XDG_CACHE_HOME", "~/.cache"))
    # Unlike Path's, this expanduser does not raise for a user who has no home.
    return Path(os.environ.get(variable) or os.path.expanduser(usual), "bfs-lab")  # noqa: PTH111
