"""Interpret paths that the user typed, and locate the cache folder."""

import os
import sys
from pathlib import Path


def user_path(name: str | Path) -> Path:
    """Expand ~ to the home folder, except in a file's own name, such as Word's ~$memo.docx."""
    if os.fspath(name).startswith("~$") or os.path.lexists(name):
        return Path(name)
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)


def without_tilde(name: str | Path) -> str | Path:
    """Make a name that starts with ~ absolute, so that pathlib does not expand it again."""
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
