"""What systems, editors and package managers leave among people's files."""

import re
from collections import defaultdict
from collections.abc import Set

from ...text.language import Text
from .entries import Entry, Parts, PassedOver

_MAX_DEPTH = 20  # of the folders in which an environment is looked for
_SYSTEM = re.compile(
    r"__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|node_modules|Icon\r|~\$.*|\._.*"
    r"|\.(?!.*_assignsubmission_).*",  # in Moodle, a dot may stand for a missing given name
    re.DOTALL,
)
_OF_AN_ENVIRONMENT = re.compile(
    r"pyvenv\.cfg|CACHEDIR\.TAG|conda-meta|bin|Scripts|lib(s|64|rary|exec)?|include|share|etc|man"
    r"|ssl|DLLs|Tools|.*\.(exe|dll|pdb)",
    re.IGNORECASE,
)
_ENVIRONMENT_SIGNS = [{"pyvenv.cfg"}, {"conda-meta"}, {"Scripts", "Lib"}, {"bin", "lib", "include"}]


def is_environment(folder: str, names: Set[str]) -> bool:
    return folder == "venv" or any(signs <= names for signs in _ENVIRONMENT_SIGNS)


def why_clutter(name: str, in_environment: bool) -> Text | None:
    """Only an environment's own parts go, since beginners keep their work in it too."""
    if name == "site-packages" or (in_environment and _OF_AN_ENVIRONMENT.fullmatch(name)):
        return Text("Python の仮想環境", "a virtual environment")
    if _SYSTEM.fullmatch(name):
        return Text("OS やツールが作るファイル", "made by a system or a tool")
    return None


def without_clutter(entries: list[Entry], passed_over: PassedOver) -> list[Entry]:
    listing: defaultdict[Parts, set[str]] = defaultdict(set)
    for entry in entries:
        for depth, name in enumerate(entry.parts[:_MAX_DEPTH]):
            listing[entry.parts[:depth]].add(name)
    environments = {
        folder for folder, names in listing.items() if is_environment("".join(folder[-1:]), names)
    }
    kept, reasons = [], {}
    for entry in entries:
        for depth, name in enumerate(entry.parts):
            folder = entry.parts[: min(depth, _MAX_DEPTH)]
            if why := why_clutter(name, folder in environments):
                is_file = entry.read and depth == len(entry.parts) - 1
                reasons[entry.shown if is_file else "/".join([*entry.parts[: depth + 1], ""])] = why
                # The folder stays: it may be a student who handed in nothing else.
                if owner := folder[:-1] if folder in environments else folder:
                    kept.append(Entry(owner, "/".join([*owner, ""]), None))
                break
        else:
            if entry.read or entry.parts not in environments:
                kept.append(entry)
    passed_over += reasons.items()
    return [*dict.fromkeys(kept)]
