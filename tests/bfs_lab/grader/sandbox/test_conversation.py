"""Answers are checked a row at a time, with the same outcome as if each were checked at once."""

import json

import pytest

from bfs_lab.grader.sandbox.conversation import Conversation
from bfs_lab.grader.sandbox.limits import Limits, Meter
from bfs_lab.grader.sandbox.stops import StoppedError

VALUE, MISSING = '["value", 1]', '["missing", "checkio"]'
MOVE = ["moves", "a1-b3"]


class ScriptedInterpreter:
    """It gives these answers in turn, and each takes one second."""

    def __init__(self, answers):
        self.answers, self.asked = answers, []

    def start(self, job, on_message):
        pass

    def ask(self, request, seconds):
        self.asked.append(json.loads(request))
        self.last_seconds = min(1, seconds)
        if seconds < 1:
            raise StoppedError("timeout")
        return self.answers[len(self.asked) - 1]


def converse(answers, requests, total_seconds=60):
    interpreter, meter = ScriptedInterpreter(answers), Meter()
    job = {"harness": "bfs_lab.exercises.knight.guest.harness"}
    replies = Conversation(interpreter, job, Limits(2, total_seconds), meter).ask_all(requests)
    return [reply.kind for reply in replies], interpreter.asked, meter


def test_each_request_arrives_whole_and_alone():
    requests = [None, *(["moves", move] for move in ('"], ["', "桂\n\\", [[], {"a": 1.0}], None))]
    kinds, asked, _ = converse(['["value", null]', VALUE, MISSING, VALUE, VALUE], requests)
    assert (kinds, asked) == (["value", "value", "missing", "value", "value"], requests)


def test_nothing_after_a_forged_value_counts():
    kinds, _, meter = converse([VALUE, '["value", []]', VALUE, VALUE], [MOVE] * 4)
    assert (kinds, meter.seconds) == (["value", "crash"], 2)


@pytest.mark.parametrize(
    ("first", "answer", "kind"),
    [
        (MOVE, '["memory", null]', "memory"),
        (MOVE, json.dumps(["value", [0] * 1000]), "crash"),
        (None, MISSING, "missing"),
    ],
    ids=["out of memory", "long and forged", "not loaded"],
)
def test_nothing_is_run_after_an_answer_that_ends_the_conversation(first, answer, kind):
    assert converse([answer, VALUE], [first, MOVE])[:2] == ([kind], [first])


def test_the_total_time_runs_out_within_a_row():
    kinds, _, meter = converse([VALUE] * 5, [MOVE] * 5, total_seconds=2.5)
    assert (kinds, meter.seconds, meter.ran_out) == (["value", "value", "timeout"], 2.5, True)
