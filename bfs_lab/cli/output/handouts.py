"""Print or save a file that the user will edit, such as starter code or a translation."""

import io
import os
import sys
from argparse import Namespace

from ...text.errors import UserError
from ...text.language import Text
from ...text.paths import user_path
from ..options.parser import Parser
from .console import Console


def add_handout_options(parser: Parser) -> None:
    parser.add("--output", Text("UTF-8 のファイルに書く", "write a UTF-8 file"), metavar="FILE")
    meaning = Text("すでにあるファイルを置き換える", "replace a file that exists")
    parser.add_switch("--force", meaning)


def hand_out(text: str, what: Text, args: Namespace, console: Console) -> None:
    """Print `text`, or save it to --output. `what` names it in an error message."""
    if args.output:
        if not args.force and _holds_other_text(args.output, text):
            message = Text(
                "{} はすでにあり、{}とは内容が違います。置き換えてよければ --force を付けてください。",
                "{} exists, and differs from {}. To replace it, add --force.",
            )
            raise UserError(message.fill(args.output, what))
        console.save(args.output, text)
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # Python will read the redirected file as UTF-8
    console.show(text.removesuffix("\n"))


def _holds_other_text(name: str, text: str) -> bool:
    path = user_path(name)
    try:
        return os.path.isfile(path) and path.read_bytes() not in (b"", text.encode())
    except OSError:
        return True
