"""In classes whose truth is known, nobody has another's work or comment, and no work vanishes."""

import random
from contextlib import ExitStack

import pytest

from bfs_lab.grader.classroom.identity import Settlement, identify
from bfs_lab.grader.classroom.responses import read_responses
from bfs_lab.grader.classroom.roster import read_roster
from bfs_lab.grader.classroom.roster_index import RosterIndex
from bfs_lab.grader.submissions.downloads import read_download
from bfs_lab.text.sheets import read_table

from . import made_up_classes as made_up


def read_run(works, layout, day, roster, folder):
    """Write one run's work and read it back. Return each attempt's evidence and its true work."""
    if layout in made_up.FORMS:
        sheet = read_table("f.csv", made_up.form_of(works, layout))
        responses = read_responses(sheet, {"イ": "イ"}, roster, lambda warning: None)
        found = [(response.evidence, int(response.answers["イ"])) for response in responses]
    else:
        (path := folder / "submissions.zip").write_bytes(made_up.download_of(works, layout, day))
        with ExitStack() as files:
            download = read_download([str(path)], files, "def f", None, RosterIndex(roster).lists)
            found = [
                (student.evidence, int(entry.read().split()[-1]))
                for student in download.students
                for entry in student.entries
                if entry.read
            ]
    by_serial = {work.serial: work for work in works}
    assert sorted(serial for _, serial in found) == sorted(by_serial)
    return [(evidence, by_serial[serial]) for evidence, serial in found]


def check_rows(attempts, roster, settlements=()):
    """Assert what must hold for any class, and return the identities."""
    identities = identify([evidence for evidence, _ in attempts], roster, settlements)
    assert sorted(n for row in identities.rows for n in row.attempts) == [*range(len(attempts))]
    for row in identities.rows:
        teams = {attempts[n][1].authors for n in row.attempts}
        assert len(teams) == 1, row
        if row.doubts:
            assert not row.people and all(row.key in doubt.en for doubt in row.doubts)
        elif roster:
            assert len(row.people) == len(team := teams.pop()), row
            assert all(any(one.number in person.numbers for one in team) for person in row.people)
    return identities


def outcome(attempts, identities):
    return {
        (frozenset(attempts[n][1].serial for n in row.attempts), row.key, row.name, row.doubts)
        for row in identities.rows
    }


def class_and_attempts(rng, layouts, has_roster, is_hard, folder):
    # Without a roster, nothing can tell two namesakes who give only their name. Teams itself would
    # put them in one folder.
    can_tell = "teams" not in layouts and (has_roster or not {*layouts} & {*made_up.ONLY_NAMES})
    pupils = made_up.make_class(rng, is_hard and can_tell)
    # Nor can anything tell a student from a namesake whose number they typed.
    runs = [
        [
            work._replace(typed=work.authors[0].number)
            if any(p.number == work.typed and p.name == work.authors[0].name for p in pupils)
            or (is_hard and can_tell and work.authors[0] in pupils[:2])
            else work
            for work in run
        ]
        for run in made_up.make_runs(rng, pupils, layouts[0], is_hard)
    ]
    roster = (
        read_roster("r.csv", made_up.roster_of(rng, pupils, layouts[0])) if has_roster else None
    )
    attempts = [
        attempt
        for day, works in enumerate(runs)
        for attempt in read_run(works, layouts[day % len(layouts)], day, roster, folder)
    ]
    return pupils, roster, attempts


@pytest.mark.parametrize("has_roster", [True, False])
@pytest.mark.parametrize("layout", made_up.LAYOUTS)
def test_an_ordinary_class_has_one_row_each_and_no_doubt(tmp_path, layout, has_roster):
    rng = random.Random(f"{layout} {has_roster}")
    for _ in range(5):
        _, roster, attempts = class_and_attempts(rng, [layout], has_roster, False, tmp_path)
        rows = check_rows(attempts, roster).rows
        assert len(rows) == len({work.authors for _, work in attempts})
        assert [row.doubts for row in rows if row.doubts] == []


@pytest.mark.parametrize("has_roster", [True, False])
@pytest.mark.parametrize("layout", made_up.LAYOUTS)
def test_namesakes_and_typos_never_mix_students_in_any_order(tmp_path, layout, has_roster):
    rng = random.Random(f"hard {layout} {has_roster}")
    for _ in range(5):
        _, roster, attempts = class_and_attempts(rng, [layout], has_roster, True, tmp_path)
        shuffled = rng.sample(attempts, len(attempts))
        expected = outcome(attempts, check_rows(attempts, roster))
        assert outcome(shuffled, check_rows(shuffled, roster)) == expected
        check_rows(shuffled[: len(shuffled) // 2], roster)


@pytest.mark.parametrize("layout", [name for name in made_up.LAYOUTS if name != "gradescope"])
def test_true_answers_settle_every_doubt_and_comments_reach_their_student(tmp_path, layout):
    rng = random.Random(f"settled {layout}")
    for _ in range(5):
        late = rng.choice(["number", "number_tag", "number_name", "name", "form_number"])
        pupils, roster, attempts = class_and_attempts(rng, [layout, late], True, True, tmp_path)
        settlements = []
        while doubted := [
            row for row in check_rows(attempts, roster, settlements).rows if row.doubts
        ]:
            row = rng.choice(doubted)
            settlement = Settlement(row.key, attempts[row.attempts[0]][1].authors[0].number)
            assert settlement not in settlements
            settlements.append(settlement)
        identities = check_rows(attempts, roster, settlements)
        for pupil in pupils:
            own = tuple(n for n, (_, work) in enumerate(attempts) if pupil in work.authors)
            found = identities.find(pupil.number)
            assert (found.row.attempts if found.row else ()) == own
            # A decision is saved with this evidence, and must lead back to the same student.
            with_decision = [*(evidence for evidence, _ in attempts), found.evidence]
            rows = identify(with_decision, roster, settlements).rows
            assert (*own, len(attempts)) in [row.attempts for row in rows]
