"""The teacher's folder. Every path that the page uses is made here, and lies inside it."""

import re
import unicodedata
from pathlib import Path

from ...text.errors import UserError
from ...text.files import reason_for
from ...text.language import Text
from ...text.paths import user_path

_NOT_A_NAME = re.compile(
    r'(?i)[\\/:*?"<>|\x00-\x1f]|^\.|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)'
)
_BAD_NAME = Text(
    '{!r} は名前に使えません。60 文字以内で、\\ / : * ? " < > | を含まず、. で始まらない名前にしてください。',
    '{!r} cannot be a name. Use up to 60 characters, with none of \\ / : * ? " < > | and no dot at the start.',
)
_OUTSIDE = Text(
    "{} はこのフォルダーの外を指しているため、使いません。",
    "{} leads outside this folder, so it is not used.",
)


class NotFoundError(UserError):
    def __init__(self, name: str) -> None:
        super().__init__(Text("{} は見つかりません。", "There is no {}.").fill(name))


class Folder:
    def __init__(self, name: str) -> None:
        self.root = user_path(name).resolve()
        self.make(self.root)

    def path(self, *parts: str) -> Path:
        path = self.root.joinpath(*parts)
        if "\0" in str(path) or not self.holds(path):
            raise UserError(_OUTSIDE.fill("/".join(parts)))
        return path

    def holds(self, path: Path) -> bool:
        return self.root in path.resolve().parents

    def entries(self, pattern: str) -> list[Path]:
        return sorted(filter(self.holds, self.root.glob(pattern)))

    @staticmethod
    def make(path: Path) -> None:
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            message = Text("{} を作れません: {}", "Cannot make {}: {}")
            raise UserError(message.fill(path, reason_for(error))) from None


def checked_name(typed: str) -> str:
    """Return a name for a new task or class that every system allows."""
    name = unicodedata.normalize("NFC", typed).strip()
    if not 0 < len(name) <= 60 or _NOT_A_NAME.search(name):
        raise UserError(_BAD_NAME.fill(typed))
    return name
