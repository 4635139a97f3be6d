"""Read a starter: the unfinished program that a teacher hands out to students."""

import re
from pathlib import Path

from ...text.language import Text


def read_starter(path: Path, task_name: str) -> Text:
    """Read it in both languages. A line that begins with @ja, @en or @TASK is for that one only."""
    template = path.read_text("utf-8")

    def in_language(lang: str) -> str:
        tags = (lang, task_name)
        return re.sub(
            r"(?m)^@(\S+) ?(.*\n)", lambda line: line[2] if line[1] in tags else "", template
        )

    return Text(in_language("ja"), in_language("en"))
