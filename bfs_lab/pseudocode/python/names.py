"""Turn the program's names into Python identifiers, unchanged wherever Python allows."""

import keyword
import unicodedata
from collections.abc import Collection
from typing import Literal

DRAFT = "_draft_"

Role = Literal["variable", "callable", "member"]


class Names:
    """A draft uses placeholders for the program's names, so that none is mistaken for a helper."""

    def __init__(self) -> None:
        self._spellings: dict[tuple[Role, str], str] = {}

    def __call__(self, name: str, role: Role = "variable") -> str:
        return self._spellings.setdefault((role, name), f"{DRAFT}{len(self._spellings)}")

    def finalize(self, reserved: Collection[str]) -> dict[str, str]:
        """Replace the placeholders with final names. Return the names that had to change."""
        shared = {*reserved}  # In Python, variables and functions share one namespace.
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
    folded = unicodedata.normalize("NFKC", name)  # Python compares names in this form.
    # ・ is legal only from Unicode 15.1, and the output must run on older Pythons too.
    legal = "".join(c if c != "・" and ("a" + c).isidentifier() else "_" for c in folded)
    return legal if legal.isidentifier() and not legal.startswith("__") else "v" + legal
