"""With a key, `choose` searches for an input that refutes each other choice."""

import pytest


@pytest.mark.parametrize("name", ["a_key_ties", "b_key_literals", "c_key_state", "d_key_scalar"])
def test_every_other_choice_is_refuted(lab, sources, name):
    question = sources.parent / f"faults/questions/04{name}.txt"
    choices = lab("choose", question, "--key", "ア", "--json").json["choices"]
    assert {choices[label]["verdict"] for label in choices.keys() - {"ア"}} == {"refuted"}
