"""The table of what IPA's notation leaves open, and the readings that one run takes.

A run takes the picked reading of each topic, or else the first in the table. It *meets* a topic
where another reading would give another value. doubts.py then tries the other readings.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ..text.errors import UserError
from ..text.language import Text
from ..text.words import normalise_keyword
from .paste.source import Token


class Topic(NamedTuple):
    question: Text
    readings: dict[str, Text]
    rewording: Text | None = None  # how the program itself can say which reading it means


TOPICS = {
    "division": Topic(
        Text("整数どうしの ÷ が商か実数か", "what ÷ gives for two integers"),
        {
            "integer": Text("÷ は商（整数）", "÷ gives the quotient"),
            "real": Text("÷ は実数", "÷ gives a real number"),
        },
        Text("商なら「X ÷ Y の商」と書けます。", "For the quotient, you can write X ÷ Y の商."),
    ),
    "negative": Topic(
        Text("負の数の商・余り・端数の扱い", "how a negative number is divided or rounded"),
        {
            "down": Text(
                "切捨ては小さい方へ（－7 ÷ 2 は －4 余り 1）",
                "rounding down goes to the smaller number (-7 ÷ 2 is -4, remainder 1)",
            ),
            "toward-zero": Text(
                "切捨ては 0 の方へ（－7 ÷ 2 は －3 余り －1）",
                "rounding down goes toward 0 (-7 ÷ 2 is -3, remainder -1)",
            ),
        },
    ),
    "reach": Topic(
        Text("＋ や － の後の言葉がどこまでかかるか", "how far the phrase after ＋ or － reaches"),
        {
            "last": Text("直前の項だけにかかる", "the phrase applies to the last term"),
            "whole": Text("式全体にかかる", "the phrase applies to the whole sum"),
        },
        Text(
            "かかる範囲を ( ) で囲めば、読み方が決まります。",
            "Brackets settle it: put ( ) around the sum, or around the last term with its phrase.",
        ),
    ),
    "difference": Topic(
        Text("「X と Y の差」が負になるかどうか", "whether XとYの差 can be negative"),
        {
            "signed": Text("差は X － Y", "the difference is X － Y"),
            "absolute": Text("差は X － Y の絶対値", "the difference is never negative"),
        },
        Text(
            "「X － Y」か「(X － Y) の絶対値」と書けば、読み方が決まります。",
            "You can write X － Y or (X － Y) の絶対値 instead.",
        ),
    ),
    "negated-or": Topic(
        Text("「X または Y で割り切れない」の意味", "what XまたはYで割り切れない denies"),
        {
            "neither": Text("どちらでも割り切れない", "neither number divides it"),
            "not-both": Text("少なくとも一方で割り切れない", "at least one does not divide it"),
        },
        Text(
            "「X でも Y でも割り切れない」と書くか、条件を二つに分ければ、読み方が決まります。",
            "You can write XでもYでも割り切れない, or two conditions.",
        ),
    ),
    "counter": Topic(
        Text("for が終わった後の変数の値", "what a counter holds after its for loop"),
        {
            "last": Text("最後に使った値のまま", "the counter keeps the last value that was used"),
            "past": Text("終わりの値を超えた値になる", "the counter has gone past the end"),
        },
    ),
    "for-end": Topic(
        Text("for の終わりの値をいつ求めるか", "when the end of a for loop is calculated"),
        {
            "each-time": Text("毎回求め直す", "the end is calculated again each time"),
            "once": Text("最初に一度だけ求める", "the end is calculated once"),
        },
    ),
    "for-step": Topic(
        Text("for の増減の幅をいつ求めるか", "when the step of a for loop is calculated"),
        {
            "once": Text("最初に一度だけ求める", "the step is calculated once"),
            "each-time": Text("毎回求め直す", "the step is calculated again each time"),
        },
    ),
    "changed-counter": Topic(
        Text("for の中で変数を書き換えた後の数え方", "how a for goes on when its counter changes"),
        {
            "followed": Text("書き換えた値から続ける", "counting goes on from the new value"),
            "ignored": Text("書換えに関係なく数える", "counting ignores the change"),
        },
    ),
    "array-assignment": Topic(
        Text("配列の代入が複製になるかどうか", "whether assigning an array copies it"),
        {
            "copied": Text("代入すると別の配列になる", "the assignment makes a copy"),
            "shared": Text("二つの名前が同じ配列を指す", "both names refer to one array"),
        },
    ),
    "and-or": Topic(
        Text(
            "左側で結果が決まる and・or の右側を実行するかどうか",
            "whether and / or runs its right side when the left side decides",
        ),
        {
            "stops": Text("右側は実行しない", "the right side is skipped"),
            "both": Text("右側も実行する", "both sides always run"),
        },
    ),
    "digits": Topic(
        Text(
            "ビット列と同じ桁数の、1 で始まる数の読み方",
            "whether a number as long as the program's bits is bits too",
        ),
        {
            "decimal": Text("10 進数", "it is a decimal number"),
            "bits": Text("ビット列", "it is bits"),
        },
        Text("先頭に 0 を付けると、ビット列になります。", "A 0 in front of it makes it bits."),
    ),
}


def topic_of(key: str) -> Topic:
    """Return the topic of a key. Each line has its own reach, so its key is like `reach@12`."""
    return TOPICS[key.partition("@")[0]]


def parse_picks(texts: Iterable[str]) -> dict[str, str]:
    """Read picks such as `negative=toward-zero` into a reading for each key."""
    picks = {}
    for text in texts:
        key, _, reading = (normalise_keyword(part) for part in re.split("([=＝]|$)", text)[:3])
        is_key = key in TOPICS or re.fullmatch("reach@[0-9]+", key)
        if not is_key or reading not in topic_of(key).readings:
            forms = (f"{name}={'|'.join(topic.readings)}" for name, topic in TOPICS.items())
            message = Text(
                "{!r} という読み方はありません。使えるのは {} です。",
                "There is no reading {!r}. The readings are {}.",
            )
            raise UserError(message.fill(text, ", ".join(forms)))
        picks[key] = reading
    return picks


class Readings:
    """The readings that a run takes, and the open ones that it has met."""

    def __init__(
        self, picks: Mapping[str, str] | None = None, on_meeting: Callable[[], object] | None = None
    ) -> None:
        self._picks, self._on_meeting = picks or {}, on_meeting
        self.met: dict[str, Token] = {}  # where each key was first met

    def picked(self, key: str) -> str | None:
        return self._picks.get(key) or self._picks.get(key.partition("@")[0])

    def position(self, key: str) -> int:
        """Return the position in the table of the reading to take."""
        picked = self.picked(key)
        return [*topic_of(key).readings].index(picked) if picked else 0

    def meet(self, key: str, at: Token) -> None:
        """Note that the readings give different values here, unless one of them was picked."""
        if key not in self.met and not self.picked(key):
            self.met[key] = at
            if self._on_meeting:
                self._on_meeting()
