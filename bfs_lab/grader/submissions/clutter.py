"""Skip the files that operating systems, editors and package managers create."""

import re
from collections import defaultdict
from collections.abc import Set

from ...text.language import Text
from .entries import Entry, Parts, PassedOver

_MAX_DEPTH = 20  # how many folders deep to look for a virtual environment
_SYSTEM_FILE = re.compile(
    r"""__MACOSX | Icon\r | \._.* | Thumbs\.db | desktop\.ini | __pycache__ | node_modules
    | ~\$.*                          # ~$report.docx, a lock file of Word
    | \.(?!.*_assignsubmission_).*   # .git, but not Moodle's ". Lee" for a missing given name""",
    re.DOTALL | re.VERBOSE,
)
_ENVIRONMENT_PART = re.compile(
    r"""pyvenv\.cfg | CACHEDIR\.TAG | .*\.(exe|dll|pdb)   # files, such as python.exe
    | conda-meta|bin|Scripts|lib(s|64|rary|exec)?|include|share|etc|man|ssl|DLLs|Tools  # folders""",
    re.IGNORECASE | re.VERBOSE,
)
_ENVIRONMENT_SIGNS = [{"pyvenv.cfg"}, {"conda-meta"}, {"Scripts", "Lib"}, {"bin", "lib", "include"}]


def is_environment(folder: str, names: Set[str]) -> bool:
    return folder == "venv" or any(signs <= names for signs in _ENVIRONMENT_SIGNS)


def why_clutter(name: str, in_environment: bool) -> Text | None:
    """Return why to skip a name, or None. Beginners keep their work inside environments too."""
    if name == "site-packages" or (in_environment and _ENVIRONMENT_PART.fullmatch(name)):
        return Text("Python の仮想環境", "a virtual environment")
    if _SYSTEM_FILE.fullmatch(name):
        return Text("OS やツールが作るファイル", "made by a system or a tool")
    return None


def without_clutter(entries: list[Entry], passed_over: PassedOver) -> list[Entry]:
    names_in: defaultdict[Parts, set[str]] = defaultdict(set)
    for entry in entries:
        for depth, name in enumerate(entry.parts[:_MAX_DEPTH]):
            names_in[entry.parts[:depth]].add(name)
    environments = {
        folder for folder, names in names_in.items() if is_environment("".join(folder[-1:]), names)
    }
    kept, reasons = [], {}
    for entry in entries:
        for depth, name in enumerate(entry.parts):
            folder = entry.parts[: min(depth, _MAX_DEPTH)]
            if why := why_clutter(name, folder in environments):
                is_file = entry.read and depth == len(entry.parts) - 1
                reasons[entry.shown if is_file else "/".join([*entry.parts[: depth + 1], ""])] = why
                # Keep the parent folder, which may be a student who handed in nothing else.
                if owner := folder[:-1] if folder in environments else folder:
                    kept.append(Entry(owner, "/".join([*owner, ""]), None))
                break
        else:
            if entry.read or entry.parts not in environments:
                kept.append(entry)
    passed_over += reasons.items()
    return [*dict.fromkeys(kept)]
