import random
import re

import pytest

from bfs_lab.pseudocode.interpreter import Interpreter
from bfs_lab.pseudocode.japanese import patterns
from bfs_lab.pseudocode.runtime.machine import Limits
from bfs_lab.pseudocode.syntax.phrase_parser import PhraseParser

from .cases import CASES

# Strings and a message's prose are the user's own text, so retyping leaves them alone.
KEPT = re.compile(r'("[^"\n]*"|^.*(?=旨))', re.MULTILINE)


def retyped(change):
    def retype(program, generator):
        parts = KEPT.split(program)
        return "".join(part if n % 2 else change(part, generator) for n, part in enumerate(parts))

    return retype


def numbered(program, generator):
    first = generator.randrange(1, 90)
    return "".join(
        f"{n}{generator.choice(':：')} {line}\n"
        for n, line in enumerate(program.splitlines(), first)
    )


RETYPINGS = {
    "as written": lambda program, generator: program,
    "tight": retyped(lambda text, _: re.sub(r"(?<![a-z]) +| +(?![a-z0-9])", "", text)),
    "loose": retyped(
        lambda text, g: re.sub(
            "[ぁ-ん]", lambda m: g.choice([" ", "　", "\t", ""]) + m[0] + g.choice([" ", ""]), text
        )
    ),
    "wide": retyped(
        lambda text, g: re.sub("[!-~]", lambda m: chr(ord(m[0]) + 0xFEE0 * g.randrange(2)), text)
    ),
    "numbered": numbered,
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_a_program_gives_its_result_however_typed(lab, case):
    slow = case.status == 3 or "recursion" in case.title
    for name, retype in list(RETYPINGS.items())[: 1 if slow else None]:
        program = retype(case.program, random.Random(case.title))
        result = lab("run", "-", *case.options, stdin=program)
        assert result.status == case.status, (name, program, result.err)
        if case.status == 0:
            assert result.out == case.expected, (name, program)
        else:
            assert case.expected.strip() in result.err, name
            assert not case.line or re.search(rf"line {case.line}: .*\n.*\n *\^\n", result.err), (
                name
            )


@pytest.mark.slow
def test_the_corpus_uses_every_pattern(lab, monkeypatch):
    used, phrase = set(), PhraseParser.phrase

    def spy(*arguments):
        match = phrase(*arguments)
        used.add(match and match[0])
        return match

    monkeypatch.setattr(PhraseParser, "phrase", spy)
    for case in CASES:
        if case.status == 0:
            lab("run", "-", *case.options, stdin=case.program)
    tables = [
        table
        for name, table in vars(patterns).items()
        if name.isupper()
        and isinstance(table, dict | list)
        and name not in ("PREFIXES", "DIVISIONS", "NEGATIONS")  # plain words
    ]
    assert {pattern for table in tables for pattern in table} - used == set()


@pytest.mark.parametrize("seed", range(4))
def test_mangled_text_gives_our_own_error(seed):
    generator = random.Random(seed)
    programs = [case.program for case in CASES if not case.options]
    kinds = set()
    for _ in range(150):
        text, donor = generator.choice(programs), generator.choice(programs)
        for _ in range(generator.randrange(1, 3)):
            cut, piece = generator.randrange(len(text) + 1), generator.randrange(len(donor))
            text = (
                text[:cut]
                + donor[piece : piece + generator.randrange(5)]
                + text[cut + generator.randrange(4) :]
            )
        error = Interpreter(limits=Limits(steps=2000, depth=50)).run(text).error
        kinds.add(error and error.kind)
    assert kinds - {None, "syntax", "open-blank"}  # some of the damage gets past the parser


@pytest.mark.parametrize(
    "text",
    [
        "(" * 999 + "1" + ")" * 999,
        "1" + "+1" * 999,
        "x" + "[1]" * 999,
        "if (true)\n" * 999,
        "x ← " + "9" * 9999,
        "x ← " + "xの行番号" * 999 + "1",
    ],
    ids=lambda text: text[:12],
)
def test_deep_or_long_text_is_refused(text):
    assert Interpreter().run(text).error.kind == "limit"


def test_nested_phrases_do_not_take_exponential_time():
    assert Interpreter().run("(true が " * 18 + "true" + " と等しい)" * 18 + " を出力").output == [
        "true"
    ]


def test_indentation_decides_between_two_valid_readings():
    lines = ["do", "while (false)", "1 を出力", "do", "while (false)", "endwhile", "while (false)"]
    for indents, output in (("0122210", []), ("0000110", ["1"])):
        text = "\n".join(" " * int(n) + line for n, line in zip(indents, lines, strict=True))
        outcome = Interpreter().run(text)
        assert (outcome.error, outcome.output) == (None, output)


@pytest.mark.parametrize(
    "case",
    # A shown program has no blanks, and names a labelled loop by its line.
    [
        case
        for case in CASES
        if case.status == 0 and "--fill" not in case.options and "の行から" not in case.program
    ],
    ids=lambda case: case.title,
)
def test_a_program_as_shown_means_the_same(lab, case):
    shown = lab("run", "-", "--show", *case.options, stdin=case.program).out
    without_numbers = "\n".join(line[5:] for line in shown.splitlines())
    assert lab("run", "-", *case.options, stdin=without_numbers).out == case.expected, shown
