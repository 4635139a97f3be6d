"""A path as the user typed it."""

import os
from pathlib import Path


def user_path(name: str | Path) -> Path:
    """With ~ as the home folder. Word's ~$memo.docx is a file's name, not a user's."""
    if os.fspath(name).startswith("~$") or os.path.lexists(name):
        return Path(name)
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)


def settled(name: str | Path) -> str | Path:
    """The name without a leading ~, which pathlib would take for a user's."""
    return user_path(name).absolute() if os.fspath(name).startswith("~") else name
