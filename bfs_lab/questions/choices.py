"""Find the list of choices (解答群), and split each choice into its text for each blank."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.words import KATAKANA_LABELS, LOOK_ALIKES, half_width
from .literals import outside_brackets, split_outside_brackets

HEADING = re.compile(r"[\s#*\[【〔<]*(\S.{0,8}に関する)?(解答群|回答群|選択肢)[\s*\]】〕>:]*")
BLANK_LABEL = f"[a-zA-Z{KATAKANA_LABELS}][0-9]?"
_ALPHABETS = [KATAKANA_LABELS, "ABCDEFGHIJ", "①②③④⑤⑥⑦⑧⑨⑩", "123456789", "abcdefghij"]
_AFTER_THE_CHOICES = re.compile(
    r"[\s#*\[【〔]*(正解|正答|解答|答え|解説|分類|出典|©|Copyright|問 ?[0-9]|```|- ?[0-9]+ ?-\s*$)"
)
_IN_A_PROGRAM = re.compile(r"\n\s*(end|else|return)|^end[a-z]+$|(\n.*){4}|[○〇◯].*[(（]|型\s*[:：]")
_OPENS_A_PROGRAM = r"^\W*プログラム\W*$|^[\s0-9:]*(?:[○〇◯].*\(|\S*型\S*\s*:)"
_EXPLANATION = r"[\s#*\[【〔]*(?:正解|正答|解説)"
_STEP = r"(?m)[。．]|[るすうくむぶ]$"
_OPERATOR = "-+×÷*/=≠<>≦≧←∧∨⊕,−ー"


class ChoiceList(NamedTuple):
    start: int  # The index of its first line, from 0.
    columns: list[str]  # The labels of the blanks in a table's header row.
    texts: dict[str, str]  # The text of each choice by its label.


def find_choices(lines: Sequence[str]) -> ChoiceList | None:
    """Find the choices below the last heading or, without a heading, the last ones in the text."""
    plain = [_fold(line) for line in lines]
    headings = [n for n, line in enumerate(plain) if HEADING.fullmatch(line)]
    found = [
        choices for alphabet in _ALPHABETS for choices in _lists(lines, plain, headings, alphabet)
    ]
    # Numbered steps look like choices, but they are sentences and the real choices come later.
    for choices in found:
        are_steps = all(re.search(_STEP, text) for text in choices.texts.values())
        is_numbered = next(iter(choices.texts)) in "①1"
        if not (are_steps and is_numbered and any(other.start > choices.start for other in found)):
            return choices
    return None


def _lists(
    lines: Sequence[str], plain: Sequence[str], headings: Sequence[int], alphabet: str
) -> Iterator[ChoiceList]:
    """Yield the lists that are labelled with this alphabet and that may be the choices."""
    opening = re.compile(_label_pattern(alphabet[0]))
    starts = [n for n, line in enumerate(plain) if opening.match(line)]
    code = [n for n, line in enumerate(plain) if re.search(_OPENS_A_PROGRAM, line)]
    if headings:
        starts = [n for n in starts if n > headings[-1]][:2]
    else:  # The choices are below the start of the program, and above an explanation of them.
        starts = [n for n in starts if not code or n > code[0]]
        below = range(starts[0] if starts else len(plain), len(plain))
        explained = next((n for n in below if re.match(_EXPLANATION, plain[n])), len(plain))
        starts = [n for n in starts if n < explained][-1:]
    for start in starts:
        ends = (n for n in range(start, len(lines)) if _AFTER_THE_CHOICES.match(plain[n]))
        texts = _texts_by_label("\n".join(lines[start : next(ends, len(lines))]), alphabet)
        # A program's own line numbers, or its blanks ア and イ, also look like labels in order.
        is_program = not headings and any(map(_IN_A_PROGRAM.search, texts.values()))
        if len(texts) > 1 and not is_program:
            top, columns = _columns(plain, start)
            yield ChoiceList(min(top, headings[-1]) if headings else top, columns, texts)


def _fold(text: str) -> str:
    """Convert to half-width, but keep ① distinct from 1."""
    pairs = zip(text, half_width(text), strict=True)
    return "".join(old if old in _ALPHABETS[2] else new for old, new in pairs)


def _label_pattern(letter: str) -> str:
    """Make a pattern for a choice's label at the start of a line or after a space."""
    forms = "".join([letter, *(kanji for kanji, kana in LOOK_ALIKES.items() if kana == letter)])
    stop = r"\.(?![0-9a-z])" if letter.isascii() else r"\."
    marked = rf"(?:\*\*)?(?:[(\[【][{forms}][)\]】]|[{forms}](?:[):、]|{stop}))(?:\*\*)?"
    spaced = rf"(?:\*\*)?[{forms}](?:\*\*)?(?=[\s|]|$)"
    if letter.isascii():
        spaced = rf"[{forms}](?=\s)" if letter.isupper() else rf"[{forms}](?=\t)"
    joined = "" if letter.isascii() else rf"|{letter}(?![ァ-ー])"
    return rf"(?m:^[ \t|]*(?:[-*・] ?)?(?:{marked}|{spaced}{joined})|(?<=\s)(?:{marked}|{spaced}))"


