"""Find work that may have been copied. Only the teacher sees this, and it changes no mark.

Honest translations look alike, so only rare features count: those that are in no handout and
that few students have. fingerprints.py explains what a "run" is.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from statistics import median
from typing import NamedTuple

from ...text.language import Text, sentences
from ...text.safe import shorten
from ...text.sheets import normalized
from ...text.width import width
from ..marks.model import Result, Slip
from .fingerprints import Fingerprint, LinePosition, fingerprint

# Honest students often write the same dozen statements. Each statement makes about three runs.
_FEWEST_RUNS = 45
_SMALL_CLASS = 8  # In fewer programs than this, we cannot see what is usual.
# These are the fractions of their rare runs that two programs have in common.
_NEARLY_SAME, _ALIKE, _SOMEWHAT_ALIKE = 0.9, 0.6, 0.3
_SAMPLED = 50
_COMMENT_WIDTH, _SHORTEST_COMMENT = 36, 14

_ALONE_THE_SAME = Text(
    "名前や順序を除くと、全く同じプログラムです。同じものを書いた学生は、ほとんどいません。",
    "The two programs are the same apart from names and order, and hardly any other student has this program.",
)

Pair = tuple[int, int]


class Copy(NamedTuple):
    students: list[Result]
    kind: str  # identical, renamed, comments or mistake
    reason: Text
    lines: list[set[LinePosition]]  # The lines that the first two students share.


def find_copies(results: Sequence[Result], handouts: Sequence[str]) -> list[Copy]:
    """Return the groups of identical submissions, and then the suspiciously similar pairs."""
    by_text: dict[tuple[str, ...], list[Result]] = {}
    for result in results:
        if any(texts := tuple(listing.text.rstrip() for listing in result.listings)):
            by_text.setdefault(texts, []).append(result)
    groups, sources = [*by_text.values()], [*by_text]
    # Line positions take much memory, so they are found again only for the reported pairs.
    features = [({*found.runs}, {*found.comments}) for found in map(fingerprint, sources)]
    with_places = cache(fingerprint)
    handout_features, handout_text = fingerprint(handouts), normalized("".join(handouts))
    # A feature is rare if at most this many students have it.
    rare_limit = min(max(2, round(0.15 * len(results))), 12)
    most_alike = max(4, rare_limit)
    added = [frozenset(own.difference(handout_features.runs)) for own, _ in features]
    runs = _RareFeatures(added, rare_limit)
    # A whole program can be rare even if each of its parts is common.
    wholes = _RareFeatures([[own] if len(own) >= _FEWEST_RUNS else [] for own in added], most_alike)
    original = [{text for text in own if _is_original(text, handout_text)} for _, own in features]
    comments = _RareFeatures(original, min(rare_limit, 4))
    unshared = _RareFeatures(original, 1)
    wrong_lines = [normalized(first.slip.before) if first.slip else "" for first, *_ in groups]
    least_similarity = _ALIKE if len(groups) >= _SMALL_CLASS else _NEARLY_SAME
    slips = _RareFeatures([[line] if line else [] for line in wrong_lines], 2)
    copies = [
        Copy(group, "identical", Text("ファイルの内容が同一です。", "The files are identical."), [])
        for number, group in enumerate(groups)
        if 1 < len(group) <= max(most_alike, len(results) // 3)
        and (
            len(added[number]) >= _FEWEST_RUNS
            or _total_width(comments.own[number]) >= _COMMENT_WIDTH
            or (len(groups) >= _SMALL_CLASS and unshared.own[number])
        )
    ]
    for pair in sorted({*runs.pairs, *wholes.pairs, *comments.pairs, *slips.pairs}):
        reasons = dict(_reasons(pair, runs, comments, slips, groups[pair[0]][0], least_similarity))
        if wholes.pairs[pair]:
            reasons = {"renamed": _ALONE_THE_SAME} | reasons
        if reasons:
            lines = [
                _shared_lines(with_places(sources[index]), runs.shared(pair), comments.shared(pair))
                for index in pair
            ]
            first, second = (groups[index] for index in pair)
            students = [first[0], second[0], *first[1:], *second[1:]]
            copies.append(Copy(students, next(iter(reasons)), sentences(*reasons.values()), lines))
    return copies


class _RareFeatures:
    """Each program's features that few others have, and how many of them each pair shares."""

    def __init__(self, features: Sequence[Iterable[Hashable]], rare_limit: int) -> None:
        holders: dict[Hashable, list[int]] = {}
        for number, own in enumerate(features):
            for feature in own:
                holders.setdefault(feature, []).append(number)
        self.own = [
            {feature for feature in own if len(holders[feature]) <= rare_limit} for own in features
        ]
        self.pairs: Counter[Pair] = Counter()
        groups = Counter(tuple(group) for group in holders.values() if 1 < len(group) <= rare_limit)
        for numbers, count in groups.items():
            for pair in combinations(numbers, 2):
                self.pairs[pair] += count

    def shared(self, pair: Pair) -> set[Hashable]:
        return self.own[pair[0]] & self.own[pair[1]]

    def similarity(self, pair: Pair) -> float:
        """Return the shared fraction. The smaller program weighs more, as a copy may add code."""
        less, more = sorted(len(self.own[index]) for index in pair)
        return self.pairs[pair] / (0.75 * less + 0.25 * more or 1)


