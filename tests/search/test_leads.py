"""Terms mined from the passages that match, and the leads that an index gives."""

import json
import random
from collections import Counter

import pytest

import twinlex
from twinlex import Document
from twinlex.errors import InputError
from twinlex.search.concepts import WeightedConcept
from twinlex.search.trends import Growth

FILLERS = "gear shaft valve boiler piston turbine concrete timber bridge crane cable antenna radar glass paper".split()
ELECTROLYSIS = WeightedConcept([("electrolysis", "en", 1)])


def filler(rng, sentences=3):
    return " ".join("The {} is near a {} for the {}.".format(*rng.sample(FILLERS, 3)) for _ in range(sentences))


@pytest.fixture(scope="module")
def journal(tmp_path_factory):
    """It doubles every five years. Of the terms that go with electrolysis, one keeps pace with that and one rises."""
    rng, documents = random.Random(0), []
    for year, size in ((2005, 30), (2010, 60), (2015, 120), (2020, 240)):
        for number in range(size):
            text = filler(rng)
            if number % 15 == 0:
                text += " " + rng.choice(["Electrolysis needs a catalyst.", "A catalyst is in use for electrolysis."])
                text += " With a proton exchange membrane, it is small."
            elif year == 2020 and number % 15 == 1:
                text += " In electrolysis, the Zirfonite is there."
            elif number % 15 == 2:
                text += " A catalyst is in it."
            elif year == 2020 and number % 30 == 3:
                text += " The Zirfonite is in it."
            documents.append(Document(text, "en", f"{year}-{number}", date=str(year)))
    german = ["Die Elektrolyse braucht einen Katalysator.", "Ein Katalysator hilft bei der Elektrolyse."]
    documents += [Document(text, "de", f"de-{number}") for number, text in enumerate([*german, "Ein Ventil."])]
    return twinlex.index(documents, tmp_path_factory.mktemp("journal"), threads=1)


def by_term(answer):
    return {result.term: result for result in answer}


def test_a_lead_has_its_sentence_and_its_years(journal):
    leads = by_term(journal.suggest("Elektrolyse"))
    lead = leads["proton exchange membrane"]
    assert (lead.language, lead.count, lead.relation) == ("en", 30, "related")
    assert lead.years == {"2005": 2, "2010": 4, "2015": 8, "2020": 16}
    assert lead.example.sentence == "With a proton exchange membrane, it is small."
    assert lead.example.sentence in journal.document(lead.example.id).text
    assert "electrolysis" in leads["catalyst"].example.sentence.lower()
    assert (leads["Katalysator"].years, leads["electrolysis"].relation) == (None, "same")
    assert json.loads(json.dumps(lead.to_json()))["example"].keys() == {"id", "sentence"}


def test_leads_are_whole_terms_and_not_the_query(journal):
    terms = set(by_term(journal.suggest("electrolysis", k=30)))
    assert "Zirfonite" in terms
    assert not terms & {"exchange membrane", "proton exchange", "electrolysis"}


def test_rising_is_measured_against_the_collection(journal):
    assert [result.term for result in journal.suggest("electrolysis", rising=True)] == ["Zirfonite"]


def test_rising_needs_dates(tmp_path):
    index = twinlex.index([Document("The pump is new.", "en")], tmp_path)
    assert "dates" in index.suggest("pump", rising=True).note


def test_growth_that_chance_explains_is_no_rise():
    growth = Growth.of({2000: 400, 2010: 300, 2020: 300})
    assert growth == Growth(2020, 0.3)
    assert growth.rise({"2000": 4, "2020": 3}) == growth.rise({"2020": 2}) == 0
    assert growth.rise({"2000": 1, "2020": 9}) == pytest.approx(1.0986, abs=1e-3)


def test_a_word_that_only_the_index_knows_has_leads(journal):
    answer = journal.suggest("Zirfonite")
    assert ("electrolysis" in by_term(answer), answer.note) == (True, None)


def test_a_typing_error_is_mended(journal):
    answer = journal.suggest("electrolisis")
    assert answer.inferred
    assert "proton exchange membrane" in by_term(answer)


