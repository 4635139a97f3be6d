import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from bfs_lab.web.study.server import MAX_BYTES

CHECK = json.dumps({"call": "check", "lang": "en", "arguments": {"answers": {"イ": "poll()"}}})


def ask(served, method, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(served).netloc, timeout=30)
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.read()


def test_the_page_and_a_call(served):
    assert served.startswith("http://127.0.0.1:")
    assert b"bfs-lab site" in ask(served, "GET", "/")[1]
    _, body = ask(served, "POST", "/call", CHECK, Origin=served.rstrip("/"))
    assert json.loads(body.splitlines()[-1])["result"]["score"] == 1


@pytest.mark.parametrize(
    ("method", "path", "body", "headers", "status"),
    [
        ("GET", "/", None, {"Host": "rebound.example"}, 403),
        ("POST", "/call", CHECK, {"Origin": "http://other.example"}, 403),
        ("POST", "/call", CHECK, {"Origin": "null"}, 403),
        ("POST", "/call", None, {"Content_Length": str(MAX_BYTES + 1)}, 413),
        ("POST", "/call", "[1]", {}, 400),
        ("POST", "/call", "{", {}, 400),
        ("GET", "/README.md", None, {}, 404),
        ("GET", "/../README.md", None, {}, 404),
        ("PUT", "/", "", {}, 501),
    ],
)
def test_what_is_refused(served, method, path, body, headers, status):
    assert ask(served, method, path, body, **headers)[0] == status


def test_a_port_in_use(served, lab):
    result = lab("serve", "--port", urlsplit(served).port, "--no-browser")
    assert (result.status, served in result.err) == (2, True)
