"""The source's names as Python identifiers: the same wherever Python allows."""

import keyword
import unicodedata
from collections.abc import Collection
from typing import Literal

DRAFT = "_draft_"

Role = Literal["variable", "callable", "member"]


class Names:
    """A draft marks each name, so that all the others in it are known to be Python's or ours."""

    def __init__(self) -> None:
        self._spellings: dict[tuple[Role, str], str] = {}

    def __call__(self, name: str, role: Role = "variable") -> str:
        return self._spellings.setdefault((role, name), f"{DRAFT}{len(self._spellings)}")

    def settle(self, reserved: Collection[str]) -> dict[str, str]:
        """Ends the drafts. Gives the names that had to change."""
        shared = {*reserved}  # Python keeps variables and functions together; the notation does not
        taken: dict[Role, set[str]] = {
            "variable": shared,
            "callable": shared,
            "member": {"contents"},
        }
        changed = {}
        for role, name in sorted(self._spellings, key=lambda key: (key[0], -len(key[1]), key[1])):
            spelling = _identifier(name)
            while keyword.iskeyword(spelling) or spelling in taken[role]:
                spelling += "_"
            taken[role].add(spelling)
            self._spellings[role, name] = spelling
            if spelling != name:
                changed[name] = spelling
        return changed


def _identifier(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name)  # as Python itself compares names
    # ・ became legal only with Unicode 15.1, and the output is for any Python.
    legal = "".join(c if c != "・" and ("a" + c).isidentifier() else "_" for c in folded)
    return legal if legal.isidentifier() and not legal.startswith("__") else "v" + legal
