"""Read pasted programs, with the values and definitions that the user supplies."""

import random

import pytest

from bfs_lab.pseudocode.interpreter import Interpreter
from bfs_lab.pseudocode.japanese import lexicon
from bfs_lab.pseudocode.runtime.machine import Limits


@pytest.fixture
def run(lab):
    return lambda program, *options: lab("run", "-", *options, stdin=program)


@pytest.mark.parametrize(
    ("blank", "label"),
    [
        *[(blank, "1") for blank in ("［　　］", "【 】", "[ ]", "□", "［空欄］")],
        *[(blank, "a") for blank in ("[空欄a]", "[ A ]", "【a】", "［ a ］")],
        ("〔 ア 〕", "ア"),
        ("［ a1 ］", "a1"),
    ],
)
def test_every_form_of_blank_is_filled(run, blank, label):
    program = f"整数型: x ← {blank} ＋ 1\nx を出力する"
    assert run(program, "--fill", f"{label}=2 × 3").out == "7\n"
    assert run(program).status == 2


@pytest.mark.parametrize(
    ("program", "fills", "printed"),
    [
        ('"【a】の倍数" を出力する', ["a=3"], "3の倍数"),
        ("整数型: x ← 1\n〔 ア 〕\nx を出力する", ["ア=x ← 5"], "5"),
        ("整数型: x ← 1\n［ a ］\nx を出力する", ["a=x ← 5\nx を 1 増やす"], "6"),
        ("(3 が 3 ［ a ］) を出力する", ["a=以下"], "true"),
        (
            "整数型: x ← 1\n［a］ (x ＜ 4)\nx を 1 増やす\n［b］\nx を出力",
            ["a=while", "b=endwhile"],
            "4",
        ),
        ("整数型の配列: div ← {4, 5}\ndiv［b］ を出力する", ["b=2"], "5"),
        ("□ － □ を出力する", ["1=5", "2=3"], "2"),
        ("[i] を出力する", ["i 3"], "3"),
        ("□ － □ を出力する", ["5", "3"], "2"),
        ("□ － □ を出力する", ["2 ＋ 3", "3"], "2"),
    ],
)
def test_a_fill_may_be_any_part_of_the_text(run, program, fills, printed):
    result = run(program, "--fill", *fills)
    assert (result.out, result.err) == (f"{printed}\n", "")


def test_a_blank_that_vanished_is_warned_of(run):
    result = run("○整数型: f()\n  return    － 1")
    assert "gap" in result.err
    assert "gap" not in run("○整数型: f()\n  return － 1").err


@pytest.mark.parametrize(
    "program",
    [
        "［プログラム］\n整数型: x ← 2\nx を出力する\n©2024 独立行政法人情報処理推進機構",
        "[プログラム1]\n```\n整数型: x ← 2\nx を出力する\n```",
        "① 整数型: x ← 2\n② x を出力する",
        "(01) 整数型: x ← 2\n(02) x を出力する  ◀━━ (L1)",
        "10 整数型: x ← 2\n20 x を出力する",
        "整数型: x ← 2\nx の値を\n  出力する",
    ],
)
def test_text_around_the_code_is_skipped(run, program):
    assert run(program).out == "2\n"


def test_unindented_statements_below_a_procedure_are_top_level(run):
    assert run("○整数型: f()\n  1 を出力\n  return 2\n\nf() ＋ 1 を出力").out == "1\n3\n"
    assert run("○f()\n1 を出力\n\n2 を出力").out == "1\n2\n"


def test_a_note_above_the_program_sets_the_base(run):
    result = run("〔配列の要素番号は0から始まる〕\n整数型の配列: v ← {7, 8}\nv[1] を出力する")
    assert result.out == "8\n"
    assert "start at 0" in result.err


def test_every_error_is_reported_at_its_word(run):
    result = run("整数型: x ← 1\nx を 1 煮込む\nx ← 2\nx を 2 炒める")
    lines = result.err.splitlines()
    carets = [(lines[n - 1], line) for n, line in enumerate(lines) if line.strip() == "^"]
    assert carets == [("x を 1 煮込む", " " * 7 + "^"), ("x を 2 炒める", " " * 7 + "^")]
    assert "--define" in result.err


def test_show_prints_the_program_as_it_was_read(run):
    shown = run("整数型 x ← 1; x を 1 増加させる\nx を表示", "--show").out
    assert "x ← x ＋ 1" in shown


@pytest.mark.parametrize(
    ("program", "options", "printed"),
    [
        ("整数型: N /* 個数 */\nN × 2 を出力", ["--set", "N=5"], "10"),
        ("twice(4) を出力", ["--define", "twice(n)=n × 2"], "8"),
        ("(1 ＋ 2)の二倍 × 2 を出力", ["--define", "Xの二倍=X ＋ X"], "12"),
        ("整数型: x ← 1\n初期化する\nx を出力", ["--define", "初期化する=x ← 0"], "0"),
        ("5 ▽ 3 を出力", ["--define", "X ▽ Y=X × 10 ＋ Y"], "53"),
        ("整数型: x ← 1\nx を煮込む\nx を出力", ["--define", "Xを煮込む=X ← X ＋ 7"], "8"),
        (
            "Node(Node(未定義, 4), 1)の左の子.key を出力",
            ["--record", "Node(left, key)", "--define", "Xの左の子=X.left"],
            "4",
        ),
    ],
)
def test_the_user_supplies_what_the_prose_gives(run, program, options, printed):
    assert run(program, *options).out == f"{printed}\n"
    refused = run(program, *options[:-2])
    assert refused.status != 0
    assert options[-2] in refused.err


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("1と2の最大公約数 を出力する", "XとYの最大公約数"),
        ("(1の左の子が2と等しい) を出力する", "Xの左の子"),
    ],
)
def test_the_remedy_shows_only_the_unknown_phrase(run, line, phrase):
    assert f"--define '{phrase}=" in run(line).err


def test_definitions_that_never_end_are_refused(run):
    assert run("1 の甲 を出力", "--define", "Xの甲=Xの乙", "--define", "Xの乙=Xの甲").status == 3


@pytest.mark.parametrize("seed", range(4))
def test_random_known_words_give_a_pseudocode_error(seed):
    generator = random.Random(seed)
    tables = (lexicon.PARTICLES, lexicon.OPENERS, lexicon.NOUNS, lexicon.CONSONANT_VERBS)
    words = [word.strip("*+") for table in tables for word in table.replace("|", " ").split()]
    frequent = [*"xv12のをがとに(){}[],←○:;\n", "for", "if", "endif", "【a】", "□", '"', "/*"]
    kinds = set()
    for _ in range(300):
        picks = [
            generator.choice([words, frequent, frequent]) for _ in range(generator.randrange(9))
        ]
        text = "整数型: x ← 1\n整数型の配列: v ← {1}\nx " + " ".join(map(generator.choice, picks))
        error = Interpreter(limits=Limits(steps=2000)).run(text).error
        kinds.add(error and error.kind)
    assert "syntax" in kinds
