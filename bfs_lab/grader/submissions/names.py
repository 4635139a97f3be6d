"""Take file names apart: the extension, a copy's number, a word such as "old", a student number."""

import os
import re
import unicodedata
from contextlib import suppress

DOCUMENTS = {
    *("pdf", "doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "xls", "xlsx", "png", "jpg"),
    *("jpeg", "gif", "bmp", "heic", "mp3", "m4a", "wav", "mp4", "mov", "webm", "exe", "zip"),
}
OTHER_LANGUAGES = {
    *("c", "cc", "cpp", "cxx", "h", "hpp", "cs", "java", "class", "jar", "kt", "scala", "js", "ts"),
    *("go", "rs", "rb", "php", "pl", "swift", "m", "r", "jl", "hs", "ml", "lua", "dart", "pde"),
    *("vb", "bas", "xlsm", "pas", "f90", "scm", "lisp", "sb3"),
}

_SUFFIX = re.compile(r"(?<=.)\.((?:py|ipynb)\.txt|ipynb|7z|[a-z][a-z0-9]{0,5})\Z", re.IGNORECASE)
_COPY_MARK = re.compile(r"(?<=.)(?:[- ]([0-9]{1,3})| ?[(（]([0-9]{1,3})[)）])\Z")
_DRAFT_WORD = re.compile(
    r"""[-_ ]* (?: (?<![a-z]) (?: v|ver|version|old|new|final|fixed|copy|backup|draft   # main_v2
                   | resubmit(?:ted)?|resubmission|revised ) \ ?[0-9]*                  # main revised
    | [(（]? (?:の?コピー|(?:修正|訂正|最終|改訂|再提出)版?|再|改|旧) [0-9]* [)）]? )\Z   # main(修正版)""",
    re.IGNORECASE | re.VERBOSE,
)


def normalise_name(name: str) -> str:
    """Fix a name's encoding, and compose the characters that macOS stores decomposed."""
    with suppress(UnicodeError):  # a folder unpacked from a CP932 zip on Linux
        if re.search("[\udc80-\udcff]", name):
            name = os.fsencode(name).decode("cp932")
    return unicodedata.normalize("NFC", name)


def safe_parts(path: str) -> tuple[str, ...]:
    """Split a path at each /, leaving out the parts that could lead outside its folder."""
    return tuple(part for part in path.split("/") if part not in ("", ".", ".."))


def suffix(name: str) -> str:
    """Return the extension in lower case, without its dot. `J. Smith` and `課題3.1` have none."""
    match = _SUFFIX.search(name)
    return match[1].lower() if match else ""


def stem(name: str) -> str:
    return _SUFFIX.sub("", name)


def original(name: str) -> tuple[str, int]:
    """Split off the number that a platform gives a copy: `main (2).py` gives ("main.py", 2)."""
    base, ending, number = stem(name), name[len(stem(name)) :], 0
    while mark := _COPY_MARK.search(base):
        base, number = base[: mark.start()], number + int(mark[1] or mark[2])
    return base + ending, number


def module_name(name: str) -> str:
    return stem(original(name)[0])


def work_name(name: str) -> str:
    """Remove the extension and any draft word: main.ipynb and main_old.py both give `main`."""
    return _DRAFT_WORD.sub("", stem(name))


def student_number(name: str) -> str | None:
    """Find the first run of five or more digits that is not a date."""
    numbers = re.findall(r"\d{5,}", name)
    return next((n for n in numbers if not re.fullmatch(r"20\d\d[01]\d[0-3]\d", n)), None)
