"""Saved results only grow, and the mark that counts is derived from them."""

import json
from random import Random

import pytest

from bfs_lab.grader.classroom import marking as marking_module
from bfs_lab.text.errors import UserError

from .saved_terms import Work, run, scores, start

ANN, ANN_AGAIN, BEN = Work("ann", "a", 5), Work("ann", "b", 15), Work("ben", "a", 10)
OUT_OF_10 = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,ann,,10\nParticipant 2,ben,,10"


def saved(*runs):
    text = None
    for works in runs:
        text = run(text, works).saved()
    return text


def decide(text, rows, name="o.csv", **options):
    return run(text, sheet=(name, "student,score,comment,attempt\n" + rows), **options)


def test_old_work_given_again_adds_nothing_and_does_not_count():
    text, warnings = saved([ANN, BEN], [ANN_AGAIN]), []
    again = run(text, [ANN, BEN], warn=warnings.append)
    assert (again.saved(), scores(again)) == (text, {"ann": 15, "ben": 10})
    assert [warning.en.endswith(": ann (attempt 1)") for warning in warnings] == [True]
    contents = [content["text"] for content in json.loads(text)["contents"].values()]
    assert (contents.count("a"), contents.count("b")) == (1, 1)


def test_a_download_given_before_one_that_is_saved_is_the_older():
    assert scores(run(saved([ANN_AGAIN]), [ANN, ANN_AGAIN])) == {"ann": 15}


def test_the_teacher_can_choose_an_earlier_attempt_and_take_that_back():
    text = saved([ANN_AGAIN], [ANN])
    assert "had more marks: 15" in run(text).results[0].review[0].en
    chosen = decide(text, "ann,,,1")
    assert (scores(chosen), chosen.results[0].review) == ({"ann": 15}, [])
    later = run(chosen.saved(), [Work("ann", "c", 20)])
    assert (scores(later), "has changed" in later.results[0].review[0].en) == ({"ann": 15}, True)
    assert scores(decide(later.saved(), "ann,,,(remove)")) == {"ann": 20}
    with pytest.raises(UserError, match="has 2 attempts"):
        decide(text, "ann,,,3")


@pytest.mark.parametrize("status", ["not-graded", "timeout", "memory"])
def test_a_fault_never_replaces_a_mark(status):
    (result,) = run(saved([ANN]), [Work("ann", "a", 0, status)]).results
    assert (result.marks()[0], result.withheld) == (5, None)


def test_a_slip_that_a_busy_machine_missed_keeps_its_credit():
    text = saved([ANN._replace(credit=7)])
    assert scores(run(text, [ANN])) == {"ann": 12}
    assert scores(run(text, [ANN._replace(score=4)])) == {"ann": 4}


def test_a_stricter_limit_does_replace_a_mark():
    assert scores(run(saved([ANN]), [Work("ann", "a", 0, "timeout")], limits="short")) == {"ann": 0}


def test_a_fault_on_new_work_keeps_the_earlier_mark_back():
    (result,) = run(saved([ANN]), [Work("ann", "b", 0, "not-graded")]).results
    assert (result.marks()[0], "Attempt 2 has not been" in result.withheld.en) == (5, True)


def test_sheets_add_up_and_only_a_removal_removes():
    text = decide(saved([ANN, BEN]), "ann,11,Good.").saved()
    text = decide(text, "ben,12\nann,13", "ta.csv").saved()
    warnings = []
    old_sheet = decide(text, "ann,11,Good.", warn=warnings.append)
    assert (old_sheet.saved(), scores(old_sheet)) == (text, {"ann": 13, "ben": 12})
    assert scores(decide(text, "ann,13", "ta.csv", warn=warnings.append))["ben"] == 12
    assert ("A later decision" in warnings[0].en, "ben: score" in warnings[1].en) == (True, True)
    removed = decide(text, "ann,（取消）")
    assert (scores(removed)["ann"], removed.results[0].override.comment) == (5, "Good.")
    assert scores(decide(removed.saved(), "ann,11,Good."))["ann"] == 11


def test_a_settlement_is_saved_and_can_be_removed():
    text = saved([ANN, BEN])
    key = start(text)[0].ledger.histories[1].row.key
    settled = run(text, sheet=("o.csv", f"work,student\n{key},ann\nw0,ann")).saved()
    assert scores(run(settled)) == {"ann": 10}
    removed = run(settled, sheet=("o.csv", f"work,student\n{key},(remove)"))
    assert scores(removed) == {"ann": 5, "ben": 10}


