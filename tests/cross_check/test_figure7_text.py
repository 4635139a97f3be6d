"""Check that the paper's text and the translation take the same steps."""

import inspect
import random
from itertools import permutations

import pytest

from bfs_lab.exercises.ap_r7_q3.blanks import PAPER_BLANKS
from bfs_lab.exercises.ap_r7_q3.figure7 import Figure7
from bfs_lab.exercises.ap_r7_q3.library import exam_library
from bfs_lab.exercises.ap_r7_q3.notation import figure_text
from bfs_lab.pseudocode.errors import PseudocodeError
from bfs_lab.pseudocode.interpreter import Interpreter
from bfs_lab.pseudocode.runtime.machine import Limits
from bfs_lab.trace.python_observer import StopWatching
from exam_ap_r7 import Array, BoardState, List, Queue, figure7, read_board
from exam_ap_r7.array import board_of

from .referee import scramble

TRANSLATION = inspect.getsource(figure7)


@pytest.fixture(scope="module")
def paper(sources):
    return (sources / "figure7.txt").read_text("utf-8")


def frozen(value):
    if isinstance(value, BoardState):
        parent = getattr(value, "prev", None)
        return repr(
            [getattr(state, name, None) for state in (value, parent) for name in ("board", "space")]
        )
    if isinstance(value, Queue | List):  # each element is compared on the step that adds it
        return len(value), frozen(next(reversed(value), None))
    return [frozen(item) for item in value] if isinstance(value, Array | list) else value


def step(line, outcome, variables):
    return line, outcome, {name: frozen(v) for name, v in variables.items() if v is not None}


def steps_of_text(text, start):
    steps = []
    outcome = Interpreter(
        library=exam_library(lambda size: board_of(start), lambda state: None, len(start)),
        default_fills=figure7.BLANKS,
        limits=Limits(steps=5_000),
        observer=lambda line, outcome, variables: steps.append(step(line, outcome, variables())),
    ).run(text, f"solveNPuzzle({len(start)})")
    if outcome.error:
        raise outcome.error
    return steps


def steps_of_translation(source, start):
    steps = []

    def observe(*observed):
        steps.append(step(*observed))
        if len(steps) > 5_000:
            raise StopWatching

    failure = Figure7({}, source=source).run(start, observe)
    assert failure is None
    return steps


def starts():
    yield from ((cells[:2], cells[2:]) for cells in list(permutations(range(1, 5)))[1:])
    generator = random.Random(5)
    for size, moves in [(3, 2), (3, 4), (3, 5), (3, 6), (4, 2), (4, 3), (4, 4)]:
        yield read_board(" ".join(map(str, scramble(size, size, moves, generator))))


def test_the_papers_text_and_the_translation(paper):
    assert_in_lockstep(paper)


@pytest.mark.parametrize("labels", ["", figure7.BLANKS])
@pytest.mark.parametrize("lang", ["ja", "en"])
@pytest.mark.slow
def test_the_notation_that_we_print_and_the_translation(labels, lang):
    lines = figure_text(PAPER_BLANKS[label] for label in labels)
    assert list(lines) == list(range(1, 46))
    assert_in_lockstep("\n".join(line.say(lang) for line in lines.values()))


def assert_in_lockstep(paper):
    """Check that both run the same lines in the same order, with the same variables."""
    lines = set()
    for start in starts():
        steps = steps_of_text(paper, start)
        assert steps == steps_of_translation(TRANSLATION, start)
        assert steps[-1][0] in (35, 45)
        lines |= {line for line, _, _ in steps}
    assert lines == set(range(11, 46)) - {36, 40, 41, 42, 43}  # those only close a block


@pytest.mark.parametrize(
    ("side", "old", "new"),
    [
        ("paper", "{0, -1}, {-1, 0}", "{-1, 0}, {0, -1}"),
        ("paper", "オが1以上", "オが2以上"),
        ("paper", "board_size × board_size", "board_size × board_size + 1"),
        ("paper", "add(start_state.board)", "isEmpty()"),
        ("translation", "len(direction) + 1", "len(direction)"),
        ("translation", "state = explore_queue.poll()", "state = BoardState(explore_queue.poll())"),
        ("translation", "    check_list.add(new_state.board)", "    check_list.add(state.board)"),
        ("translation", "# 38", "# 39"),
    ],
)
def test_a_changed_line_of_either_is_caught(paper, side, old, new):
    texts = {"paper": paper, "translation": TRANSLATION}
    assert old in texts[side]
    texts[side] = texts[side].replace(old, new)
    start = ((4, 3), (2, 1))
    theirs = steps_of_text(texts["paper"], start)
    assert theirs != steps_of_translation(texts["translation"], start)


def test_an_error_in_the_interpreter_fails_the_comparison(paper):
    with pytest.raises(PseudocodeError, match="Division by zero"):
        steps_of_text(paper.replace("board_size × board_size", "1 ÷ 0"), ((4, 3), (2, 1)))


@pytest.mark.parametrize("start", ["413/726/598", "21/34"])
def test_run_prints_what_the_translation_prints(lab, command, sources, start):
    call = f"solveNPuzzle({start.count('/') + 1})"
    run = lab("run", sources / "figure7.txt", "--exam", "--start", start, "--call", call)
    assert run == command("exam_ap_r7", "--start", start)


def test_run_traces_as_trace_does(lab, sources):
    run = lab(
        "run",
        sources / "figure7.txt",
        "--exam",
        "--start",
        "43/21",
        "--call",
        "solveNPuzzle(2)",
        "--trace",
        "--json",
    )
    assert (
        run.json["trace"]["steps"]
        == lab("trace", "exam", "--start", "43/21", "--json").json["steps"]
    )
