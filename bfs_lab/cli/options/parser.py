"""Parse arguments with argparse, in two languages, with examples in every help text and error."""

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from ...api.arguments import refuse_unused
from ...text.errors import UserError
from ...text.language import Text
from ...text.words import normalise_keyword, unquoted

_ARGPARSE_IN_JAPANESE = [
    (r"the following arguments are required: (.*)", r"\1 を指定してください"),
    (r"unrecognized arguments: (.*)", r"使えない引数があります: \1"),
    (r"argument (.*): expected (?:at least )?one argument", r"\1 の後に値が必要です"),
    (r"argument (.*): invalid choice: (.*) \(choose from (.*)\)", r"\1 に \2 は使えません（\3）"),
    (r"argument (.*): not allowed with argument (.*)", r"\1 と \2 は同時に使えません"),
    (r"argument (\S*): (.*)", r"\1: \2"),
]


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, summary: Text, examples: list[str], lang: str) -> None:
        self._lang = lang
        self._examples = Text("例:\n", "examples:\n").say(lang) + "\n".join(
            f"  bfs-lab {example}" for example in examples
        )
        super().__init__(
            prog=f"bfs-lab {command}",
            description=summary.say(lang),
            epilog=self._examples,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
            allow_abbrev=False,  # otherwise a new option could break someone's abbreviation
        )
        self.add(["-h", "--help"], Text("この説明を表示する", "show this help"), action="help")
        self.add_switch("--json", Text("結果を JSON で出力する", "print JSON"))
        self.add("--lang", Text("表示言語", "the language"), choices=["ja", "en"])

    def add(self, names: str | list[str], meaning: Text, **settings: Any) -> None:
        help_text = meaning.say(self._lang)
        if isinstance(settings.get("default"), int | float):
            help_text += Text("（既定: %(default)s）", " (default: %(default)s)").say(self._lang)
        if "choices" in settings:
            settings["type"] = normalise_keyword
        flags = [names] if isinstance(names, str) else names
        self.add_argument(*flags, help=help_text, **settings)

    def add_switch(self, flag: str, meaning: Text) -> None:
        self.add(flag, meaning, action="store_true")

    def add_number(self, flag: str, meaning: Text, *bounds: int, **settings: Any) -> None:
        """Add an option that takes a whole number. `bounds` are the arguments of `count`."""
        self.add(flag, meaning, type=self.count(*bounds), **{"metavar": "N", **settings})

    def add_repeatable(self, flag: str, form: str, meaning: Text, **settings: Any) -> None:
        """Add an option whose values form a list. By default, they lose any quotes around them."""
        settings.setdefault("type", unquoted)
        self.add(flag, meaning, action="append", default=[], metavar=form, **settings)

    def count(self, least: int, most: int = 10**12) -> Callable[[str], int]:
        """Make an argument type that accepts a whole number from `least` to `most`."""

        def read(text: str) -> int:
            digits = normalise_keyword(text).replace(",", "").replace("_", "")
            if re.fullmatch("[0-9]{1,15}", digits) and least <= int(digits) <= most:
                return int(digits)
            wanted = Text(
                "{0} 以上 {1:,} 以下の整数にしてください: {2!r}",
                "{2!r} is not a whole number from {0} to {1:,}",
            )
            raise argparse.ArgumentTypeError(wanted.fill(least, most, text).say(self._lang))

        return read

    def seconds(self, text: str) -> float:
        """Read a positive number of seconds. Use this as an argument's type."""
        digits = normalise_keyword(text)
        if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", digits) and float(digits) > 0:
            return float(digits)
        wanted = Text("正の秒数にしてください: {!r}", "{!r} is not a positive number of seconds")
        raise argparse.ArgumentTypeError(wanted.fill(text).say(self._lang))

    def error(self, message: str) -> NoReturn:
        japanese = message
        for english, translation in _ARGPARSE_IN_JAPANESE:
            if match := re.fullmatch(english, message):
                japanese = match.expand(translation)
                break
        raise UserError(Text(f"{japanese}\n{self._examples}", f"{message}\n{self._examples}"))


def refuse_options(subject: str, **options: object) -> None:
    """Raise an error for the first of these options that is set. Upper-case names are arguments."""
    for name, value in options.items():
        shown = name if name.isupper() else "--" + name.replace("_", "-")
        refuse_unused(subject, **{shown: value not in (None, [], False)})