def _reasons(
    pair: Pair,
    runs: _RareFeatures,
    comments: _RareFeatures,
    slips: _RareFeatures,
    first: Result,
    least_similarity: float,
) -> Iterator[tuple[str, Text]]:
    """Yield the kind and the explanation of each reason to suspect this pair."""
    similarity = runs.similarity(pair)
    if runs.pairs[pair] < _FEWEST_RUNS:
        similarity = 0
    if similarity >= least_similarity:
        reason = Text(
            "名前や順序の違いを除くと、珍しいコードの {:.0%} が一致します。配布物にあるコードや、多くの学生が書いたコードは数えていません。",
            "Apart from names and order, {:.0%} of their unusual code is the same. Code from a handout, or that many students wrote, is not counted.",
        )
        yield "renamed", reason.fill(similarity)
    if comments.pairs[pair] and _total_width(shared := comments.shared(pair)) >= _COMMENT_WIDTH:
        reason = Text(
            "珍しいコメントが {} 個一致します（{}）。",
            "They share {} unusual comment(s), such as: {}",
        )
        longest = max(sorted(map(str, shared), reverse=True), key=len)
        yield "comments", reason.fill(len(shared), _comment_line(first, longest))
    if (
        slips.pairs[pair]
        and first.slip
        and (similarity >= _SOMEWHAT_ALIKE or _is_an_odd_spelling(first.slip))
    ):
        reason = Text(
            "この二人だけが同じ誤りをしています（{}）。",
            "Only these two students make this mistake: {}",
        )
        yield "mistake", reason.fill(shorten(first.slip.before.strip(), 80))


def _is_an_odd_spelling(slip: Slip) -> bool:
    """Many students write `true`, or forget a name's last letter. Few scramble it in one way."""
    before, after = slip.before.lower(), slip.after.lower()
    return slip.kind == "spelling" and before != after and sorted(before) == sorted(after)


def is_too_short(results: Sequence[Result]) -> bool:
    """Say whether most programs have so little code that a copy looks like honest work."""
    texts = [[listing.text for listing in result.listings] for result in results[:_SAMPLED]]
    sizes = [len(fingerprint(own).runs) for own in texts if own]
    return len(sizes) > 1 and median(sizes) < _FEWEST_RUNS


def _is_original(comment: str, handouts: str) -> bool:
    """Say whether a comment is long enough, and comes from neither a handout nor the pseudocode."""
    return width(comment) >= _SHORTEST_COMMENT and comment not in handouts and "←" not in comment


def _total_width(comments: Iterable[Hashable]) -> int:
    return sum(width(str(comment)) for comment in comments)


def _comment_line(result: Result, comment: str) -> str:
    lines = (line for listing in result.listings for line in listing.text.split("\n"))
    return shorten(next((line for line in lines if comment in normalized(line)), "").strip(), 80)


def _shared_lines(
    own: Fingerprint, runs: set[Hashable], comments: set[Hashable]
) -> set[LinePosition]:
    in_runs = {place for run, places in own.runs.items() if run in runs for place in places}
    return in_runs | {place for comment, place in own.comments.items() if comment in comments}
