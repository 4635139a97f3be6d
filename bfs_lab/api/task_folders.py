"""Reach grader/task_folders/loading.py without loading the grader when `api` is imported."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .report import Warn

if TYPE_CHECKING:
    from ..grader.task_folders.loading import Checked, Folder
else:
    Checked = Folder = Any

__all__ = ["Checked", "Folder", "check_folder", "folder_name", "own_folder", "read_folder"]


def folder_name(folder: str) -> str:
    from ..grader.task_folders import loading

    return loading.folder_name(folder)


def own_folder(name: str, built_in: list[str], warn: Warn) -> Folder:
    from ..grader.task_folders import loading

    return loading.own_folder(name, built_in, warn)


def read_folder(folder: str, warn: Warn) -> Folder:
    return own_folder(folder, [], warn)


def check_folder(folder: Folder, task: Any, limits: Any) -> Checked:
    from ..grader.task_folders import loading

    return loading.check_folder(folder, task, limits)
