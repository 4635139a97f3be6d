"""Look inside a download's files, to learn which hold an answer and which use each other."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from ...text.errors import UserError
from ...text.language import Text
from .archives import is_zip
from .code import CodeFile, is_named_as_code, read_code
from .entries import Entry, PassedOver, by_top, is_loose
from .names import DOCUMENTS, module_name, original, suffix
from .syntax import defines


class Survey:
    """Reads each file at most once, when it is needed, and collects notes for the teacher."""

    def __init__(
        self, recognise: str, layout: str | None, is_on_roster: Callable[[str], bool]
    ) -> None:
        self.is_on_roster = is_on_roster  # whether a file's or folder's name is a known student's
        self.recognise = recognise
        self.layout = layout  # the teacher's choice
        self.layouts: Counter[str] = Counter()  # how many students each layout found
        self.passed_over: PassedOver = []
        self.notes: list[Text] = []
        self._codes: dict[Callable[[], bytes] | None, CodeFile | None] = {}

    def pass_over(self, entries: Iterable[Entry], why: Text) -> None:
        self.passed_over += [(entry.shown, why) for entry in entries if entry.read]

    def code(self, entry: Entry) -> CodeFile | None:
        if entry.read not in self._codes:
            self._codes[entry.read] = None
            with suppress(UserError):  # the error is reported later, in the student's result
                self._codes[entry.read] = read_code(entry, self.recognise)
        return self._codes[entry.read]

    def has_code(self, entries: Iterable[Entry]) -> bool:
        return any(is_named_as_code(entry) or self.code(entry) for entry in entries)

    def has_code_or_zip(self, entries: list[Entry]) -> bool:
        return self.has_code(entries) or any(map(is_zip, entries))

    def has_answer(self, entries: Iterable[Entry]) -> bool:
        return any(
            code.is_answer or any(defines(text, self.recognise) for text in code.written.values())
            for code in self.codes(entries)
        )

    def codes(self, entries: Iterable[Entry]) -> list[CodeFile]:
        return [code for entry in entries if (code := self.code(entry))]

    def users(self, tops: Mapping[str, list[Entry]]) -> dict[str, list[str]]:
        """Map each top-level file or folder to the others that import or open it."""
        wanted: dict[str, list[str]] = {}
        for top, entries in tops.items():
            for name in self.needs(entries):
                wanted.setdefault(name, []).append(top)
        found = {}
        for top, entries in tops.items():
            name = self.needed_as(entries)
            users = [user for user in wanted.get(name, []) if user != top]
            if name in sys.stdlib_module_names and not (
                len(users) == 1 and self.replaces_standard_module(entries, tops[users[0]])
            ):
                continue
            if users:
                found[top] = users
        return found

    def needs(self, entries: list[Entry]) -> set[str]:
        """Name the modules and files that these entries use but do not contain."""
        names: set[str] = set()
        for code in self.codes(entries):
            names |= code.imports - {module_name(file) for file in code.written}
            names |= {part for path in code.paths for part in path.split("/")}
        own = {name for file in entries for name in (*file.parts, module_name(file.parts[-1]))}
        return names - own

    def needed_as(self, entries: list[Entry]) -> str:
        """Return the name by which a program would import or open this file or folder."""
        top = entries[0].parts[0]
        if not is_loose(entries[0]):
            return top
        if suffix(top) == "py":
            return module_name(top)
        return "" if suffix(top) in DOCUMENTS or self.has_code(entries) else original(top)[0]

    def replaces_standard_module(self, module: list[Entry], user: list[Entry]) -> bool:
        """Decide whether `user` imports this file, such as queue.py, or the standard module."""
        text = "\n".join(code.text for code in self.codes(module))
        defined = set(re.findall(r"^(?:def +|class +|(?=\w+ *=))(\w+)", text, re.MULTILINE))
        words = {word for code in self.codes(user) for word in re.findall(r"\w+", code.text)}
        return not self.has_answer(module) and not defined.isdisjoint(words)

    def independent(self, entries: list[Entry]) -> list[list[Entry]]:
        """Return the top-level files and folders that no other one imports or opens."""
        tops = by_top(entries)
        used = self.users(tops) if len(tops) > 1 else {}
        return [group for top, group in tops.items() if top not in used]