@pytest.mark.parametrize("typed", ["8/10", "80%", "８０％", "4 ／ 5", "16", "16点", "8点/10点"])
def test_ways_to_write_a_score(typed):
    result = decide(saved([ANN]), f"ann,{typed}", roster=OUT_OF_10).results[0]
    assert (result.marks(), result.withheld) == ((16, 20), None)


@pytest.mark.parametrize("typed", ["11/10", "101%", "0/0", "21", "-1", "8/", "10-Aug"])
def test_an_impossible_score_is_refused(typed):
    with pytest.raises(UserError, match=r"o\.csv line 2.*8/10 or 80%"):
        decide(saved([ANN]), f"ann,{typed}")


def test_bare_numbers_that_fit_the_gradebooks_scale_raise_a_question():
    text = decide(saved([ANN, BEN]), "ann,8\nben,0").saved()
    ann, ben = run(text, roster=OUT_OF_10).results
    assert ("Write 8/10 or 8/20" in ann.withheld.en, ben.withheld) == (True, None)
    for rows in "ann,8/20", "ann,8\nben,17":
        ann = decide(text, rows, roster=OUT_OF_10).results[0]
        assert (ann.marks()[0], ann.withheld) == (8, None)


def test_a_percentage_that_a_spreadsheet_made_a_fraction_raises_a_question():
    text = run(None, [ANN, BEN], marks=100).saved()
    ann, ben = decide(text, "ann,0.8\nben,85", marks=100).results
    assert ("Write 0.8/1 or 0.8/100" in ann.withheld.en, ben.withheld) == (True, None)


@pytest.mark.parametrize("marks", [20, 40])
def test_a_changed_task_never_mixes_marks_in_silence(marks):
    text, changed = decide(saved([ANN, BEN]), "ann,10").saved(), {"version": "2", "marks": marks}
    with pytest.raises(UserError, match="Not in this run: ben"):
        run(text, [ANN], **changed)
    interrupted = run(text, [ANN], regrade=True, **changed)
    ann, ben = run(interrupted.saved(), **changed).results
    assert (interrupted.unreached, ann.marks()) == (["ben"], (marks / 2, marks))
    assert "10/20, is from before the task" in ben.withheld.en


def test_a_long_run_saves_as_it_goes(monkeypatch):
    monkeypatch.setattr(marking_module, "_SECONDS_BETWEEN_SAVES", 0)
    kept = []
    marking, results = start(None, [ANN, BEN], keep=lambda merge: kept.append(merge(None)))
    marking.add(*next(iter(results.items())))
    marking.save_now_and_then()
    ann, ben = run(kept[0]).results
    assert (ann.marks()[0], "not been graded yet" in ben.withheld.en) == (5, True)


@pytest.mark.parametrize("seed", range(5))
def test_graders_who_save_in_any_order_lose_nothing(seed):
    random, text, expected, running = Random(seed), None, {}, []
    for number in range(12):
        work = Work(f"student {'abcdefghijkl'[number]}", str(number), random.randrange(20))
        sheet = ("o.csv", f"student,comment\n{work.name},note {number}")
        running.append(run(text, [work], sheet=sheet))
        expected[work.name] = work.score, f"note {number}"
        for marks in random.choices(running, k=2) + running * (number == 11):
            before = json.loads(text)["records"] if text else []
            text = marks.saved(text)
            assert json.loads(text)["records"][: len(before)] == before
    results = run(text).results
    assert {one.student: (one.marks()[0], one.override.comment) for one in results} == expected


@pytest.mark.parametrize(
    ("good", "damaged"),
    [
        ('"format":2', '"format":3'),
        ('"type":"Grading"', '"type":"Other"'),
        ('"attempt":"', '"attempt":"x'),
        ('"content":"', '"content":"x'),
        ('"outcome":"', '"outcome":"x'),
        ('"value":"11.0"', '"value":"eleven"'),
        ('"credit":0', '"credit":null'),
        ('"records":[', '"records":[],"lost":['),
    ],
)
def test_damaged_results_are_refused(good, damaged):
    text = decide(saved([ANN]), "ann,11").saved()
    with pytest.raises(UserError, match=r"s\.json is not a file of results"):
        run(text.replace(good, damaged))
