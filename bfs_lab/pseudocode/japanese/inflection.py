"""Every form of every word in the lexicon, with its lemma. A negative form adds the lemma ない."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from . import lexicon

Lemmas = tuple[str, ...]

# For a verb's last syllable: before ない, on its own, before た and て, and before ば.
_ROWS = {
    "す": ("さ", "し", "し", "せ"),
    "く": ("か", "き", "い", "け"),
    "ぐ": ("が", "ぎ", "い", "げ"),
    "つ": ("た", "ち", "っ", "て"),
    "る": ("ら", "り", "っ", "れ"),
    "う": ("わ", "い", "っ", "え"),
    "む": ("ま", "み", "ん", "め"),
    "ぶ": ("ば", "び", "ん", "べ"),
}


def entries(table: str) -> Iterator[tuple[str, str]]:
    """Each word, with its lemma."""
    for entry in table.split("|"):
        words = entry.split()
        yield from ((word, words[0].rstrip("*+")) for word in words)


def _verb(word: str, is_vowel: bool) -> tuple[list[str], list[str]]:
    """Its plain forms and its negative ones."""
    if word.endswith("*"):
        noun = word[:-1]
        plain, negative = _endings(
            noun + "する", noun + "し", noun + "し", noun + "し", noun + "すれ"
        )
        passive = _verb(noun + "される", True)
        return [noun, *plain, *passive[0]], [*negative, noun + "せず", *passive[1]]
    if word.endswith("+"):
        word, is_vowel = word[:-1], not is_vowel
    stem = word[:-1]
    if is_vowel:
        return _endings(word, stem, stem, stem, stem + "れ")
    a, i, te, e = (stem + syllable for syllable in _ROWS[word[-1]])
    return _endings(word, a, i, te, e, is_voiced=word[-1] in "ぐむぶ")


def _endings(
    word: str, before_nai: str, alone: str, before_te: str, before_ba: str, is_voiced: bool = False
) -> tuple[list[str], list[str]]:
    te, ta = (before_te + ending for ending in ("でだ" if is_voiced else "てた"))
    plain = [
        word,
        alone,
        te,
        ta,
        te + "いる",
        te + "いく",
        alone + "ます",
        alone + "ながら",
        before_ba + "ば",
    ]
    return plain, [
        before_nai + "ない",
        before_nai + "なく",
        before_nai + "ず",
        before_nai + "なければ",
        te + "いない",
        alone + "ません",
    ]


@cache
def forms() -> dict[str, Lemmas]:
    found: dict[str, Lemmas] = {}

    def add(lemma: str, plain: list[str], negative: list[str]) -> None:
        found.update(dict.fromkeys(plain, (lemma,)) | dict.fromkeys(negative, (lemma, "ない")))

    for table in (lexicon.VOWEL_VERBS, lexicon.CONSONANT_VERBS):
        for word, lemma in entries(table):
            add(lemma, *_verb(word, table is lexicon.VOWEL_VERBS))
    for word, lemma in entries(lexicon.ADJECTIVES):
        stem = word[:-1]
        add(
            lemma,
            [word, stem + "く", stem + "ければ"],
            [
                stem + ending
                for ending in ("くない", "くなく", "くはない", "くなければ", "くありません")
            ],
        )
    for table in (lexicon.NOUNS, lexicon.OPENERS, lexicon.CONNECTIVES, lexicon.PARTICLES):
        found |= {word: (lemma,) for word, lemma in entries(table)}
    return found | lexicon.IRREGULAR


def begins_a_word(text: str) -> bool:
    ordered = _ordered_forms()
    place = bisect_left(ordered, text)
    return place < len(ordered) and ordered[place].startswith(text)


@cache
def _ordered_forms() -> list[str]:
    return sorted(forms())
