"""Our own questions. Each is a task folder, which a command takes by its name."""

import os
from pathlib import Path

from ...text.language import Text
from ...text.paths import user_path
from ...text.words import normalise_keyword

TOPICS = {  # in the order of the course
    "arrays": Text("配列", "Arrays"),
    "strings": Text("文字列", "Strings"),
    "bits": Text("ビット演算", "Bits"),
    "searching": Text("探索", "Searching"),
    "sorting": Text("整列", "Sorting"),
    "stacks-queues": Text("スタックとキュー", "Stacks and queues"),
    "lists": Text("連結リスト", "Linked lists"),
    "recursion": Text("再帰", "Recursion"),
    "trees": Text("木", "Trees"),
    "heaps": Text("ヒープ", "Heaps"),
    "hashing": Text("ハッシュ法", "Hashing"),
    "graphs": Text("グラフ", "Graphs"),
    "dynamic-programming": Text("動的計画法", "Dynamic programming"),
}


def course_folders() -> dict[str, str]:
    """Return the path of each question by its name."""
    programs = sorted(Path(__file__).parent.glob("*/program.txt"))
    return {program.parent.name: str(program.parent) for program in programs}


def folder_for(name: str) -> str:
    """Return the folder that a task's name stands for. The user's own folder comes first."""
    if os.path.isdir(user_path(name)):
        return name
    return course_folders().get(normalise_keyword(name), name)
