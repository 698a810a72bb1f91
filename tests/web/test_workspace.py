"""Documents that are handed to the server, and the builds from them."""

import shutil
import time

import psutil
import pytest
from fastapi.testclient import TestClient
from web.sample import EXAMPLES

import twinlex
from twinlex.web.app import Service, create_app
from twinlex.workspace import uploads

NOTE = "The boiler of the new plant feeds its steam to a quenchwheel, and the pump keeps the water moving through it."
NOTIZ = "Der Kessel der neuen Anlage liefert den Dampf für das Löschrad, und die Pumpe hält das Wasser in Bewegung."


def serve(*arguments, workspace):
    return TestClient(create_app(Service.open(*arguments, workspace=workspace)), base_url="http://localhost")


@pytest.fixture
def client(model_folder, tmp_path):
    with serve(model_folder, workspace=tmp_path / "workspace") as opened:
        yield opened


def hand_in(client, name, content):
    return client.post("/api/workspace/files", params={"name": name}, content=content)


def names(client):
    return [file["name"] for file in client.get("/api/workspace").json()["files"]]


def finished(client):
    while (status := client.get("/api/workspace").json())["state"] == "building":
        time.sleep(0.1)
    return status


def found(client, words):
    return [hit["id"] for hit in client.get("/api/search", params={"q": words}).json()["results"]]


def test_a_build_learns_the_new_terms_and_the_decisions_stay_the_bases(built, tmp_path):
    base, folder = shutil.copytree(built, tmp_path / "base"), tmp_path / "workspace"
    pair = {"de": "Löschrad", "en": "pump"}
    with serve(base, workspace=folder) as client:
        for path in sorted(EXAMPLES.glob("*/*.md")):
            text = path.read_text("utf-8").replace("Zahnrad", "Löschrad").replace("Zahnräder", "Löschräder")
            assert hand_in(client, path.name, text).status_code == 201
        assert client.get("/api/term?q=de:Löschrad").json()["count"] == 0
        client.put("/api/decisions", json={"terms": pair, "accepted": True})
        assert client.post("/api/workspace/build").json()["state"] == "building"
        assert client.get("/api/info").json()["documents"] is None

        report = finished(client)["report"]
        assert (report["learned"], report["documents"]) == (True, {"de": 10, "en": 10})
        assert client.get("/api/term?q=de:Löschrad").json()["count"] > 0
        assert found(client, "de:Löschrad")[0] == "getriebe.md"
        assert client.get("/api/translate?q=de:Löschrad").json()["results"][0]["glossary"]
        client.put("/api/decisions", json={"terms": pair, "accepted": False})
    assert twinlex.load(base).decisions.glossary(("de", "en")).rejected == (("Löschrad", "pump"),)
    assert twinlex.load(base).fingerprint == twinlex.load(built).fingerprint

    with serve(base, workspace=folder) as client:
        assert client.get("/api/workspace").json()["state"] == "ready"
        assert client.get("/api/term?q=de:Löschrad").json()["count"] > 0
        assert client.delete("/api/workspace").status_code == 204
        assert client.get("/api/term?q=de:Löschrad").json()["count"] == 0
        assert len(client.get("/api/decisions").json()) == 1
    assert [path.name for path in folder.rglob("*") if path.is_file() and path.stat().st_size] == ["workspace.json"]


