import json
import re
import shutil

import pytest

from bfs_lab.web.study.pyodide import TARBALL
from bfs_lab.web.study.site import page_sources

from ....processes import ROOT, python


@pytest.fixture
def without_npm(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def test_without_npm_it_says_what_to_install(lab, tmp_path, without_npm):
    result = lab("site", tmp_path / "s.html")
    assert (result.status, "Node.js" in result.err, "--pyodide" in result.err) == (2, True, True)


def test_another_tarball_is_refused(lab, tmp_path):
    (tmp_path / "p.tgz").write_bytes(b"other")
    result = lab("site", tmp_path / "s.html", "--pyodide", tmp_path / "p.tgz")
    assert (result.status, "SHA-256" in result.err) == (2, True)
    assert not (tmp_path / "s.html").exists()


def test_a_users_own_file_is_not_replaced(lab, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert lab("site", tmp_path / "index.html").status == 2
    assert (tmp_path / "index.html").read_text() == "mine"


def test_the_pages_sources_run_without_the_teachers_code(tmp_path):
    sources = page_sources()
    assert [name for name in sources if "/guest/" in name or "/grad" in name] == [
        "bfs_lab/api/grade.py"
    ]
    for name, text in sources.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    request = json.dumps({"call": "check", "lang": "en", "arguments": {"answers": {"d": "3"}}})
    script = f"from bfs_lab.web.study.bridge import reply; print(reply({request!r}, len))"
    done = python("-S", "-E", "-c", script, cwd=tmp_path)
    assert json.loads(done.stdout)["result"]["answers"]["エ"]["verdict"] == "wrong"


@pytest.mark.slow
def test_a_given_tarball_is_kept_and_gives_the_same_file(lab, tmp_path, site_folder, without_npm):
    file = tmp_path / "s.html"
    assert lab("site", file, "--pyodide", site_folder / TARBALL).status == 0
    assert lab("site", file, "--json").json["bytes"] == file.stat().st_size <= 10_000_000
    assert file.read_bytes() == (site_folder / "study.html").read_bytes()
    assert "Mozilla Public License" in file.read_text("utf-8")


def test_npms_error_is_shown_and_not_its_warning(lab, tmp_path, without_npm):
    (tmp_path / "npm").write_text(
        "#!/bin/sh\necho npm warn old >&2; echo npm error offline >&2; exit 1"
    )
    (tmp_path / "npm").chmod(0o755)
    error = lab("site", tmp_path / "s.html").err
    assert ("offline" in error, "warn old" in error) == (True, False)


@pytest.mark.slow
def test_a_teachers_question_is_added_without_its_hidden_cases(lab, tmp_path, site_folder):
    task = shutil.copytree(ROOT / "docs/tasks/binary-search", tmp_path / "week3")
    (task / "cases.txt").write_text(
        "[shown]\nsearch({2, 4}, 4)\n[hidden]\nsearch({1, 31337}, 1)", "utf-8"
    )
    result = lab("site", tmp_path / "s.html", "--task", task, "--pyodide", site_folder / TARBALL)
    assert (result.status, "holds the keys" in result.err) == (0, True)
    content = re.search(
        'id="content"[^>]*>(.*)</script>', (tmp_path / "s.html").read_text("utf-8")
    )[1]
    added = json.loads(content)["questions"][1]
    assert (added["id"], added["files"]["cases.txt"]) == ("task-week3", "search({2, 4}, 4)")
    assert "31337" not in content and tmp_path.name not in content
