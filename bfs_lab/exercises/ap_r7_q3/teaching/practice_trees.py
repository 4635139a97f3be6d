"""Practice items on the search tree of a random board. Figure 7 is run to get each answer."""

import random
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from exam_ap_r7.array import Rows, rows_of

from ....judge.judgement import Judgement
from ....study.quiz import Item
from ....text.language import Text, listing, sentences
from ....trace.python_observer import StopWatching
from ..checking.facts import array_text, board_fact
from ..checking.node_answers import judge_node, node_name
from ..figure7 import Figure7
from ..tracing.search_tree import Node, grow_tree
from .items import DIRECTIONS_LINE, hide_unsolved

_DEPTH = 3
_ROOT = Text(
    "上の盤面（9 は空白マス）がルートノードです。子ノードには、作られた順に①、②、…と番号を付けます。",
    "The board above is the root (9 is the empty cell). The children are numbered ①, ②, … in the order in which they are made.",
)
_ORDER = Text(
    "空白マスは、15 行目の direction の順に下、左、上、右へ動かします。盤の外へ出る向きには番号が付きません。",
    "The empty cell moves down, left, up and right, in the order of direction on line 15. A move that would leave the board gets no number.",
)
_TERMINAL = Text(
    "前に現れた盤面と同じになる子が終端ノードです。番号は付きますが、キューには入りません。",
    "A child whose board has been seen before is a terminal node. It gets a number, but it is not added to the queue.",
)
_DIRECTION_NAMES = {
    (1, 0): Text("下", "down"),
    (0, -1): Text("左", "left"),
    (-1, 0): Text("上", "up"),
    (0, 1): Text("右", "right"),
}


def node_item(generator: random.Random) -> Item:
    nodes = _random_tree(generator)
    node = generator.choice([node for node in nodes if 2 <= node.number <= 7])
    parent = next(parent for parent in nodes if node in parent.children)
    (row, column), (new_row, new_column) = _empty_cell(parent.board), _empty_cell(node.board)
    text = Text(
        "{} の盤面を、{{{{1, 2, 3}}, {{4, 5, 6}}, {{7, 8, 9}}}} のように行ごとに区切った配列で答えてください。",
        "Write the board of {} as an array of rows, in the form {{{{1, 2, 3}}, {{4, 5, 6}}, {{7, 8, 9}}}}.",
    )
    parent_hint = Text("{} は{}の子です。", "{} is a child of {}.").fill(
        node.label, node_name(parent)
    )
    why = Text(
        "{}の空白マスを{}へ動かしたものが {} です。", "In {}, move the empty cell {} to get {}."
    )
    why = why.fill(
        node_name(parent), _DIRECTION_NAMES[new_row - row, new_column - column], node.label
    )
    judge = partial(_judge_node, nodes, node.number)
    hints, answer = [_ORDER, parent_hint, why], array_text(node.board)
    return _tree_item(nodes, text.fill(node.label), [DIRECTIONS_LINE], hints, answer, why, judge)


def _judge_node(nodes: Sequence[Node], number: int, text: str) -> Judgement:
    """Judge the board without mentioning IPA, which has published no answer for this item."""
    judgement = judge_node(text, nodes=nodes, number=number)
    reasons = {
        "official": Text("探索で作られる盤面と同じです。", "The search makes this board."),
        "equivalent": Text(
            "駒の並びは合っています。ただし擬似言語の配列は { } で囲みます。",
            "The tiles are in the right places. However, the pseudocode writes arrays with { }.",
        ),
    }
    return replace(judgement, reason=reasons.get(judgement.verdict, judgement.reason))


def terminal_item(generator: random.Random) -> Item:
    nodes = [node for node in _random_tree(generator) if node.depth <= 2]
    wanted = [node for node in nodes if node.status == "terminal"]
    text = Text(
        "深さ 2 までのノード①～{} のうち、終端ノード（前に現れた盤面と同じになったノード）の番号を、空白で区切って全て答えてください。",
        "Which of the nodes ① to {}, down to depth 2, are terminal nodes, whose board has been seen before? Give all their numbers, separated by spaces.",
    )
    why = Text(
        "どれも、直前に動かした駒を元に戻して、ルートノードと同じ盤面になった子です。",
        "Each of them moves back the tile that has just moved, so its board is the same as the root's.",
    )

    def why_wrong(node: Node) -> Text:
        return Text(
            "{} は初めて現れる盤面なので、終端ノードではありません。",
            "{} has a new board, so it is not terminal.",
        ).fill(node.label)

    judge = partial(_judge_numbers, nodes, wanted, why_wrong, False)
    hints = [_TERMINAL, _ORDER, _describe_children([node for node in nodes if node.depth < 2])]
    text, lines = text.fill(nodes[-1].label), [DIRECTIONS_LINE, 37, 38, 39]
    return _tree_item(nodes, text, lines, hints, _labels(wanted), why, judge)


