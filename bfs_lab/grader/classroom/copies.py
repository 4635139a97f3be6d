"""Work that may have been copied. It is for the teacher to look at, and changes no mark.

Honest translations look alike, so only what is rare counts: what no handout has, and few students do.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ...text.language import Text, sentences
from ...text.safe import shorten
from ...text.sheets import squeezed
from ...text.width import width
from ..marks.model import Result
from .fingerprints import Fingerprint, Place, fingerprint

_FEWEST_RUNS = 7  # rare runs in common. One odd statement makes up to six.
_FEWEST_IF_SAME = 4  # where neither has much else that is rare
# The share of their rare runs that two have in common:
_ALL_BUT_SAME, _ALIKE, _SOMEWHAT_ALIKE = 0.95, 0.6, 0.3
_COMMENT_WIDTH, _SHORTEST_COMMENT = 36, 14

_ALONE_THE_SAME = Text(
    "名前や順序を除くと、この二人だけが全く同じプログラムです。",
    "Names and order aside, they alone have this very program.",
)

Pair = tuple[int, int]


class Copy(NamedTuple):
    students: list[Result]
    kind: str  # identical, renamed, comments or mistake
    reason: Text
    lines: list[set[Place]]  # that the first two share


def find_copies(results: Sequence[Result], handouts: Sequence[str]) -> list[Copy]:
    by_text: dict[tuple[str, ...], list[Result]] = {}
    for result in results:
        if any(texts := tuple(each.text.rstrip() for each in result.listings)):
            by_text.setdefault(texts, []).append(result)
    groups, sources = [*by_text.values()], [*by_text]
    # The places are many, and only a flagged pair needs them.
    prints = [({*each.runs}, {*each.comments}) for each in map(fingerprint, sources)]
    with_places = cache(fingerprint)
    given, words = fingerprint(handouts), squeezed("".join(handouts))
    # As many may share one source, and still be few.
    few = min(max(4, round(0.15 * len(results))), 12)
    added = [frozenset(own.difference(given.runs)) for own, _ in prints]
    runs = _Rare(added, few)
    # Each part may be common, and the whole still be two students' alone.
    wholes = _Rare([[each] * (len(each) >= _FEWEST_IF_SAME) for each in added], 2)
    comments = _Rare([{x for x in own if _is_own(x, words)} for _, own in prints], min(few, 4))
    slips = _Rare([{squeezed(g[0].slip.before)} - {""} if g[0].slip else set() for g in groups], 2)
    copies = [
        Copy(group, "identical", Text("ファイルの内容が同一です。", "The files are identical."), [])
        for number, group in enumerate(groups)
        if 1 < len(group) <= max(few, len(results) // 3)
        and (
            len(runs.own[number]) >= _FEWEST_IF_SAME
            or _width(comments.own[number]) >= _SHORTEST_COMMENT
        )
    ]
    for pair in sorted({*runs.pairs, *wholes.pairs, *comments.pairs, *slips.pairs}):
        reasons = dict(_reasons(pair, runs, comments, slips, groups[pair[0]][0]))
        if wholes.pairs[pair]:
            reasons = {"renamed": _ALONE_THE_SAME} | reasons
        if reasons:
            lines = [
                _shared_lines(with_places(sources[n]), runs.shared(pair), comments.shared(pair))
                for n in pair
            ]
            first, second = (groups[n] for n in pair)
            students = [first[0], second[0], *first[1:], *second[1:]]
            copies.append(Copy(students, next(iter(reasons)), sentences(*reasons.values()), lines))
    return copies


class _Rare:
    """Each program's features that few others have, and how many each pair shares."""

    def __init__(self, features: Sequence[Iterable[Hashable]], few: int) -> None:
        holders: dict[Hashable, list[int]] = {}
        for number, each in enumerate(features):
            for feature in each:
                holders.setdefault(feature, []).append(number)
        self.own = [{x for x in each if len(holders[x]) <= few} for each in features]
        self.pairs: Counter[Pair] = Counter()
        for numbers, count in Counter((*x,) for x in holders.values() if 1 < len(x) <= few).items():
            for pair in combinations(numbers, 2):
                self.pairs[pair] += count

    def shared(self, pair: Pair) -> set[Hashable]:
        return self.own[pair[0]] & self.own[pair[1]]

    def likeness(self, pair: Pair) -> float:
        """Nearer the smaller's share, since a copy may be padded."""
        less, more = sorted(len(self.own[n]) for n in pair)
        return self.pairs[pair] / (0.75 * less + 0.25 * more or 1)


def _reasons(
    pair: Pair, runs: _Rare, comments: _Rare, slips: _Rare, first: Result
) -> Iterator[tuple[str, Text]]:
    likeness = runs.likeness(pair)
    if runs.pairs[pair] < (_FEWEST_RUNS if likeness < _ALL_BUT_SAME else _FEWEST_IF_SAME):
        likeness = 0
    if likeness >= _ALIKE:
        reason = Text(
            "名前や順序を除くと、配布物にもクラスの多くにもない部分の {:.0%} が一致します。",
            "Names and order aside, they share {:.0%} of what no handout and few others have.",
        )
        yield "renamed", reason.fill(likeness)
    if comments.pairs[pair] and _width(shared := comments.shared(pair)) >= _COMMENT_WIDTH:
        reason = Text(
            "珍しいコメントが {} 個一致します（{}）。",
            "They share {} unusual comment(s), such as: {}",
        )
        yield (
            "comments",
            reason.fill(
                len(shared), _comment_in(first, max(map(str, shared), key=lambda x: (len(x), x)))
            ),
        )
    if (
        slips.pairs[pair]
        and first.slip
        and (likeness >= _SOMEWHAT_ALIKE or first.slip.kind == "spelling")
    ):
        reason = Text(
            "この二人だけが同じ誤りをしています（{}）。", "They alone make the same mistake: {}"
        )
        yield "mistake", reason.fill(shorten(first.slip.before.strip(), 80))


def _is_own(comment: str, handouts: str) -> bool:
    """Not a handout's words, nor a line of the source pasted as a comment."""
    return width(comment) >= _SHORTEST_COMMENT and comment not in handouts and "←" not in comment


def _width(comments: Iterable[Hashable]) -> int:
    return sum(width(str(each)) for each in comments)


def _comment_in(result: Result, squeezed_comment: str) -> str:
    lines = (line for listing in result.listings for line in listing.text.split("\n"))
    return shorten(next((x for x in lines if squeezed_comment in squeezed(x)), "").strip(), 80)


def _shared_lines(own: Fingerprint, runs: set[Hashable], comments: set[Hashable]) -> set[Place]:
    in_runs = {place for run, places in own.runs.items() if run in runs for place in places}
    return in_runs | {place for comment, place in own.comments.items() if comment in comments}
