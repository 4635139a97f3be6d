from .papers import programs


def test_every_published_program_runs_with_its_text_untouched(lab, sources, tmp_path):
    entries = list(programs(sources, tmp_path))
    results = {
        entry["program"]: lab("run", str(entry["path"]), *entry["options"]) for entry in entries
    }
    assert len(entries) > 50
    assert {
        entry["program"]: result
        for entry in entries
        if (result := results[entry["program"]]).status
        or entry["prints"] not in result.out.replace(".0", "")  # the key writes 80.0 as 80
    } == {}
