"""The guards, on a server of the test's own."""

import base64
import http.client
import json
import socket

import pytest
from web.serving import Server

from support import run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    outer = tmp_path_factory.mktemp("guards")
    (outer / "secret.json").write_text('{"kind": "characters"}')
    running = Server(outer / "campaign")
    yield running
    running.stop()


def ask(server, path, body=None, *, token=True, **headers):
    cookie = {"Cookie": f"hackpress-{server.port}={server.address.rpartition('=')[2]}"} if token else {}
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    headers = {"Content-Type": "application/json", **cookie, **headers}
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


ROLL = {"command": "loot", "game": {}}


@pytest.mark.parametrize(
    "path",
    ["/", "/document", "/static/api.js", "/preview", "/fonts.css", "/made/a", "/?token=", "/?token=%C3%A9"],
)
@pytest.mark.slow
def test_nothing_is_served_without_the_token(server, path):
    assert ask(server, path, token=False).status == 403
    assert ask(server, path, Cookie=f"hackpress-{server.port}=wrong").status == 403


def test_the_first_visit_trades_the_token_for_a_cookie(server):
    response = ask(server, "/zine?file=a.md&" + server.address.partition("?")[2], token=False)
    assert (response.status, response.headers["Location"]) == (302, "/zine?file=a.md")
    assert "HttpOnly" in response.headers["Set-Cookie"] and "SameSite=" in response.headers["Set-Cookie"]
    assert ask(server, "/").status == ask(server, "/", Host=f"127.0.0.1:{server.port}").status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"token": False},
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "localhost:1@other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Content-Type": "text/plain"},
    ],
)
def test_a_write_from_elsewhere_is_refused(server, headers):
    before = sorted(server.folder.iterdir())
    assert ask(server, "/api/document.create", ROLL, **headers).status in (403, 415)
    assert sorted(server.folder.iterdir()) == before


def test_a_write_from_our_own_page_goes_through(server):
    answer = json.loads(ask(server, "/api/document.create", ROLL, Origin=server.origin).text)
    assert (server.folder / answer["result"]["file"]).is_file()


def test_no_path_leads_out(server):
    answer = ask(server, "/api/document.open", {"showing": {"file": "../secret.json"}})
    assert "outside the folder" in answer.text
    for path in ("/static/../app.py", "/static/%2e%2e/app.py", "/fonts/..%2f__init__.py", "/../secret.json"):
        assert ask(server, path).status in (400, 404)


def test_an_oversized_upload_is_refused_with_the_limit(server):
    data = base64.b64encode(bytes(11 * 2**20)).decode()
    response = ask(server, "/api/document.create", ROLL | {"values": {"seed": data}})
    assert response.status == 413 and "over the limit of 10 MB" in response.text


@pytest.mark.parametrize(
    "body", [[1], {"command": 5}, ROLL | {"values": {"count": {"a": []}}}, ROLL | {"x": 1}]
)
def test_a_malformed_request_gets_a_message(server, body):
    response = ask(server, "/api/document.create", body)
    assert response.status == 200 and json.loads(response.text)["problems"]


def test_pages_and_previews_have_their_policies(server):
    assert ask(server, "/").headers["Content-Security-Policy"].startswith("default-src 'self';")
    policy = ask(server, "/preview").headers["Content-Security-Policy"]
    assert policy.startswith("sandbox ") and "default-src 'none'" in policy and "script" not in policy


def test_it_listens_on_loopback_alone():
    from hackpress.web.server import _listen

    with _listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_or_a_file_for_a_folder_gets_a_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run("serve", tmp_path, "--no-open", "--port", taken.getsockname()[1])
    assert refused.code == 1 and "already in use" in refused.err
    (tmp_path / "file").touch()
    assert "it is a file" in run("serve", tmp_path / "file", "--no-open", "--port", 0).err
