"""Fill a paper's blanks, token for token, as a candidate writes into the box."""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase

from ..text.answer_labels import KATAKANA_LABELS, LOOK_ALIKES
from ..text.errors import Remedy
from ..text.language import Text
from .cursor import is_japanese
from .errors import PseudocodeError
from .expression_parser import KEYWORDS
from .lexer import tokenize
from .source import Source, Token

_LABELS = {*KATAKANA_LABELS, *LOOK_ALIKES, *ascii_lowercase}
_AFTER_A_BLANK = "以未個行列乗文増減旨"  # the kanji with which a phrase goes on after an operand


def fill_blanks(
    tokens: list[Token], fills: Mapping[str, str], defaults: Mapping[str, str]
) -> list[Token]:
    """Every one of `fills` must find a blank. `defaults` serve where one is left open."""
    texts = {**defaults, **fills}
    blanks = {start: (end, label) for start, end, label in _find(tokens, texts)}
    labels = dict.fromkeys(label for _, label in blanks.values())
    if unused := [label for label in fills if label not in labels]:
        cause = Text("プログラムに空欄 {} はありません。", "The program has no blank {}.")
        raise PseudocodeError("syntax", cause.fill(", ".join(unused)))
    if still_open := [label for label in labels if label not in texts]:
        first = next(start for start, (_, label) in blanks.items() if label == still_open[0])
        raise _open_blank(still_open, tokens[first])
    filled, place = [], 0
    while place < len(tokens):
        if place in blanks:
            host, (place, label) = tokens[place], blanks[place]
            answer = tokenize(Source(texts[label].strip(), f"【{label}】"))[:-1]
            filled += [token._replace(line=host.line) for token in answer]
        else:
            filled.append(tokens[place])
            place += 1
    return filled


def _open_blank(labels: list[str], at: Token) -> PseudocodeError:
    cause = Text("空欄 {} が埋まっていません。", "Blank {} is open.").fill(", ".join(labels))
    return PseudocodeError("open-blank", cause, at, *(Remedy("fills", label) for label in labels))


def blank_places(tokens: list[Token]) -> dict[int, str]:
    """The label of the blank that each token belongs to, by the token's place."""
    return {n: label for start, end, label in _find(tokens, {}) for n in range(start, end)}


def _find(tokens: list[Token], fills: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
    """Each blank's first token, the token after it, and its label."""
    places = [
        n for n, token in enumerate(tokens) if token.text in _LABELS and token.kind != "string"
    ]
    declared = _declared(tokens)
    # FE papers label their blanks from a. Such a letter is one unless the program uses it as a name.
    used = {
        tokens[n].text
        for n in places
        if tokens[n + 1].text in ("←", "(") or tokens[n - 1].text == "."
    }
    letters = ({*"abcdefgh"} - used | fills.keys()) - declared
    for n in places:
        label = LOOK_ALIKES.get(tokens[n].text, tokens[n].text)
        if _is_boxed(tokens, n):
            yield n - 1, n + 2, label
        elif label in letters if tokens[n].kind == "name" else _stands_alone(tokens, n):
            yield n, n + 1, label


def _is_boxed(tokens: list[Token], n: int) -> bool:
    brackets = tokens[n - 1].text + tokens[n + 1].text
    before = tokens[n - 2] if n >= 2 else tokens[-1]
    is_index = before.text in ("]", ")", "】") or (
        before.kind == "name" and before.text not in {*KEYWORDS, "not"}
    )
    return brackets == "【】" or (brackets == "[]" and not is_index)


def _stands_alone(tokens: list[Token], n: int) -> bool:
    """Unlike the コ of コンマ or the 力 of 出力."""

    def in_a_word(token: Token) -> bool:
        return is_japanese(token) and not "ぁ" <= token.text <= "ゖ"

    before, after = tokens[n - 1], tokens[n + 1]
    ends_word = in_a_word(before) and before.text not in "号上下"
    return not ends_word and not (in_a_word(after) and after.text not in _AFTER_A_BLANK)


def _declared(tokens: list[Token]) -> set[str]:
    """The names that the program declares or counts with. Those are no blanks."""
    names, declaring, heading, depth = set(), False, False, 0
    for n, token in enumerate(tokens):
        if token.kind == "newline":
            declaring = heading = False
        elif token.kind == "mark":
            declaring |= token.text == ":"
            heading |= token.text == "○"
            depth += (token.text in "({[") - (token.text in ")}]")
        elif token.kind == "name":
            counts = tokens[n - 2].text == "for" and tokens[n + 1].text in ("を", "に")
            if counts or heading or (declaring and depth == 0 and tokens[n - 1].text in (":", ",")):
                names.add(token.text)
    return names
