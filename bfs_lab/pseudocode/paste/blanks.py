"""Fill a program's blanks by inserting each answer's tokens, without adding brackets."""

import re
from collections.abc import Collection, Mapping

from ...text.errors import Remedy
from ...text.language import Text, sentences
from ..errors import PseudocodeError
from ..syntax.lexer import tokenize
from .boxes import IN_A_STRING, BlankBox, find_blanks, plain_label
from .source import Source, Token

_GAP = Text(
    "{} 行目に不自然な空白があります。コピーしたときに空欄が消えた可能性があります。ここでは、ただの空白として読みました。",
    "Line {} has a gap. A blank may have been lost there in copying. The gap was read as white space.",
)


def fill_blanks(
    tokens: list[Token],
    fills: Mapping[str, str],
    defaults: Mapping[str, str],
    names: Collection[str] = (),
    given: Collection[str] = (),
) -> list[Token]:
    """Replace each blank with its answer from `fills`, or else from `defaults`.

    Every label in `fills` must match a blank. Unlabelled blanks are numbered from 1. `names` are
    the program's Japanese names, and `given` are the variables whose values the user supplies.
    """
    blanks = _number_blanks(find_blanks(tokens, {*fills, *defaults}, given), fills)
    places = _first_tokens(tokens, blanks, {*fills, *defaults})
    by_position = {str(n): label for n, label in enumerate(places, 1) if str(n) not in places}
    fills = {by_position.get(label, label): text for label, text in fills.items()}
    texts = {**defaults, **fills}
    if unused := [label for label in fills if label not in places]:
        cause = Text("プログラムに空欄 {} はありません。", "The program has no blank {}.")
        causes = [cause.fill(", ".join(unused))]
        if places:
            causes.append(
                Text("このプログラムの空欄は {} です。", "Its blanks are {}.").fill(
                    ", ".join(places)
                )
            )
        raise PseudocodeError("syntax", sentences(*causes))
    if still_open := [label for label in places if label not in texts]:
        cause = Text("空欄 {} が埋まっていません。", "Blank {} is open.")
        remedies = [Remedy("fills", label) for label in still_open]
        first = places[still_open[0]]
        raise PseudocodeError("open-blank", cause.fill(", ".join(still_open)), first, *remedies)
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
    return [_fill_in_string(token, texts) for token in [*filled, *tokens[place:]]]


def blank_places(tokens: list[Token]) -> dict[int, str]:
    """Map the index of each token that is part of a blank to that blank's label."""
    blanks = _number_blanks(find_blanks(tokens, ()), ())
    return {n: label for start, end, label, _ in blanks for n in range(start, end)}


def blank_labels(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(_first_tokens(tokens, _number_blanks(find_blanks(tokens, ()), ()), ()))


def _number_blanks(blanks: list[BlankBox], fills: Collection[str]) -> list[BlankBox]:
    """Number the unlabelled blanks.

    A doubtful gap counts only if the text has no certain blank and the user gave an answer for it.
    """
    takes_gaps = not any(blank.is_certain for blank in blanks)
    numbered, count = [], 0
    for blank in blanks:
        if not blank.label and (blank.is_certain or (takes_gaps and str(count + 1) in fills)):
            blank = blank._replace(label=str(count := count + 1))
        numbered.append(blank)
    return numbered


def _first_tokens(
    tokens: list[Token], blanks: list[BlankBox], filled: Collection[str]
) -> dict[str, Token]:
    """Find each label's first token. In a string, [a] counts only if `a` is known as a label."""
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


def _fill_in_string(token: Token, texts: Mapping[str, str]) -> Token:
    if token.kind != "string" or not texts:
        return token
    filled = re.sub(
        IN_A_STRING, lambda box: texts.get(plain_label(box[1]), box[0]).strip(), token.text
    )
    if filled != token.text and (start := token.source.text.find(token.text, token.start)) >= 0:
        token.source.fills[start] = start + len(token.text), filled
    return token._replace(text=filled)
