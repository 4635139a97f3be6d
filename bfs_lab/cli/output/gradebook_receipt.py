"""Remember what we wrote into a gradebook, so that a teacher's edits to it are never replaced.

A platform would take any extra cell for data, so the receipt is a hidden file beside the gradebook.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from ...text.errors import UserError
from ...text.files import read_bytes, write_whole
from ...text.language import Text
from ...text.paths import user_path
from ...text.sheets import MAX_SHEET_BYTES
from .destinations import refusal

_EDITED = Text(
    "bfs-lab が書いた後に編集されています",
    "it has been edited since bfs-lab wrote it",
)
_OTHER_TASK = Text("別の課題の得点が入っています", "it holds the marks of another task")
_MAY_BE_EDITED = Text(
    "今回とは違う内容が入っていて、手で書き込まれたものかもしれません",
    "it exists, and its cells differ from this run's, so they may have been typed by hand",
)


def refuse_if_edited(name: str) -> None:
    """Raise UserError if the gradebook is no longer what its receipt says that we wrote."""
    earlier, receipt = _content(name), _read_receipt(name)
    if earlier and receipt and _digest(earlier) not in receipt:
        raise refusal(name, _EDITED)


def prepare_to_replace(name: str, text: str, task: str) -> None:
    """Raise UserError if writing `text` would lose something. Otherwise write its receipt."""
    path = user_path(name)
    if os.path.exists(path) and not os.path.isfile(path):
        return  # A device keeps nothing.
    refuse_if_edited(name)
    receipt, content = {}, text.encode("utf-8", "replace")
    if earlier := _content(name):
        earlier_task = _read_receipt(name).get(_digest(earlier))
        if earlier_task != task and earlier != content:
            raise refusal(name, _OTHER_TASK if earlier_task else _MAY_BE_EDITED)
        receipt[_digest(earlier)] = task  # The old file stays if the new one cannot be written.
    receipt[_digest(content)] = task
    write_whole(_receipt_path(name), json.dumps({"kind": "bfs-lab gradebook", "tasks": receipt}))


def _content(name: str) -> bytes:
    path = user_path(name)
    return read_bytes(path, MAX_SHEET_BYTES) if os.path.isfile(path) else b""


def _read_receipt(name: str) -> dict[str, str]:
    """Map the digest of each version that we wrote to its task. A damaged receipt is empty."""
    with suppress(UserError, ValueError, LookupError, TypeError):
        return dict(json.loads(read_bytes(_receipt_path(name)))["tasks"])
    return {}


def _receipt_path(name: str) -> Path:
    path = Path(os.path.realpath(user_path(name)))
    return path.with_name(f".{path.name}.bfs-lab.json")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