def queue_item(generator: random.Random) -> Item:
    nodes, polls = _random_tree(generator), generator.randint(2, 4)
    polled, waiting = _after_polls(nodes, polls)
    text = Text(
        "{} 回目の poll() で取り出したノードの子を全て調べ終えたとき、キューに入っているノードの番号を、先頭から順に、空白で区切って答えてください。",
        "The search has taken a node with poll() number {}, and has checked all its children. Which nodes are in the queue now? Give their numbers from front to back, separated by spaces.",
    )

    def why_wrong(node: Node) -> Text:
        if node in polled:
            reason = Text(
                "{} は、もうキューから取り出されています。", "{} has already left the queue."
            )
        elif node.number > polled[-1].children[-1].number:
            reason = Text("{} は、まだ作られていません。", "{} has not been made yet.")
        else:
            reason = Text(
                "{} は終端ノードなので、キューに入りません。",
                "{} is terminal, so it is not added to the queue.",
            )
        return reason.fill(node.label)

    families = _describe_children(polled)
    terminal = [child for node in polled for child in node.children if child.status == "terminal"]
    which = Text("このうち終端ノードは {} です。", "Of those, {} are terminal.")
    why = sentences(families, which.fill(_labels(terminal)))
    judge = partial(_judge_numbers, nodes, waiting, why_wrong, True)
    lines, hints = [DIRECTIONS_LINE, 17, 21, 37, 38], [_ORDER, _TERMINAL, families]
    return _tree_item(nodes, text.fill(polls), lines, hints, _labels(waiting), why, judge)


def _tree_item(
    nodes: Sequence[Node],
    text: Text,
    lines: list[int],
    hints: list[Text],
    answer: str,
    why: Text,
    judge: Callable[[str], Judgement],
) -> Item:
    text = sentences(_ROOT, text)
    return Item("", text, lines, hints, answer, why, judge, hide_unsolved, nodes[0].board)


def _random_tree(generator: random.Random) -> list[Node]:
    """Grow a random tree that does not contain the goal, because the search would stop there."""
    while True:
        tiles = generator.sample(range(1, 10), 9)
        nodes = grow_tree(tuple(tuple(tiles[n : n + 3]) for n in (0, 3, 6)), _DEPTH)
        if all(node.status != "goal" for node in nodes):
            return nodes


def _after_polls(nodes: Sequence[Node], polls: int) -> tuple[list[Node], list[Node]]:
    """Return the nodes that have left the queue after that many polls, and those still in it."""
    first = {node.board: node for node in reversed(nodes)}
    polled: list[Node] = []
    waiting: list[Node] = []

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        if line == 21:
            polled.append(first[rows_of(variables["state"].board)])
        elif len(polled) == polls:
            waiting.extend(first[rows_of(state.board)] for state in variables["explore_queue"])
            raise StopWatching

    with suppress(StopWatching):
        Figure7({}, only={20, 21}).run(nodes[0].board, observe)
    return polled, waiting


def _judge_numbers(
    nodes: Sequence[Node],
    wanted: Sequence[Node],
    why_wrong: Callable[[Node], Text],
    is_ordered: bool,
    text: str,
) -> Judgement:
    words = re.findall(r"[①-⑳㉑-㉟]|\d{1,9}", text[:200])
    numbers = [int(unicodedata.normalize("NFKC", word)) for word in words]
    if not numbers or not all(0 < number < len(nodes) for number in numbers):
        reason = Text(
            "1～{} の番号を、空白かコンマで区切って書いてください。",
            "Write numbers from 1 to {}, separated by spaces or commas.",
        )
        return Judgement("unreadable", reason.fill(len(nodes) - 1))
    given, right = [nodes[number] for number in numbers], [node.number for node in wanted]
    if (numbers if is_ordered else sorted({*numbers})) == right:
        return Judgement("official", Text("実行した結果と同じです。", "That matches the real run."))
    extra = [node for node in given if node.number not in right][:3]
    reasons = [*map(why_wrong, extra)]
    if missing := len({*right} - {*numbers}):
        reasons.append(Text("あと {} 個、足りません。", "You need {} more.").fill(missing))
    order = Text(
        "ノードは合っています。キューは、入れた順に先頭から 1 回ずつ並びます。",
        "These are the right nodes. The queue holds each of them once, in the order they were added.",
    )
    boards = tuple(board_fact(node_name(node), node.board) for node in [nodes[0], *extra])
    return Judgement("wrong", sentences(*reasons) if reasons else order, boards=boards)


def _describe_children(parents: Sequence[Node]) -> Text:
    families = (
        Text("{}の子は {}", "{} has the children {}").fill(node_name(node), _labels(node.children))
        for node in parents
    )
    return Text("{} です。", "In this tree, {}.").fill(listing(families))


def _labels(nodes: Sequence[Node]) -> str:
    return " ".join(node.label for node in nodes)


def _empty_cell(board: Rows) -> tuple[int, int]:
    return divmod([tile for row in board for tile in row].index(9), 3)
