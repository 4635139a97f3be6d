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
FEWEST_FOR_A_TAG = 3  # A part of a file's name that this many students share names none of them.

_SUFFIX = re.compile(r"(?<=.)\.((?:py|ipynb)\.txt|ipynb|7z|[a-z][a-z0-9]{0,5})\Z", re.IGNORECASE)
_COPY_MARK = re.compile(r"(?<=.)(?:[- ]([0-9]{1,3})| ?[(（]([0-9]{1,3})[)）])\Z")
_DRAFT_WORD = re.compile(
    r"""[-_ ]* (?: (?<![a-z]) (?: v|ver|version|old|new|final|fixed|copy|backup|draft   # main_v2
                   | resubmit(?:ted)?|resubmission|revised ) \ ?[0-9]*                  # main revised
    | [(（]? (?:の?コピー|(?:修正|訂正|最終|改訂|再提出)版?|再|改|旧) [0-9]* [)）]? )\Z   # main(修正版)""",
    re.IGNORECASE | re.VERBOSE,
)
_MONTH, _DAY = "(?:0[1-9]|1[0-2])", "(?:0[1-9]|[12][0-9]|3[01])"
_DATE = re.compile(
    f"(?<![0-9])20[0-9][0-9]{_MONTH}{_DAY}(?:[-_t ]?[0-2][0-9](?:[0-5][0-9]){{1,2}})?(?![0-9])"
)
_CODE = re.compile(r"(?:(?<![a-z])[a-z]{1,2})?[0-9]+(?:[a-z]{1,2}[0-9]+)*(?:[a-z](?![a-z]))?")
_TASK_WORD = re.compile(
    """v|ver|version|old|new|final|fix(ed)?|copy|backup|draft|late|resubmit(ted)?|resubmission
    |revised|main|solution|answer|program|code|untitled|submission|report|py|ipynb
    |kadai|task|ex|exercise|hw|homework|assignment|lab|week|q|no|再|改|旧|第|回|問""",
    re.VERBOSE,
)
_JAPANESE_TASK_WORD = re.compile(
    "課題|演習|宿題|解答|レポート|の?コピー|(?:修正|訂正|最終|改訂|再?提出)版?"
)
_SECTION = re.compile(
    r"""(class|section|period|クラス)[-_ ]?[0-9]?-?[0-9a-z]       # class_2
    | [-0-9a-z年月火水木金曜一二三四五六]+(組|クラス|時?限)       # 2年1組, 月曜3限
    | [1-6](-?[a-h]|-[0-9])                                       # 2A, 2-1""",
    re.VERBOSE,
)
_LATE = re.compile(
    r"(late|resubmi(t|tted|ssions?)|(遅[れ延刻]|期限後|再|追加)(提出)?分?)[-_ ]?[0-9]*"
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


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def student_numbers(name: str) -> list[str]:
    """Find the codes with five digits or more that are not dates, such as 2401001 or 24e101."""
    codes = _CODE.findall(_DATE.sub(" ", _folded(name)))
    codes = [code for code in codes if sum(map(str.isdigit, code)) >= 5]
    return [code for code in codes if not may_be_a_date(code)] or codes


def student_number(name: str) -> str | None:
    return next(iter(student_numbers(name)), None)


def may_be_a_date(code: str) -> bool:
    """Return whether a code such as 260415 could be a date as well as a student number."""
    return bool(
        re.fullmatch(f"[23][0-9]{_MONTH}{_DAY}|(?:{_MONTH}{_DAY}|{_DAY}{_MONTH})20..", code)
    )


def is_a_tag(code: str, names: int, is_the_only_code: bool) -> bool:
    """Decide whether a code that stands beside so many different names is a course's or a date."""
    is_unlike_a_number = may_be_a_date(code) or (is_the_only_code and code[0].isalpha())
    return names >= (2 if is_unlike_a_number else FEWEST_FOR_A_TAG)


def possible_numbers(name: str) -> set[str]:
    """Return every long part of a name that a roster might list as a number or an address.

    Short parts are left out, because they may be a task's number.
    """
    forms = r"[a-z0-9.+-]+@[a-z0-9.-]+", "[a-z0-9-]+", "[a-z0-9]+", "[0-9][a-z0-9]*[0-9]", "[0-9]+"
    parts = (part for form in forms for part in re.findall(form, _folded(name)))
    return {part for part in parts if len(part) > 4 and re.search("[0-9@]", part)}


def personal_words(name: str) -> list[str]:
    """Return the words of a file's name that may name its author: `24001_ann_ex3_v2` gives ann."""
    text = _folded(name)
    for code in student_numbers(name):
        text = text.replace(code, " ") if len(re.findall("[a-z]", code)) < 3 else text
    words = re.findall(r"[^\W\d_]+", _JAPANESE_TASK_WORD.sub(" ", text))
    return [word for word in words if not _TASK_WORD.fullmatch(word)]


def class_named(folder: str) -> str:
    """Return a folder's name if it names one class of several, as 2組 and period_3 do."""
    return folder if _SECTION.fullmatch(_folded(folder)) else ""


def is_for_late_work(folder: str) -> bool:
    return bool(_LATE.fullmatch(_folded(folder)))


def names_a_collection(folder: str) -> bool:
    """Return whether a folder is named for many students' work, as `submissions` and 2組 are."""
    general = "class|section|period|submissions|students|e?-?mail(ed)?|提出物|メール(提出)?分?"
    is_class = class_named(folder) and not re.fullmatch("[0-9]-?[0-9a-z]", _folded(folder))
    return bool(
        is_class
        or is_for_late_work(folder)
        or re.fullmatch(f"({general})[-_ ]?[0-9]*", _folded(folder))
    )
