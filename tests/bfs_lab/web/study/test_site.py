import json

import pytest

from bfs_lab.web.study.pyodide import TARBALL
from bfs_lab.web.study.site import page_sources

from ....processes import python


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
