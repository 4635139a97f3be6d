"""The source program that students translate, represented by our literal translation of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...text.language import Text, listing, same
from .code import ParsedCode, ParsedFunction
from .steps import CodeStep, steps_of

_LINE_LABEL = Text("元のプログラムの {} 行目", "the source's line {}")


@dataclass(eq=False)
class Original:
    """A source program, with the rules for comparing a student's translation with it."""

    path: Path  # our literal translation of the source
    entries: tuple[str, ...]  # the functions that run the whole program
    free: tuple[str, ...] = ()  # functions and classes that the source describes only in words
    valued: tuple[str, ...] = ()  # functions that count as used only if their result is used
    watched: tuple[str, ...] = ()  # functions that count as used only if a real run calls them
    set_up: tuple[str, ...] = ()  # functions that top-level code may call in place of an entry
    # For a class, a method that does its work. If it has one, a real run must call some method.
    working_methods: Mapping[str, str] = field(default_factory=dict)
    optional: str = "$^"  # matches a line that may be left out; it also sees the line above
    loose: str = "$^"  # matches a line that may be written in any way
    rebases: bool = False  # whether arrays may start at either 0 or 1
    marks_apart: bool = False  # whether each function can earn marks without the others
    guides: list["Original"] = field(default_factory=list)  # model versions of the free parts
    line_label: Text = _LINE_LABEL  # how feedback refers to the source's numbered lines

    @property
    def texts(self) -> list[str]:
        """The text of our translation and of each guide."""
        return [original.path.read_text("utf-8") for original in (self, *self.guides)]

    @cached_property
    def code(self) -> ParsedCode:
        return ParsedCode({self.path.name: self.path.read_text("utf-8")})

    def read(self, files: Mapping[str, str]) -> ParsedCode:
        """Parse a submission so that it can be aligned with this source."""
        return ParsedCode(files)

    @cached_property
    def steps(self) -> dict[ParsedFunction, list[CodeStep]]:
        return {
            function: steps_of(function, self.code, set(), self.rebases, lambda name: None)
            for function in self.code.functions[1:]
            if function.name not in self.free
        }

    @cached_property
    def lines(self) -> list[str]:
        return self.code.sources[self.code.main].lines

    def parse_now(self) -> None:
        """Fill the cached properties. Two threads that did so at once would get different trees."""
        for original in (self, *self.guides):
            _ = original.steps, original.lines

    def is_optional(self, step: CodeStep) -> bool:
        with_line_above = "\n".join(self.lines[step.line - 2 : step.line])
        return re.search(self.optional, with_line_above) is not None

    def is_loose(self, step: CodeStep) -> bool:
        return re.search(self.loose, self.lines[step.line - 1]) is not None

    def places_of(self, steps: Sequence[CodeStep]) -> Text:
        """Say where these steps are in the source. Students do not have our translation."""
        numbered = [step for step in steps if self.listed(step.line)[0] != str(step.line)]
        names = dict.fromkeys(same(step.function.name) for step in steps if step not in numbered)
        lines = [self.line_label.fill(self.numbers_of(numbered))] if numbered else []
        return listing([*lines, *names])

    def numbers_of(self, steps: Sequence[CodeStep]) -> Text:
        numbers = {self.listed(step.line)[0] for step in steps}
        return listing(map(same, sorted(numbers, key=int)))

    def listed(self, line: int) -> tuple[str, str]:
        """Return a line's number and code. A comment such as `# 12` gives the source's number."""
        code, _, comment = self.lines[line - 1].partition("  #")
        source_number = re.match(r" ([0-9]+)\b", comment)
        return source_number[1] if source_number else str(line), code.rstrip()