def test_avoided_terms_take_their_documents_out(journal):
    terms = by_term(journal.suggest("electrolysis", avoid="catalyst"))
    assert "Zirfonite" in terms
    assert "catalyst" not in terms
    assert (
        terms["proton exchange membrane"].score
        < by_term(journal.suggest("electrolysis"))["proton exchange membrane"].score
    )


def test_without_a_match_the_model_answers_and_says_so(journal):
    answer = journal.suggest("Schweißen", k=3)
    assert (answer.results, "No document" in answer.note) == (journal.model.suggest("Schweißen", k=3).results, True)
    for query in ("", "xqzzy", []):
        assert journal.suggest(query).note.startswith("No known terms")
    with pytest.raises(InputError):
        journal.suggest("pump", k=0)


def test_a_rejected_translation_is_no_lead(journal, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    twinlex.load().decide({"de": "Elektrolyse", "en": "electrolysis"}, False)
    assert "electrolysis" not in by_term(twinlex.Index.open(journal.path).suggest("Elektrolyse"))


def test_a_model_of_vectors_alone_gives_leads(index):
    assert {result.language for result in index.suggest("Wasser", k=2)} == {"de", "en"}


def test_of_a_long_document_only_the_matching_passages_count(tmp_path):
    rng = random.Random(1)
    pieces = ["The Quorbine is old.", "Electrolysis is in a Zirfonite.", "The Quorbine is old."] * 2
    text = "\n".join(f"{piece} {filler(rng, 120)}" for piece in pieces)
    index = twinlex.index([Document(text, "en", "book"), Document("A pump.", "en")], tmp_path)
    mining = index.mine([ELECTROLYSIS], "en", least_passages=1)
    assert len(mining.passages) == 2
    assert {term.text for term in mining.terms} & {"Zirfonite", "Quorbine"} == {"Zirfonite"}


def test_editions_of_one_text_count_once(tmp_path):
    text = "Electrolysis by Quorbine: steel pipes, copper wires, glass tubes, rubber seals, brass valves."
    index = twinlex.index([Document(f"{text} Edition {n}.", "en", str(n)) for n in range(5)], tmp_path)
    assert index.mine([ELECTROLYSIS], "en").terms == []


def test_mined_terms_are_counted_as_a_plain_search_counts_them(journal):
    mining = journal.mine([ELECTROLYSIS], "en")
    expected = Counter(
        term.key
        for term in mining.terms
        for passage in mining.passages
        if f" {term.key} " in f" {journal.model.rules.key(passage.text)} "
    )
    assert len(expected) > 10
    assert {term.key: len(term.passages) for term in mining.terms} == expected


def test_mined_terms_are_written_as_in_a_dictionary(tmp_path):
    german = ["Wir rechnen mit der spröden Festigkeitslehre.", "Das folgt aus einer spröden Festigkeitslehre."]
    english = ["Strength counts for some, e.g. for us.", "All need strength, e.g. in May."]
    documents = [*(Document(text, "de") for text in german), *(Document(text, "en") for text in english)]
    index = twinlex.index(documents, tmp_path, threads=1)
    asked = [WeightedConcept([("Festigkeitslehre", "de", 1), ("strength", "en", 1)])]
    assert "spröde Festigkeitslehre" in [term.text for term in index.mine(asked, "de").terms]
    assert [term.text for term in index.mine(asked, "en").terms] == ["strength"]


def test_where_its_own_terms_run_out_a_search_goes_on_by_related_ones(journal):
    hits = journal.search("electrolysis", to="en", k=80, total=True)
    assert all(not hit.matches[0].related for hit in hits.results[:10])
    further = [hit for hit in hits if "electrolysis" not in journal.document(hit.id).text.lower()]
    assert {match.term for match in further[0].matches if match.related} == {"Zirfonite"}
    assert journal.marked(further[0].id, "electrolysis").marks
    pages = [journal.search("electrolysis", to="en", k=8, offset=start) for start in range(0, 80, 8)]
    assert [hit for page in pages for hit in page] == list(hits)
    assert hits.total == len(journal.search("electrolysis", to="en", k=1000))
