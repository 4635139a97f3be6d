"""Practice items on the search tree of a random root. Every answer comes from running Figure 7."""

import random
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from exam_ap_r7.array import Rows, rows_of

from ....study.judgement import Judgement
from ....text.language import Text, listing, same, sentences
from ....trace.python_observer import StopWatching
from ..checking.facts import Fact, array_text
from ..checking.node_answers import judge_node
from ..figure7 import Figure7
from ..tracing.search_tree import Node, grow_tree
from .items import DIRECTIONS_LINE, Item

_DEPTH = 3
_ROOT = Text(
    "上の盤面（9 は空白マス）がルートノードです。子ノードには、作られた順に①、②、…と番号を付けます。",
    "That is the root (9 is the blank). Children are numbered ①, ②, … as they are made.",
)
_ORDER = Text(
    "空白マスは、15 行目の direction の順に下、左、上、右へ動かします。盤の外へ出る向きには番号が付きません。",
    "The blank moves down, left, up and right, as direction has it on line 15. A move off the board gets no number.",
)
_TERMINAL = Text(
    "前に現れた盤面と同じになる子が終端ノードです。番号は付きますが、キューには入りません。",
    "A child whose board was met before is terminal. It gets a number, but does not join the queue.",
)
_WAYS = {
    (1, 0): Text("下", "down"),
    (0, -1): Text("左", "left"),
    (-1, 0): Text("上", "up"),
    (0, 1): Text("右", "right"),
}


def node_item(key: str, chance: random.Random) -> Item:
    nodes = _tree(chance)
    node = chance.choice([each for each in nodes if 2 <= each.number <= 7])
    parent = next(each for each in nodes if node in each.children)
    (row, column), (new_row, new_column) = _blank_of(parent.board), _blank_of(node.board)
    text = Text(
        "{} の盤面を、図3 の配列の形で答えてください。",
        "Give the board of {}, as Figure 3's array.",
    )
    whose = Text("{} は{}の子です。", "{} is a child of {}.").fill(node.label, _name(parent))
    why = Text("{}の空白マスを{}へ動かしたものが {} です。", "Moving the blank of {} {} gives {}.")
    why = why.fill(_name(parent), _WAYS[new_row - row, new_column - column], node.label)
    judge = partial(_judge_node, nodes, node.number)
    return _item(
        key,
        nodes,
        text.fill(node.label),
        [DIRECTIONS_LINE],
        [_ORDER, whose, why],
        array_text(node.board),
        why,
        judge,
    )


def _judge_node(nodes: Sequence[Node], number: int, text: str) -> Judgement:
    """IPA has published nothing on these."""
    judgement = judge_node(text, nodes=nodes, number=number)
    reasons = {
        "official": Text("探索で作られる盤面と同じです。", "The search makes this board."),
        "equivalent": Text(
            "駒の並びは合っています。ただし擬似言語の配列は { } で囲みます。",
            "The tiles are in the right places. But the notation puts an array in { }.",
        ),
    }
    return replace(judgement, reason=reasons.get(judgement.verdict, judgement.reason))


def terminal_item(key: str, chance: random.Random) -> Item:
    nodes = [each for each in _tree(chance) if each.depth <= 2]
    wanted = [each for each in nodes if each.status == "terminal"]
    text = Text(
        "深さ 2 までのノード①～{} のうち、終端ノードの番号を全て答えてください（例: 4 7）。",
        "Which of the nodes ① to {}, down to depth 2, are terminal? Give their numbers, as 4 7.",
    )
    why = Text(
        "どれも、直前に動かした駒を元に戻して、ルートノードと同じ盤面になった子です。",
        "Each puts back the tile that has just moved, and so has the root's board.",
    )

    def fault(node: Node) -> Text:
        return Text(
            "{} は初めて現れる盤面なので、終端ノードではありません。",
            "{} has a new board, so it is not terminal.",
        ).fill(node.label)

    judge = partial(_judge_numbers, nodes, wanted, fault, False)
    hints = [_TERMINAL, _ORDER, _families([each for each in nodes if each.depth < 2])]
    return _item(
        key,
        nodes,
        text.fill(nodes[-1].label),
        [DIRECTIONS_LINE, 37, 38, 39],
        hints,
        _labels(wanted),
        why,
        judge,
    )


