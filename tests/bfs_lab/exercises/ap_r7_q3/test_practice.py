"""Compare the practice items with an independent search."""

import re

import pytest

from bfs_lab import api
from bfs_lab.exercises.ap_r7_q3.teaching.practice import item_for
from bfs_lab.exercises.ap_r7_q3.teaching.practice_blanks import practice_blanks


def search(root, polls):
    """Every node's board, the terminal ones' numbers, and the queue."""
    nodes, terminal, queue = [sum(root, ())], [], [0]
    for _ in range(polls):
        board = nodes[queue.pop(0)]
        row, column = divmod(blank := board.index(9), 3)
        for r, c in ((row + 1, column), (row, column - 1), (row - 1, column), (row, column + 1)):
            if 0 <= r < 3 and 0 <= c < 3:
                child = list(board)
                child[blank], child[3 * r + c] = child[3 * r + c], 9
                (terminal if tuple(child) in nodes else queue).append(len(nodes))
                nodes.append(tuple(child))
    return nodes, terminal, queue


def spaced(numbers):
    return " ".join(map(str, numbers))


@pytest.mark.parametrize("seed", range(8))
def test_the_tree_items(seed):
    asked = item_for(f"node-{seed}")
    number = ord(re.search("board of (.)", asked.text.en)[1]) - ord("①") + 1
    nodes = search(asked.board, 4)[0]
    assert asked.judge("{{{{{},{},{}}},{{{},{},{}}},{{{},{},{}}}}}".format(*nodes[number])).is_right
    assert not asked.judge("".join(map(str, nodes[1]))).is_right
    for answer in (asked.answer, asked.answer.replace("{", "[").replace("}", "]")):
        assert asked.judge(answer).is_right and "IPA" not in asked.judge(answer).reason.ja

    asked = item_for(f"queue-{seed}")
    nodes, terminal, queue = search(asked.board, int(re.search(r"number (\d)", asked.text.en)[1]))
    assert asked.judge(spaced(queue)).is_right and asked.judge(asked.answer).is_right
    assert "order they were added" in asked.judge(spaced(queue[::-1])).reason.en
    reason = asked.judge(spaced([1, terminal[0], len(nodes), *queue[1:]])).reason.en
    assert re.fullmatch(".*already left.*is terminal.*not been made.*1 more.*", reason)

    asked = item_for(f"terminal-{seed}")
    terminal = search(asked.board, len(search(asked.board, 1)[0]))[1]
    assert asked.judge("、".join(map(str, terminal[::-1]))).is_right
    assert "① has a new board" in asked.judge("①").reason.en
    assert {asked.judge(text).verdict for text in ("none", "99", "0")} == {"unreadable"}


@pytest.mark.parametrize("line", practice_blanks())
def test_another_blank_is_judged_by_running(line):
    asked = item_for(f"blank-{line}")
    question = api.quiz(items=[f"blank-{line}"]).question
    assert "【Ｘ】" in question.code[line].ja and "【Ｘ】" in question.python[line]
    assert asked.judge(asked.answer).verdict == "official"
    assert asked.judge(f"({asked.answer})").verdict == "equivalent"
    other = {"整数": ["1", "{1, 1}", "{{1, 2}, {3, 4}}"], "論理": ["false"]}
    kind = practice_blanks()[line].type
    wrong = other.get(kind.name, ["BoardState(start_state)"])[kind.rank]
    difference = asked.judge(wrong if line != 12 else "createGoal(2)").difference
    assert difference.official != difference.candidate


def test_a_seed_gives_the_same_items(lab):
    first, again, other = (
        lab("quiz", "--seed", seed, "--count", 30, "--json", stdin="").json for seed in (1, 1, 2)
    )
    assert first == again != other
    assert {key.partition("-")[0] for key in first["answers"]} == {
        "node",
        "blank",
        "queue",
        "terminal",
    }
    assert "--seed" in lab("quiz", "--practice", stdin="").out
    with pytest.raises(api.UserError, match="no item"):
        api.quiz(items=["blank-13"])


def test_successive_hints_giving_up_and_a_retry(lab):
    typed = "?\n?\nわかりません\nexplore-queue.isEmpty()\nf\nt\np\nexplore_queue.isEmpty()\npeek()\npoll()\n"
    result = lab("quiz", "--json", stdin=typed + "!\n" * 6 + "y\n867/294/351\npoll()\nq\n")
    assert result.json["answers"]["ア"] == {"right": True, "tries": 1, "hints": 0}
    assert result.json["missed"] == ["設問1", *"イウエオカキク"]
    shown = [
        "Hint 1/2",
        "Hint 2/2",
        "The answer is {{8",
        "Did you mean",
        "45:",
        "Figure 5",
        "def solve",
        "Score: 2 / 8",
    ]
    assert [text for text in shown if text not in result.err] == []