def _texts_by_label(text: str, alphabet: str) -> dict[str, str]:
    plain, place = _fold(text), 0
    found: list[re.Match[str]] = []
    for letter in alphabet:
        matches = list(re.compile(_label_pattern(letter)).finditer(plain, place))
        if (
            found and ":" not in found[0][0]
        ):  # In `ア ア:n イ:1`, the labels with a colon are blanks.
            matches = [match for match in matches if ":" not in match[0]] or matches
        if not matches:
            break
        match = matches[0]
        found.append(match)
        place = match.end()
    ends = [*(match.start() for match in found[1:]), len(text)]
    texts = [text[match.end() : end].strip() for match, end in zip(found, ends, strict=False)]
    if texts and not any(re.search(r"\n\s*\n", choice) for choice in texts[:-1]):
        texts[-1] = re.split(r"\n\s*\n", texts[-1])[0]
    return {
        label: "\n".join(
            filter(None, (line.strip().strip("|`").strip() for line in choice.split("\n")))
        )
        for label, choice in zip(alphabet, texts, strict=False)
    }


def _columns(plain: Sequence[str], start: int) -> tuple[int, list[str]]:
    """Find a table's header row above the first choice, and return its index and its labels."""
    for n in reversed(range(start)):
        words = re.findall(r"[^\s|:\[\]【】,-]+", plain[n].replace("空欄", ""))
        if words:
            is_code = re.search(r"\b(end|return|else)", plain[n])
            is_table_row = re.match(r"[\t|]", plain[n]) and not is_code
            label = rf"{BLANK_LABEL}|[A-Za-z]\w*" if is_table_row else BLANK_LABEL
            are_labels = all(re.fullmatch(label, word, re.ASCII) for word in words)
            is_heading = len(words) > 1 and are_labels
            return (n, [word.lower() for word in words]) if is_heading else (start, [])
    return start, []


def split_into_cells(
    text: str, blanks: Sequence[str], columns: Sequence[str]
) -> dict[str, str] | None:
    """Return a choice's text for each blank, or None if it is unclear how to split the text."""
    labels = columns or blanks
    named = _named_cells(text, labels)
    if named is None and not columns and (len(blanks) == 1 or all(map(str.isdigit, blanks))):
        return dict.fromkeys(blanks, text)
    parts = named or next(
        (split for split in _possible_splits(text) if len(split) == len(labels)), None
    )
    if parts is None or not all(parts):
        return None
    if set(blanks) <= set(labels):
        return dict(zip(labels, parts, strict=True))
    # Blanks that lost their labels when the question was copied are filled in order.
    return dict(zip(blanks, parts, strict=True)) if len(blanks) == len(parts) else None


def _named_cells(text: str, labels: Sequence[str]) -> list[str] | None:
    """Split a choice that is written as `a: … ／ b: …`."""
    mark = r"(?:^|[\s/,、;]+)(?:空欄)?(?:{0} ?[:=]|[(\[【] ?{0} ?[)\]】]:?)"
    pattern = "(.+?)".join(mark.format(re.escape(label)) for label in labels) + "(.+)"
    match = len(text) < 1000 and re.fullmatch(pattern, half_width(text), re.DOTALL | re.IGNORECASE)
    if not match or (len(labels) == 1 and ":" not in match.string[: match.start(1)]):
        return None
    return [text[slice(*match.span(n + 1))].strip() for n in range(len(labels))]


def _possible_splits(text: str) -> list[list[str]]:
    """List the ways to split a row into cells, with the most reliable first."""
    rows = [re.split(r"\s*[\t|]\s*", line) for line in text.split("\n")]
    stacked = len({len(row) for row in rows}) == 1
    return [
        ["\n".join(column) for column in zip(*rows, strict=True)] if stacked else [],
        re.split(r"\s*[\t|]\s*", text),
        text.split("\n"),
        re.split(r"\s{2,}|\u3000", text),
        re.split(r"\s*／\s*|\s/\s", text),
        split_outside_brackets(text, ","),
        _split_between_operands(text),
    ]


def _split_between_operands(text: str) -> list[str]:
    """Split at a space between two operands, because a PDF leaves only one space between cells."""
    plain, parts, start = half_width(text), [], 0
    for place, character in outside_brackets(text):
        before, after = plain[start:place].rstrip(), plain[place + 1 :]
        if character != " " or not before or not after.strip():
            continue
        ends_with_operator = re.search(
            rf"([{_OPERATOR}がをにとのらで]|より|\b(and|or|not|mod|if|while|return))$", before
        )
        operator_follows = re.match(
            rf"[{_OPERATOR}ぁ-ん以未個行列乗文増減 ]|(and|or|mod)\b|かつ", after
        )
        if not ends_with_operator and not operator_follows:
            parts.append(text[start:place].strip())
            start = place
    return [*parts, text[start:].strip()]
