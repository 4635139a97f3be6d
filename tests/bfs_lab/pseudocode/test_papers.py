from .papers import programs


def test_every_published_program_runs_with_its_text_untouched(lab, sources, tmp_path):
    entries = list(programs(sources, tmp_path))
    results = {each["program"]: lab("run", str(each["path"]), *each["options"]) for each in entries}
    assert len(entries) > 50
    assert {
        each["program"]: result
        for each in entries
        if (result := results[each["program"]]).status
        or each["prints"] not in result.out.replace(".0", "")  # the key writes 80.0 as 80
    } == {}
