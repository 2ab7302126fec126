"""Who is let in, and what a request can do. Every request goes to the tests' own server."""

import json
from base64 import b64encode
from http.client import HTTPConnection
from pathlib import Path

import httpx
import pytest

from gridwright.app.routes import MAX_REQUEST_BYTES

REQUESTS = [
    *(("GET", path) for path in ("/", "/js/main.js", "/api/status", "/api/file", "/nowhere")),
    *(("GET", path) for path in ("/api/puzzles", "/api/puzzles/a", "/play/a")),
    *(("POST", path) for path in ("/api/jobs/search", "/api/jobs/open", "/play", "/api/quit")),
    *((method, "/api/puzzles/a") for method in ("PUT", "DELETE", "OPTIONS")),
]
WORDS = {"puzzle": "crossword", "words": [{"word": "cat"}, {"word": "rat"}]}


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.origin, trust_env=False, timeout=120) as session:
        assert session.get(server.address).status_code == 200
        yield session


def last_message(client, kind, **job):
    return json.loads(client.post(f"/api/jobs/{kind}", json=job).text.splitlines()[-1])


def test_the_token_gives_a_cookie_that_scripts_cannot_read(client, server):
    assert "HttpOnly" in client.get(server.address).headers["set-cookie"]
    page = client.get("/", headers={"Origin": server.origin})
    assert page.status_code == 200
    assert "default-src 'self'" in page.headers["content-security-policy"]


@pytest.mark.parametrize("token", [None, "", "wrong", "é"])
def test_every_path_needs_the_token_or_its_cookie(client, server, token):
    client.cookies.clear()
    client.cookies.set(f"gridwright-{server.port}", "wrong")
    for method, path in REQUESTS:
        answer = client.request(method, path, params={} if token is None else {"token": token})
        assert (answer.status_code, answer.headers.get("set-cookie")) == (403, None), path


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(client, server, header):
    token = httpx.URL(server.address).params
    for method, path in REQUESTS:
        assert client.request(method, path, params=token, headers=header).status_code == 403, path


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="it reads Linux's socket table")
def test_it_listens_on_the_loopback_address_only(server):
    tables = [one.read_text() for one in Path("/proc/net").glob("tcp*")]
    sockets = [line.split() for table in tables for line in table.splitlines()[1:]]
    listening = [one[1] for one in sockets if one[3] == "0A"]
    port = f":{server.port:04X}"
    assert [address for address in listening if address.endswith(port)] == ["0100007F" + port]


def test_sizes_are_limited(client, server):
    connection = HTTPConnection("127.0.0.1", server.port)
    headers = {"Content-Length": str(MAX_REQUEST_BYTES + 1)}
    connection.request("POST", f"/api/jobs/open?{httpx.URL(server.address).params}", None, headers)
    assert connection.getresponse().status == 413
    connection.close()

    without_a_length = iter([b" " * MAX_REQUEST_BYTES, b" "])
    assert client.put("/api/puzzles/a", content=without_a_length).status_code == 413
    for excess in ({"seconds": 1e6}, {"seconds": 1, "mode": "versions", "count": 1000}):
        assert (
            client.post("/api/jobs/search", json={"document": WORDS, **excess}).status_code == 400
        )


def test_no_request_names_a_file_or_carries_code(client, tmp_path):
    secret, ran, code = tmp_path / "secret.txt", tmp_path / "ran", tmp_path / "rules.py"
    secret.write_text("XXX\nXXX\nXXX\n")  # It would pass as a shape, and as a list of fillers.
    code.write_text(f"open({str(ran)!r}, 'w')\ndef rules(m): pass")

    for option in ("rules", "fill", "shape", "start", "keep"):
        job = {"document": WORDS, "seconds": 1, option: str(code)}
        assert client.post("/api/jobs/search", json=job).status_code == 400
    for fields in ({"fill": str(secret)}, {"wishes": {"shape": str(secret)}}, {"rules": str(code)}):
        assert "error" in last_message(client, "search", document=WORDS | fields, seconds=1)
        data = b64encode(json.dumps(WORDS | fields).encode()).decode()
        opened = last_message(client, "open", name="a.json", data=data)
        assert "error" in opened or str(tmp_path) not in json.dumps(opened["done"]["document"])
        assert "XXX" not in json.dumps(opened)
    assert "empty" in last_message(client, "open", name=str(secret), data="")["error"]["message"]

    (solution,) = last_message(client, "search", document=WORDS, seconds=5)["done"]["solutions"]
    saved = solution["result"]
    in_a_shape = saved | {"wishes": {"shape": str(secret)}}
    assert "error" in last_message(client, "search", document=WORDS, seconds=1, keep=in_a_shape)
    ruled = saved | {"rules": str(code)}
    assert "done" in last_message(client, "search", document=WORDS, seconds=5, keep=ruled)
    assert not ran.exists()
    assert client.get("/%2e%2e/routes.py").status_code == 404


@pytest.mark.parametrize("arguments", [["missing.txt"], ["--rules", "missing.py"]])
def test_a_missing_file_is_refused_at_the_terminal(gridwright, arguments):
    ended = gridwright("app", "--no-browser", "--port", 0, *arguments)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert f"{arguments[-1]}: cannot be read" in ended.stderr


def test_a_port_in_use_is_refused(gridwright, server, scratch, monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_APP_DIR", str(scratch))
    ended = gridwright("app", "--no-browser", "--port", server.port)
    assert ended.returncode == 2
    assert "--port 0" in ended.stderr