def test_a_stopped_build_resumes_and_a_cancelled_one_does_not(model_folder, saved, tmp_path):
    def restarted():
        return serve(model_folder, saved / "index", workspace=tmp_path / "workspace")

    def building():
        return [child for child in psutil.Process().children() if "workspace.builder" in " ".join(child.cmdline())]

    with restarted() as client:
        hand_in(client, "note.txt", NOTE)
        hand_in(client, "scan.png", b"\x89PNG\r\n")
        client.post("/api/workspace/build")
        assert building()
        with restarted() as second:
            assert "Another server" in second.post("/api/workspace/build").json()["detail"]
        assert client.delete("/api/workspace/build").json()["state"] == "waiting"
        assert not building()
    with restarted() as client:
        assert client.get("/api/workspace").json()["state"] == "waiting"
        client.post("/api/workspace/build")
    assert not building()
    with restarted() as client:
        status = finished(client)
        assert (status["state"], status["report"]["learned"]) == ("ready", False)
        assert status["report"]["skipped"] == [{"reason": "of another format", "count": 1, "names": ["scan.png"]}]
        assert str(tmp_path) not in str(status)
        assert {"note.txt", "steam"} <= set(found(client, "boiler"))
        assert len(twinlex.Index.open(saved / "index")) == 5

        # A removed file's text is gone after the next build, even if nothing readable is left.
        client.delete("/api/workspace/files?name=note.txt")
        client.post("/api/workspace/build")
        assert finished(client)["report"]["problem"] == "no_documents"
        assert "note.txt" not in found(client, "boiler")
        assert not (tmp_path / "workspace" / "index").exists()


def test_a_file_replaces_no_other(client):
    sent = [("scopus.csv", "a"), ("scopus.csv", "b"), ("again.csv", "b"), ("a.tar.gz", "c"), ("a.tar.gz", "d")]
    stored = [hand_in(client, *file).json()["name"] for file in sent]
    assert stored == ["scopus.csv", "scopus (2).csv", "scopus (2).csv", "a.tar.gz", "a (2).tar.gz"]
    assert hand_in(client, "Lo\u0308ten: wie?.txt", NOTIZ).json()["name"] == "Löten_ wie_.txt"
    assert hand_in(client, "NUL.txt", NOTE).json()["name"] == "_NUL.txt"


@pytest.mark.parametrize("name", ["../x.txt", "a/b.txt", "..\\x.txt", "..", ".hidden", " ", "a\0.txt", "ä" * 200])
def test_a_name_is_no_path(client, tmp_path, name):
    assert hand_in(client, name, NOTE).status_code == 422
    assert client.delete("/api/workspace/files", params={"name": name}).status_code == 422
    assert client.delete("/api/workspace/files", params={"name": "../workspace.json"}).status_code == 422
    assert [path.name for path in (tmp_path / "workspace").rglob("*")] == ["workspace.json"]


def test_uploads_have_limits_and_leave_nothing_behind(model_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("twinlex.web.app.MAX_FILE_BYTES", 2_000_000)
    monkeypatch.setattr(uploads, "MAX_TOTAL_BYTES", 3_000_000)
    monkeypatch.setattr(uploads, "MAX_FILES", 2)
    client = serve(model_folder, workspace=tmp_path / "workspace")
    assert hand_in(client, "large.txt", b"x" * 2_000_000).status_code == 201
    for content in (b"y" * 2_000_001, iter([b"y" * 2_000_001])):
        refusal = hand_in(client, "larger.txt", content)
        assert (refusal.status_code, "2,000,000 bytes" in refusal.json()["detail"]) == (413, True)
    assert "3 MB" in hand_in(client, "more.txt", b"z" * 1_500_000).json()["detail"]
    assert hand_in(client, "note.txt", NOTE).status_code == 201
    assert "2 files" in hand_in(client, "notiz.txt", NOTIZ).json()["detail"]
    assert sorted(path.name for path in (tmp_path / "workspace" / "files").iterdir()) == ["large.txt", "note.txt"]


def test_a_folder_of_other_files_is_no_workspace(model_folder):
    with pytest.raises(twinlex.TwinlexError, match="no workspace"):
        Service.open(model_folder, workspace=model_folder)


def test_each_model_has_its_own_workspace_and_python_takes_no_uploads_unasked(model_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    other = shutil.copytree(model_folder, tmp_path / "other")
    hand_in(serve(model_folder, workspace=True), "note.txt", NOTE)
    assert names(serve(model_folder, workspace=True)) == ["note.txt"]
    assert names(serve(other, workspace=True)) == []
    assert Service.open(other, workspace=True).workspace.folder.is_relative_to(tmp_path / "data")
    closed = serve(model_folder, workspace=False)
    assert (closed.get("/api/info").json()["uploads"], hand_in(closed, "a.txt", NOTE).status_code) == (None, 404)
