"""List every inflected form of the lexicon's words, with the lemma (dictionary form) of each."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from . import lexicon

Lemmas = tuple[str, ...]

# What a verb's last syllable becomes: before ない, as a stem, before た or て, and before ば.
_SYLLABLE_CHANGES = {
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
    """Yield each word of a lexicon table, together with its lemma."""
    for entry in table.split("|"):
        words = entry.split()
        yield from ((word, words[0].rstrip("*+")) for word in words)


def _verb_forms(word: str, is_vowel: bool) -> tuple[list[str], list[str]]:
    """Return the affirmative forms and the negative forms of a verb."""
    if word.endswith("*"):
        noun = word[:-1]
        affirmative, negative = _add_endings(
            noun + "する", noun + "し", noun + "し", noun + "し", noun + "すれ"
        )
        passive = _verb_forms(noun + "される", True)
        return [noun, *affirmative, *passive[0]], [*negative, noun + "せず", *passive[1]]
    if word.endswith("+"):
        word, is_vowel = word[:-1], not is_vowel
    stem = word[:-1]
    if is_vowel:
        return _add_endings(word, stem, stem, stem, stem + "れ")
    a, i, te, e = (stem + syllable for syllable in _SYLLABLE_CHANGES[word[-1]])
    return _add_endings(word, a, i, te, e, is_voiced=word[-1] in "ぐむぶ")


def _add_endings(
    word: str, before_nai: str, stem: str, before_te: str, before_ba: str, is_voiced: bool = False
) -> tuple[list[str], list[str]]:
    te, ta = (before_te + ending for ending in ("でだ" if is_voiced else "てた"))
    affirmative = [word, stem, te, ta, before_ba + "ば"]
    affirmative += [te + "いる", te + "いく", stem + "ます", stem + "ながら"]
    negative = [before_nai + ending for ending in ("ない", "なく", "ず", "なければ")]
    return affirmative, [*negative, te + "いない", stem + "ません"]


@cache
def forms() -> dict[str, Lemmas]:
    """Map each form to its lemmas. A negative form has ない as a second lemma."""
    found: dict[str, Lemmas] = {}

    def add(lemma: str, affirmative: list[str], negative: list[str]) -> None:
        found.update(
            dict.fromkeys(affirmative, (lemma,)) | dict.fromkeys(negative, (lemma, "ない"))
        )

    for table in (lexicon.VOWEL_VERBS, lexicon.CONSONANT_VERBS):
        for word, lemma in entries(table):
            add(lemma, *_verb_forms(word, table is lexicon.VOWEL_VERBS))
    for word, lemma in entries(lexicon.ADJECTIVES):
        stem = word[:-1]
        endings = "くない", "くなく", "くはない", "くなければ", "くありません"
        add(lemma, [word, stem + "く", stem + "ければ"], [stem + ending for ending in endings])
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
