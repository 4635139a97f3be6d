import json
import re
from itertools import combinations

import pytest

from bfs_lab.api.named_tasks import load_task
from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.classroom.copies import find_copies

from ....processes import ROOT
from ..test_task_folders import SORT
from .copying import disguised, honest, result

SAMPLES = ROOT / "tests/bfs_lab/grader/samples"
LONG = honest(1) + (SAMPLES.parent / "styles/knight_layers.py").read_text("utf-8")


def flagged(texts, given):
    copies = find_copies([result(name, text) for name, text in texts.items()], given)
    return {
        frozenset(pair)
        for copy in copies
        for pair in combinations((x.student for x in copy.students), 2)
    }


def test_honest_translations_of_a_short_program_pass_and_are_not_flagged(lab):
    report = lab(
        "grade", ROOT / "docs/tasks/selection-sort", SAMPLES / "independent", "--json"
    ).json
    assert ([row["score"] for row in report["submissions"]], report["copies"]) == ([100] * 20, [])


def test_disguised_copies_among_independent_translations():
    files = sorted((SAMPLES / "translations/exam").glob("*.py"))
    # The samples with a slip are edits of one file, and another is not in UTF-8.
    texts = {x.stem: x.read_text("utf-8") for x in files if not re.search("slip|sjis", x.stem)}
    planted = {frozenset([name, f"copy of {name}"]) for name in texts}
    texts |= {f"copy of {name}": disguised(text, n) for n, (name, text) in enumerate(texts.items())}
    found = flagged(texts, TASKS["exam"].handouts)
    assert len(found & planted) >= 0.9 * len(planted)
    assert len(found - planted) <= 0.01 * len([*combinations(texts, 2)])


def test_the_starter_and_the_model_are_nobodys_copy():
    given = TASKS["exam"].handouts
    texts = {f"{n}{copy}": text for n, text in enumerate(given[:3]) for copy in "ab"}
    assert flagged(texts, given) == set()


def test_what_much_of_the_class_shares_is_no_copy():
    texts = {f"s{n}": honest(n) for n in range(10)} | {
        f"t{n}": disguised(honest(99), n) for n in range(10)
    }
    assert not any(all(name[0] == "t" for name in pair) for pair in flagged(texts, []))


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("identical", LONG, LONG),
        ("renamed", LONG, disguised(LONG, 0)),
        (
            "comments",
            *(
                f"{text}# ここで一番ちっちゃい子を前に連れてくるのだ！\n"
                for text in (SORT, honest(2))
            ),
        ),
        ("mistake", *(text.replace("return best", "return bset") for text in (SORT, honest(2)))),
    ],
)
@pytest.mark.slow
def test_a_flag_is_for_the_teacher_alone(lab, tmp_path, searching, kind, first, second):
    (tmp_path / "c").mkdir()
    for name, text in {"ann": first, "bo": second, "cy": SORT.replace("!=", ">")}.items():
        (tmp_path / f"c/{name}.py").write_text(text, "utf-8")
    task, reports = (
        ROOT / "docs/tasks/selection-sort",
        ["--feedback", tmp_path / "f", "--html", tmp_path / "m.html"],
    )
    report = lab("grade", task, tmp_path / "c", "--json", *reports).json
    assert [(copy["students"], copy["kind"]) for copy in report["copies"]] == [
        (["ann", "bo"], kind)
    ]
    assert "Side by side" in (tmp_path / "m.html").read_text("utf-8")
    alone = lab("grade", task, tmp_path / "c/ann.py", "--json").json["submissions"][0]
    assert alone["score"] == report["submissions"][0]["score"]
    assert (
        "bo" not in (tmp_path / "f/ann.txt").read_text("utf-8").split() + json.dumps(alone).split()
    )


def test_the_ordinary_solution_is_never_evidence():
    texts = {x.stem: x.read_text("utf-8") for x in sorted((SAMPLES / "independent").glob("*.py"))}
    given = load_task(str(ROOT / "docs/tasks/selection-sort"), print)[0].handouts
    for name, text in texts.items():
        assert (
            flagged(
                {"a": disguised(text, 0), "b": disguised(text, 0), "c": disguised(text, 1)}, given
            )
            == set()
        ), name


def test_an_honest_student_is_not_paired_with_two_copiers():
    first, second = (
        next((SAMPLES / "translations/exam").glob(f"{name}*")).read_text("utf-8")
        for name in ("e01", "e02")
    )
    texts = {"ann": first, "bo": disguised(first, 1), "cy": second}
    assert flagged(texts, TASKS["exam"].handouts) == {frozenset(["ann", "bo"])}


def test_identical_short_files_are_flagged_by_a_comment_that_nobody_else_has():
    texts = {f"s{n}": f"def f(x{n}):\n    return x{n}\n" for n in range(9)}
    copied = "def f(x):\n    # my own clever method\n    return x\n"
    assert flagged(texts | {"ann": copied, "bo": copied}, []) == {frozenset(["ann", "bo"])}
    texts["s0"] += "# my own clever method\n"
    assert flagged(texts | {"ann": copied, "bo": copied}, []) == set()
