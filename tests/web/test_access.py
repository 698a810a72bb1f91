"""No test listens beyond loopback: the test client only tells the application where a request arrived."""

import signal
import socket

import httpx
import pytest
from fastapi.testclient import TestClient
from web.sample import serving

from twinlex.errors import InputError
from twinlex.web.access import token_for
from twinlex.web.app import create_app

TOKEN = "0123456789abcdefghij"
ELSEWHERE = "http://192.0.2.1:8000"


def test_every_address_but_loopback_gets_a_token():
    assert [token_for(address, None) for address in ("127.0.0.1", "127.0.1.1", "::1")] == [None] * 3
    tokens = {token_for(address, None) for address in ("0.0.0.0", "::", "192.0.2.1")}
    assert [len(token) for token in tokens] == [24] * 3
    assert token_for("127.0.0.1", TOKEN) == TOKEN
    for weak in ("", "secret", "long enough, but with spaces"):
        with pytest.raises(InputError, match="16"):
            token_for("0.0.0.0", weak)


def test_without_a_token_only_loopback_is_answered(client, service):
    for host in ("localhost:8000", "LOCALHOST", "127.0.0.1:9000", "[::1]:8000"):
        assert client.get("/api/info", headers={"host": host}).status_code == 200
    for host in ("example.org", "localhost.example.org", "127.0.0.1.example.org", "[", ""):
        assert client.get("/api/info", headers={"host": host}).status_code == 403
    outside = TestClient(create_app(service), base_url=ELSEWHERE)
    assert outside.get("/api/info", headers={"host": "localhost"}).status_code == 403


def test_pages_of_other_origins_are_refused(client):
    verdict = {"terms": {"de": "Welle", "en": "wave"}, "accepted": True}
    for origin in ("http://example.org", "http://127.0.0.1:9000", "null"):
        assert client.put("/api/decisions", json=verdict, headers={"origin": origin}).status_code == 403
    assert client.get("/api/decisions").json() == []
    assert client.put("/api/decisions", json=verdict, headers={"origin": "http://127.0.0.1:8000"}).status_code == 204


def test_the_token_guards_all_but_the_health_check_and_the_survey(service):
    app = create_app(service, TOKEN)
    client = TestClient(app, base_url=ELSEWHERE)
    guarded = [path for path in app.openapi()["paths"] if path != "/api/health" and "/survey" not in path]
    for path in ("/", "/openapi.json", "/?token=wrong-ü", *guarded):
        assert client.get(path).status_code == 401
        assert client.get(path, headers={"authorization": f"Bearer {service.survey.invitation}"}).status_code == 401
    assert client.get("/api/info", headers={"authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert client.get("/api/health").json() == {"status": "ok"}
    assert client.get("/api/survey", headers={"authorization": f"Bearer {service.survey.invitation}"}).is_success


def test_the_link_trades_its_token_for_a_cookie(service):
    client = TestClient(create_app(service, TOKEN), base_url=ELSEWHERE)
    welcome = client.get(f"/?q=welding&token={TOKEN}&q=flux")
    assert str(welcome.url) == f"{ELSEWHERE}/?q=welding&q=flux"
    assert "httponly" in welcome.history[0].headers["set-cookie"].lower()
    assert client.get("/api/info").status_code == 200


def test_every_response_forbids_foreign_content(client):
    for path in ("/", "/api/health", "/missing"):
        assert client.get(path).headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")


def test_the_command_prints_a_link_that_works_and_stops_cleanly(model_folder):
    with serving("--model", model_folder, "--token", TOKEN) as server, httpx.Client(timeout=60) as client:
        assert client.get(f"{server.url}/api/info").status_code == 401
        assert "<title>twinlex</title>" in client.get(server.links[0], follow_redirects=True).text
        assert client.get(f"{server.url}/api/info").json()["terms"] == {"de": 41, "en": 41}
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0


def test_a_port_in_use_is_named(cli, model_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in cli("serve", "--model", model_folder, "--port", port, status=1).stderr
