"""What the teacher's page refuses, and what it keeps inside its folder."""

import html
import io
import json
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from werkzeug.test import Client

from bfs_lab.web.teach.pages import MAX_UPLOAD_BYTES
from bfs_lab.web.teach.server import TeachServer

from ....contract.stored_files import STORED
from ...grader.uploading import notebook, write_folder, zipped
from .terms import MOODLE, RIGHT, SLIP, write_task


def status_of(address, method="GET", path=None, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port)
    connection.request(
        method,
        path or parts.path,
        headers={name.replace("_", "-"): text for name, text in headers.items()},
    )
    return connection.getresponse().status


def test_only_the_printed_address_is_answered(address, term):
    own = urlsplit(address).path
    assert (urlsplit(address).hostname, status_of(address)) == ("127.0.0.1", 200)
    for path in ("/", "/static/teach.js", f"{own[:-2]}/", "/%E3%81%82/"):
        assert status_of(address, path=path) == 403
    assert status_of(address, Host="rebound.example") == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert status_of(address, "POST", f"{own}pick", Origin=origin) == 403
    large = {
        "Content_Length": str(MAX_UPLOAD_BYTES + 1),
        "Content_Type": "multipart/form-data; boundary=x",
    }
    assert status_of(address, "POST", f"{own}class/new/knight", **large) == 413
    assert [
        status_of(address, path=own + path) for path in ("task/..", "class/x/", "job/x", "x")
    ] == [404] * 4
    assert [*term.iterdir()] == []


@pytest.fixture
def ask(term):
    """Return a function that sends a form, follows any job, and gives the page that results."""
    server = TeachServer(str(term), 0, "en")
    client = Client(server._app)

    def send(path, **fields):
        response = client.open(
            path, method="POST" if fields else "GET", data=fields, follow_redirects=True
        )
        while 'id="job"' in response.text:
            response = client.get(response.request.path, follow_redirects=True)
        return response

    yield send
    server.server_close()


def file(name, content):
    return io.BytesIO(content if isinstance(content, bytes) else content.encode()), name


def seen_on(response):
    return html.unescape(re.search('name="seen" value="([^"]*)"', response.text)[1])


def test_nothing_outside_the_folder_is_touched(ask, term, tmp_path):
    write_task(term)
    outside = write_task(tmp_path)
    (term / "beyond").symlink_to(outside)
    assert (ask("/task/beyond").status_code, "beyond" in ask("/").text) == (404, False)
    for name in ("../up", "CON", "week3", "knight"):
        assert (
            'class="error"'
            in ask("/new", name=name, program="1 を出力する", key="", language="").text
        )
    assert ask("/class/new/week3", name="../up", work=file("a.py", RIGHT)).status_code == 400
    assert "100/100" in ask("/class/new/week3", work=file("../../../../2401001.py", RIGHT)).text
    assert {path.name for path in tmp_path.iterdir()} - {"cache"} == {"term", "week3"}


def test_bad_input_is_named_and_replaces_nothing(ask, term):
    write_task(term)
    before, seen = (term / "week3/cases.txt").read_text(), seen_on(ask("/task/week3"))
    refused = ask("/task/week3", seen=seen, shown="total({1})", hidden="totl({2})")
    assert "totl" in refused.text and (term / "week3/cases.txt").read_text() == before
    (term / "week3/cases.txt").write_text(before + "total({9})\n")
    refused = ask("/task/week3", seen=seen, shown="total({1})", hidden="total({8})")
    assert re.search(r'(?s)id="conflicts".*total\(\{9\}\).*total\(\{8\}\)', refused.text)
    listed = ask("/class/new/week3", work=file("Ben Baba.py", SLIP), roster=file("r.csv", MOODLE))
    assert ask("/class/week3/drop", roster=file("r.csv", "")).status_code == 400
    assert "1 of 5 matched" in ask("/class/week3/").text
    assert "marked separately" in ask("/class/week3/drop", work=file("f.csv", "name,ア\nA,1")).text
    assert "set aside" in ask("/class/week3/drop/1", aside="").text
    path = re.search('href="(/class/week3/student/[^"]*)"', listed.text)[1]
    refused = ask(path, seen=seen_on(ask(path)), score="120", comment="kept here", next="")
    assert (refused.status_code, "kept here" in refused.text) == (400, True)
    assert "Decision" not in (term / "week3.json").read_text()


def test_a_download_in_doubt_is_shown_before_anything_is_saved(ask, term):
    write_task(term)
    mixed = zipped({"Ann.py": RIGHT, "Ann.ipynb": notebook(SLIP)})
    assert "check how this was read" in ask("/class/new/week3", work=file("class.zip", mixed)).text
    assert not (term / "week3.json").exists()
    assert "Layout: plain, with 2 students" in ask("/class/week3/drop/0", layout="plain").text


def test_results_that_a_release_saved_open_on_every_page(ask, term):
    stored = STORED / "8f43c09/class"
    files = [stored / "results.json", *(stored / "binary-search").iterdir()]
    write_folder(term, {path.relative_to(stored): path.read_bytes() for path in files})
    listed = ask("/class/results/").text
    paths = {*re.findall('href="(/class/results/student/[^"]*)"', listed)}
    assert len(paths) == len(json.loads(files[0].read_bytes())["results"])
    for path in (
        *paths,
        "/class/results/glance",
        "/class/results/return",
        "/class/results/return/marks.csv",
    ):
        assert ask(path).status_code == 200
    assert (term / "results.json").read_bytes() == files[0].read_bytes()


def test_a_decision_is_saved_refused_when_stale_and_undone(ask, term):
    write_task(term)
    work = [file("Ann Aoki.py", RIGHT), file("Ben Baba.py", RIGHT)]
    listed = ask("/class/new/week3", work=work, roster=file("Grades.csv", MOODLE)).text
    path = re.search('href="(/class/week3/student/[^"]*)">Ann', listed)[1]
    shown = ask(path)
    place = re.search('data-place="([^"]*:2)"', shown.text)[1]
    form = {"seen": seen_on(shown), "next": "", "then": path.rpartition("/")[2], "comment": "Good."}
    saved = ask(path, **form, score="8/10", place=place, line="Avoid this name.").text
    assert 'id="mark">80/100' in saved and "Avoid this name." in saved
    assert ask(path, **form, score="70").status_code == 409
    assert "Ann Aoki,Submitted for grading,16," in ask("/class/week3/return/gradebook.csv").text

    action = html.unescape(re.search('name="action" value="([^"]*)"', saved)[1])
    assert "80/100" not in ask("/class/week3/undo", action=action).text
    assert "Avoid this name." not in ask(path).text
    assert "50/100" in ask("/class/week3/absent", person="105", score="50").text
    assert "Regrading changed" in ask("/class/week3/regrade", go="1").text
