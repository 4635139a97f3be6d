"""A source program, as our literal translation holds it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType

from ...text.language import Text, listing, same
from .code import Code, Function
from .steps import Step, steps_of


@dataclass(eq=False)
class Original:
    module: ModuleType | Path
    entries: tuple[str, ...]  # the functions that run the whole program
    free: tuple[str, ...] = ()  # the functions and classes that the source leaves to the translator
    valued: tuple[str, ...] = ()  # those that are called for their result
    optional: str = "$^"  # matches a line that may be left out, with the line above it
    loose: str = "$^"  # matches a line for which any counterpart is as good as ours
    rebases: bool = False  # whether arrays may start at 0 or at 1
    marks_apart: bool = False  # whether a function earns its marks without the others
    guides: list["Original"] = field(default_factory=list)  # ways to write the free parts

    @cached_property
    def code(self) -> Code:
        path = self.module if isinstance(self.module, Path) else Path(self.module.__file__ or "")
        return Code({path.name: path.read_text("utf-8")})

    def read(self, files: Mapping[str, str]) -> Code:
        """A submission, ready to be aligned with this."""
        return Code(files)

    @cached_property
    def steps(self) -> dict[Function, list[Step]]:
        functions = (each for each in self.code.functions[1:] if each.name not in self.free)
        return {
            each: steps_of(each, self.code, set(), self.rebases, lambda name: None)
            for each in functions
        }

    @cached_property
    def lines(self) -> list[str]:
        return self.code.sources[self.code.main].lines

    def is_optional(self, step: Step) -> bool:
        return (
            re.search(self.optional, "\n".join(self.lines[step.line - 2 : step.line])) is not None
        )

    def is_loose(self, step: Step) -> bool:
        return re.search(self.loose, self.lines[step.line - 1]) is not None

    def places_of(self, steps: Sequence[Step]) -> Text:
        """For a student, who has the source but not our translation."""
        numbered = [step for step in steps if self.listed(step.line)[0] != str(step.line)]
        names = dict.fromkeys(same(step.function.name) for step in steps if step not in numbered)
        lines = Text("図7 の {} 行目", "Figure 7's line {}").fill(self.numbers_of(numbered))
        return listing([*[lines] * bool(numbered), *names])

    def numbers_of(self, steps: Sequence[Step]) -> Text:
        numbers = {self.listed(step.line)[0] for step in steps}
        return listing(map(same, sorted(numbers, key=int)))

    def listed(self, line: int) -> tuple[str, str]:
        """A line's number, which is the paper's if a comment gives it, and its code."""
        code, _, comment = self.lines[line - 1].partition("  #")
        papers = re.match(r" ([0-9]+)\b", comment)
        return papers[1] if papers else str(line), code.rstrip()
