"""The docs' examples run, and their links and test names exist."""

import re
import shlex

import pytest

from .processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.no_cover
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "console") or blocks(p, "python")], ids=lambda p: p.name
)
def test_examples_print_what_they_show(page, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if ".ja." in page.name:
        monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    for name, text in re.findall(
        r"^```text (\S+)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    ):
        (tmp_path / name).write_text(text, "utf-8")
    for code in blocks(page, "python"):
        exec(code, {})
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, shown = example.split("\n", 1)
        words = shlex.split(re.sub("^bfs-lab", "python -m bfs_lab", line))
        result = command(*words[2:])
        pattern = ".*".join(map(re.escape, re.split("^…\n", shown, flags=re.MULTILINE)))
        assert re.fullmatch(pattern, result.out + result.err, re.DOTALL), (
            f"{line}\n{result.out}{result.err}"
        )


@EACH_PAGE
def test_links_and_named_tests_exist(page):
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!http)([^)#\s]+\.\w+|LICENSE)[)#]", text):
        assert (page.parent / link).exists(), link
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    for name in re.findall(r"`(test_\w+)`", text):
        assert f"def {name}(" in tests
