"""Small programs give the same results under `run`, and as the Python that `translate` writes."""

import contextlib
import io

import pytest

from .records import Records, pick, write_lines

PHRASES = Records("phrases")
VALUES = Records("values")
FAULTS = Records("faults")


def printed_by(python):
    """Run a translation as a script, and return what it prints."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(compile(python, "translation.py", "exec"), {"__name__": "__main__"})
    return output.getvalue()


def run_both_ways(lab, folder, record, *keys):
    """Assert that the translation prints what `run` prints, and return what `run` gives."""
    arguments = [write_lines(folder / "program.txt", record["program"]), *record.get("options", [])]
    done = lab("run", *arguments, "--json")
    assert done.status == 0, done.err
    result = pick(done.json, "output", *keys)
    if done.json["warnings"]:
        result["warnings"] = len(done.json["warnings"])
    translated = lab("translate", *arguments, "--json")
    assert translated.status == 0, translated.err
    assert printed_by(translated.json["text"]) == "".join(f"{text}\n" for text in result["output"])
    return result


@PHRASES.each()
def test_a_phrase_keeps_its_meaning(lab, tmp_path, record):
    PHRASES.expect(record, run_both_ways(lab, tmp_path, record))


@VALUES.each()
def test_a_value_keeps_its_form_in_print_and_in_json(lab, tmp_path, record):
    VALUES.expect(record, run_both_ways(lab, tmp_path, record, "globals"))


@FAULTS.each()
def test_a_fault_keeps_its_status_and_its_line(lab, tmp_path, record):
    path = write_lines(tmp_path / "program.txt", record["program"])
    done = lab("run", path, *record.get("options", []), "--json")
    result = pick(done.json, "output", "error_kind", "error_line")
    FAULTS.expect(record, {"exit": done.status, **result})


@pytest.mark.parametrize("language", ["ja", "en"])
def test_a_translation_with_a_call_prints_what_run_prints(lab, tmp_path, language):
    lines = ["○整数型の配列: f(整数型の配列: a)", "  a を降順に並べる", "  return aの先頭から2個"]
    path = write_lines(tmp_path / "program.txt", lines)
    arguments = [path, "--call", "f({1, 3, 2})", "--lang", language]
    returned = printed_by(lab("translate", *arguments).out).splitlines()[0]
    assert returned.endswith("{3, 2}")
    assert returned in lab("run", *arguments).out.splitlines()
