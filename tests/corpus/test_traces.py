"""Traces keep their lines, their variables' values and their output."""

from .records import Records, pick, write_lines

TRACES = Records("traces")


def steps(trace):
    """Return a trace without its notes, and with a step's empty parts left out."""
    keys = ("line", "changes", "gone", "output", "queue", "visited", "depth")
    return {
        **pick(trace, "cut", "diverges_at"),
        "steps": [{key: step[key] for key in keys if step[key]} for step in trace["steps"]],
    }


@TRACES.each(lambda record: "program" in record)
def test_a_program_keeps_its_trace(lab, tmp_path, record):
    path = write_lines(tmp_path / "program.txt", record["program"])
    done = lab("run", path, *record["options"], "--trace", "--json")
    trace = done.json["trace"]
    result = pick(done.json, "output", "return", "error_kind", "error_line", "line_counts")
    deepest = max((step["stack"] for step in trace["steps"]), key=len)
    TRACES.expect(record, {"exit": done.status, **result, "deepest": deepest, **steps(trace)})


@TRACES.each(lambda record: "program" not in record)
def test_a_built_in_exercise_keeps_its_trace(lab, record):
    done = lab("trace", *record["options"], "--json")
    TRACES.expect(record, {"exit": done.status, **steps(done.json)})
