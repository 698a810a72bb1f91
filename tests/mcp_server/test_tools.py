"""`twinlex mcp`, asked by the SDK's own client."""

import json
import os
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters
from web.sample import DOCUMENTS, small_model

import twinlex
from twinlex.boolean import boolean_query
from twinlex.mcp.server import PAGE, create_server
from twinlex.sources import Document

LONG = Document(id="manual", text="The valve of the pump is sealed. " * 1000, language="en")


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mcp")
    small_model().save(folder / "model")
    return twinlex.index([*DOCUMENTS, LONG], folder / "index", folder / "model")


def ask(server, *calls, **options):
    """The tools on offer, and the result of each call, in one session."""

    async def session():
        async with Client(server, read_timeout_seconds=120, **options) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    return anyio.run(session)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_command_gives_the_answers_of_the_library_and_changes_nothing(index):
    before = files(index.path.parent)
    arguments = ["-m", "twinlex", "mcp", "--index", str(index.path)]
    model = index.model
    expected = [
        ("translate", {"term": "Wärmetauscher"}, model.translate("Wärmetauscher", k=5)),
        ("suggest", {"terms": ["welding"], "k": 3}, index.suggest("welding", k=3)),
        ("scout", {"brief": "steam for a boiler"}, twinlex.scout("steam for a boiler", index=index)),
        (
            "query",
            {"concepts": ["heat exchanger"], "exclude": ["boiler"], "database": "scopus"},
            boolean_query("heat exchanger", exclude="boiler", database="scopus", model=model),
        ),
        ("search", {"query": "Kessel", "to": "en"}, index.search("Kessel", to="en", total=True)),
    ]
    tools, results = ask(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)),
        *(call[:2] for call in expected),
    )
    assert [tool.name for tool in tools] == ["translate", "suggest", "scout", "query", "search", "read_document"]
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
    for result, (_, _, answer) in zip(results, expected, strict=True):
        assert result.structured_content == json.loads(result.content[0].text) == answer.to_json()
    assert results[0].structured_content["results"][0]["term"] == "heat exchanger"
    assert results[-1].structured_content["results"][0]["id"] == "steam"
    assert files(index.path.parent) == before


def test_a_long_document_comes_in_pages(index):
    calls = [("read_document", {"id": "manual", "offset": offset}) for offset in (0, PAGE)]
    first, second = (result.structured_content for result in ask(create_server(index.model, index), *calls)[1])
    assert (first["next_offset"], second["next_offset"], first["language"]) == (PAGE, None, "en")
    assert first["text"] + second["text"] == index.document("manual").text


def test_without_an_index_no_documents_are_on_offer_also_to_older_clients(index):
    tools, _ = ask(create_server(index.model), mode="legacy")
    assert [tool.name for tool in tools] == ["translate", "suggest", "scout", "query"]


def test_a_mistake_is_explained_and_the_session_goes_on(index):
    mistakes = {
        "no document with the id 'report.pdf'": ("read_document", {"id": "report.pdf"}),
        "Choose from plain, scopus": ("query", {"concepts": ["pump"], "database": "lens"}),
        "languages de and en": ("translate", {"term": "pompe", "source": "fr"}),
        "less than or equal to 50": ("suggest", {"terms": ["pump"], "k": 51}),
    }
    *refused, last = ask(create_server(index.model, index), *mistakes.values(), ("translate", {"term": "pump"}))[1]
    for result, message in zip(refused, mistakes, strict=True):
        assert result.is_error
        assert message in result.content[0].text
    assert not last.is_error


def test_a_missing_index_stops_the_command_before_it_serves(cli, tmp_path):
    done = cli("mcp", "--index", tmp_path / "nowhere", stdin="", status=1)
    assert "nowhere" in done.stderr
    assert done.stdout == ""