def queue_item(key: str, chance: random.Random) -> Item:
    nodes, polls = _tree(chance), chance.randint(2, 4)
    polled, waiting = _after_polls(nodes, polls)
    text = Text(
        "{} 回目の poll() で取り出したノードの子を全て調べ終えたとき、キューに入っているノードの番号を、先頭から順に答えてください（例: 3 4 7）。",
        "Poll number {} is over, with all its children. Which nodes are in the queue, from the front? Give their numbers, as 3 4 7.",
    )

    def fault(node: Node) -> Text:
        if node in polled:
            return Text(
                "{} は、もうキューから取り出されています。", "{} has already left the queue."
            ).fill(node.label)
        if node.number > polled[-1].children[-1].number:
            return Text("{} は、まだ作られていません。", "{} has not been made yet.").fill(
                node.label
            )
        return Text(
            "{} は終端ノードなので、キューに入りません。",
            "{} is terminal, and never joins the queue.",
        ).fill(node.label)

    families = _families(polled)
    ended = [child for each in polled for child in each.children if child.status == "terminal"]
    why = sentences(
        families,
        Text("このうち終端ノードは {} です。", "Of those, {} are terminal.").fill(_labels(ended)),
    )
    judge = partial(_judge_numbers, nodes, waiting, fault, True)
    lines = [DIRECTIONS_LINE, 17, 21, 37, 38]
    return _item(
        key,
        nodes,
        text.fill(polls),
        lines,
        [_ORDER, _TERMINAL, families],
        _labels(waiting),
        why,
        judge,
    )


def _item(
    key: str,
    nodes: Sequence[Node],
    text: Text,
    lines: list[int],
    hints: list[Text],
    answer: str,
    why: Text,
    judge: Callable[[str], Judgement],
) -> Item:
    return Item(key, "", sentences(_ROOT, text), lines, hints, answer, why, judge, nodes[0].board)


def _tree(chance: random.Random) -> list[Node]:
    """One that does not reach the goal, where the search would stop."""
    while True:
        tiles = chance.sample(range(1, 10), 9)
        nodes = grow_tree(tuple(tuple(tiles[n : n + 3]) for n in (0, 3, 6)), _DEPTH)
        if all(each.status != "goal" for each in nodes):
            return nodes


def _after_polls(nodes: Sequence[Node], polls: int) -> tuple[list[Node], list[Node]]:
    """The nodes that have left the queue, and those in it."""
    first = {each.board: each for each in reversed(nodes)}
    polled: list[Node] = []
    waiting: list[Node] = []

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        if line == 21:
            polled.append(first[rows_of(variables["state"].board)])
        elif len(polled) == polls:
            waiting.extend(first[rows_of(each.board)] for each in variables["explore_queue"])
            raise StopWatching

    with suppress(StopWatching):
        Figure7({}, only={20, 21}).run(nodes[0].board, observe)
    return polled, waiting


def _judge_numbers(
    nodes: Sequence[Node],
    wanted: Sequence[Node],
    fault: Callable[[Node], Text],
    is_ordered: bool,
    text: str,
) -> Judgement:
    words = re.findall(r"[①-⑳㉑-㉟]|\d{1,9}", text[:200])
    numbers = [int(unicodedata.normalize("NFKC", each)) for each in words]
    if not numbers or not all(0 < each < len(nodes) for each in numbers):
        reason = Text(
            "1～{} の番号を、空白かコンマで区切って書いてください。",
            "Write numbers from 1 to {}, parted by spaces or commas.",
        )
        return Judgement("unreadable", reason.fill(len(nodes) - 1))
    given, right = [nodes[each] for each in numbers], [each.number for each in wanted]
    if (numbers if is_ordered else sorted({*numbers})) == right:
        return Judgement(
            "official", Text("実行した結果と同じです。", "That is what the run gives.")
        )
    extra = [each for each in given if each.number not in right][:3]
    faults = [*map(fault, extra)]
    if missing := len({*right} - {*numbers}):
        faults.append(Text("あと {} 個、足りません。", "{} more are missing.").fill(missing))
    order = Text(
        "ノードは合っています。キューは、入れた順に先頭から 1 回ずつ並びます。",
        "Those are the nodes. The queue holds each once, in the order of adding.",
    )
    boards = tuple(
        Fact(_name(each), same(array_text(each.board)), each.board) for each in [nodes[0], *extra]
    )
    return Judgement("wrong", sentences(*faults) if faults else order, boards=boards)


def _families(parents: Sequence[Node]) -> Text:
    each_one = (
        Text("{}の子は {}", "{} gives {}").fill(_name(each), _labels(each.children))
        for each in parents
    )
    return Text("{} です。", "In turn, {}.").fill(listing(each_one))


def _name(node: Node) -> Text:
    return same(node.label) if node.number else Text("ルートノード", "the root")


def _labels(nodes: Sequence[Node]) -> str:
    return " ".join(each.label for each in nodes)


def _blank_of(board: Rows) -> tuple[int, int]:
    return divmod([tile for row in board for tile in row].index(9), 3)
