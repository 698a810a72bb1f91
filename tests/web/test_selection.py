import csv
import io
import json

from web.sample import FORMULA


def accept(client, de, en):
    client.put("/api/decisions", json={"terms": {"de": de, "en": en}, "accepted": True})


def test_translations_of_each_other_are_never_both_required(client):
    accept(client, "Wärmetauscher", "heat exchanger")
    asked = "/api/query?q=de:Wärmetauscher&q=pump&q=heat exchanger"
    assert client.get(asked).json()["query"] == '"Wärmetauscher" OR "heat exchanger" OR "pump"'
    assert client.get(f"{asked}&match=all").json()["query"] == '("Wärmetauscher" OR "heat exchanger") AND "pump"'


def test_accepted_translations_join_the_query_on_request(client):
    accept(client, "Förderpumpe", "pump")
    assert client.get("/api/query?q=pump").json()["query"] == '"pump"'
    assert client.get("/api/query?q=pump&translated=1").json()["query"] == '"pump" OR "Förderpumpe"'


def test_the_table_keeps_text_as_text(client):
    accept(client, "Wärmetauscher", "heat exchanger")
    response = client.get("/api/terms.csv", params={"q": ["de:Wärmetauscher", f"de:{FORMULA}"], "avoid": "qqqq"})
    assert response.headers["content-disposition"] == 'attachment; filename="terms.csv"'
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")))) == [
        ["term", "language", "use", "count", "translations"],
        ["Wärmetauscher", "de", "include", "1840", "heat exchanger"],
        [f"'{FORMULA}", "de", "include", "1600", ""],
        ["qqqq", "", "exclude", "0", ""],
    ]


def test_a_shared_translation_does_not_make_two_terms_one(client):
    accept(client, "Feder", "spring")
    accept(client, "Feder", "resin")
    query = client.get("/api/query?q=spring&q=resin&match=all&translated=1").json()["query"]
    assert query == '("spring" OR "Feder") AND ("resin" OR "Feder")'


def test_chosen_terms_are_phrases_without_wildcards(client):
    asked = {"q": ['1/2" pipe\\', "OR", "pump*"], "avoid": ["boiler", "steam"]}
    assert client.get("/api/query", params=asked).json()["query"] == (
        '("1/2 pipe" OR "OR" OR "pump") NOT ("boiler" OR "steam")'
    )


def test_concepts_become_blocks_that_can_be_edited_counted_and_written_again(client, cli, model_folder):
    accept(client, "Kessel", "boiler")
    first = client.post("/api/query", json={"concepts": ["heat exchanger"], "not": ["boiler"], "for": "scopus"}).json()
    assert first == client.get("/api/query?q=heat exchanger&avoid=boiler&for=scopus").json()
    command = cli("query", "heat exchanger", "--not", "boiler", "--for", "scopus", "--json", "--model", model_folder)
    assert first == json.loads(command.stdout)
    assert client.post("/api/counts", json={"blocks": first["blocks"]}).json()["blocks"][0]["hits"] == 2

    first["blocks"][0]["terms"].append({"term": "cooler", "language": "en"})
    del first["blocks"][1]["terms"][0]
    edited = client.post("/api/query", json={"blocks": first["blocks"]}).json()
    assert edited["query"] == '("heat exchanger" OR "Wärmetauscher" OR "cooler") NOT "Kessel"'
    assert edited["blocks"] == first["blocks"]


def test_every_database_on_offer_can_be_asked_for_and_no_other(client):
    names = [one["name"] for one in client.get("/api/databases").json()]
    assert len({client.get("/api/query", params={"q": "pump", "avoid": "gear", "for": one}).text for one in names}) == 9
    refused = client.post("/api/query", json={"concepts": ["pump"], "for": "lens"})
    assert refused.status_code == 422
    assert ", ".join(names) in refused.json()["detail"]
