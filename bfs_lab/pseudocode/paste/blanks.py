"""Fill a paper's blanks, word for word, as a candidate writes into the box."""

import re
from collections.abc import Collection, Mapping

from ...text.errors import Remedy
from ...text.language import Text, sentences
from ..errors import PseudocodeError
from ..syntax.lexer import tokenize
from .boxes import IN_A_STRING, Blank, find_blanks, plain_label
from .source import Source, Token

_GAP = Text(
    "{} 行目に不自然な空白があります。コピーの際に空欄が消えたのかもしれません。空白のまま実行しました。",
    "Line {} has a gap, where a blank may have vanished in copying. It was read as white space.",
)


def fill_blanks(
    tokens: list[Token],
    fills: Mapping[str, str],
    defaults: Mapping[str, str],
    names: Collection[str] = (),
    given: Collection[str] = (),
) -> list[Token]:
    """Every one of `fills` must find a blank. `defaults` serve where one is left open.

    A blank without a label is known by its position, from 1. `names` are the program's Japanese
    ones, and `given` the variables that get their values from outside.
    """
    blanks = _numbered(find_blanks(tokens, {*fills, *defaults}, given), fills)
    places = _first_places(tokens, blanks, {*fills, *defaults})
    by_position = {str(n): label for n, label in enumerate(places, 1) if str(n) not in places}
    fills = {by_position.get(label, label): text for label, text in fills.items()}
    texts = {**defaults, **fills}
    if unused := [label for label in fills if label not in places]:
        cause = Text("プログラムに空欄 {} はありません。", "The program has no blank {}.")
        causes = [cause.fill(", ".join(unused))]
        if places:
            causes.append(Text("ある空欄は {} です。", "It has {}.").fill(", ".join(places)))
        raise PseudocodeError("syntax", sentences(*causes))
    if still_open := [label for label in places if label not in texts]:
        cause = Text("空欄 {} が埋まっていません。", "Blank {} is open.").fill(
            ", ".join(still_open)
        )
        raise PseudocodeError(
            "open-blank",
            cause,
            places[still_open[0]],
            *(Remedy("fills", label) for label in still_open),
        )
    filled, place = [], 0
    for start, end, label, _ in blanks:
        host = tokens[start]
        if not label:
            host.source.notes.append(_GAP.fill(host.line))
            continue
        filling, last = Source(texts[label].strip(), f"【{label}】"), tokens[end - 1]
        filling.host = host.source
        stop = max(host.start, last.start + len(last.text))
        host.source.fills[host.start] = stop, f"【{label}: {' '.join(filling.text.split())}】"
        answer = tokenize(filling, names)[:-1]
        filled += [*tokens[place:start], *(token._replace(line=host.line) for token in answer)]
        place = end
    return [_string_filled(token, texts) for token in [*filled, *tokens[place:]]]


def blank_places(tokens: list[Token]) -> dict[int, str]:
    """The label of the blank that each token belongs to, by the token's place."""
    blanks = _numbered(find_blanks(tokens, ()), ())
    return {n: label for start, end, label, _ in blanks for n in range(start, end)}


def blank_labels(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(_first_places(tokens, _numbered(find_blanks(tokens, ()), ()), ()))


def _numbered(blanks: list[Blank], fills: Collection[str]) -> list[Blank]:
    """A doubtful gap is a blank only if the text has no other, and a fill is waiting for it."""
    takes_gaps = not any(blank.is_certain for blank in blanks)
    numbered, count = [], 0
    for blank in blanks:
        if not blank.label and (blank.is_certain or (takes_gaps and str(count + 1) in fills)):
            blank = blank._replace(label=str(count := count + 1))
        numbered.append(blank)
    return numbered


def _first_places(
    tokens: list[Token], blanks: list[Blank], filled: Collection[str]
) -> dict[str, Token]:
    """In a string, [a] may be plain text, so it is a blank only beside one or when filled."""
    found = [(blank.start, blank.label) for blank in blanks if blank.label]
    likely = {*filled, *(label for _, label in found)}
    for place, token in enumerate(tokens):
        for box in re.finditer(IN_A_STRING, token.text) if token.kind == "string" else ():
            if box[0][0] in "【〔" or plain_label(box[1]) in likely or box[0][1].isspace():
                found.append((place, plain_label(box[1])))
    places: dict[str, Token] = {}
    for place, label in sorted(found):
        places.setdefault(label, tokens[place])
    return places


def _string_filled(token: Token, texts: Mapping[str, str]) -> Token:
    if token.kind != "string" or not texts:
        return token
    filled = re.sub(
        IN_A_STRING, lambda box: texts.get(plain_label(box[1]), box[0]).strip(), token.text
    )
    if filled != token.text and (start := token.source.text.find(token.text, token.start)) >= 0:
        token.source.fills[start] = start + len(token.text), filled
    return token._replace(text=filled)
