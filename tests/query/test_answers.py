"""What users get from a ranked model, asked of the bundled one."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import twinlex
from twinlex.errors import InputError
from twinlex.lang import language as rules_of


@pytest.fixture(scope="module")
def model():
    return twinlex.load()


def terms(answer, language=None):
    return [result.term for result in answer if language in (None, result.language)]


def learned(model, term, **options):
    return model.translate(term, use_glossary=False, **options)


def test_suggestions_are_balanced_and_related_not_just_alike(model):
    answer = model.suggest("Schweißen")
    german, english = terms(answer, "de"), terms(answer, "en")
    assert (len(german), len(english)) == (10, 10)
    assert "Löten" in german
    assert {"welding", "brazing"} <= set(english)
    assert sum("schweiß" in term.lower() for term in german) <= 4
    assert not {"Schweißen", "geschweißt", "schweißt"} & set(german)


@pytest.mark.parametrize("query", ["pump", "Zahnrad", "voltage", "Messung", "how to measure the flow in a pipe"])
def test_no_stop_words_or_numbers_are_suggested(model, query):
    answer = model.suggest(query, k=25)
    assert len(answer) == 50
    assert all(
        any(map(str.isalpha, one.term)) and one.term.lower() not in rules_of(one.language).stopwords for one in answer
    )


def test_terms_steer_together_and_away(model):
    def pull(answer):
        return np.mean([model.vector(term, "en") @ model.vector("steam", "en") for term in terms(answer, "en")])

    plain = pull(model.suggest("engine"))
    assert pull(model.suggest(["engine", "boiler"])) > plain > pull(model.suggest("engine", avoid="steam"))


def test_breadth_loosens(model):
    close, loose = (np.mean([one.score for one in model.suggest("Kugellager", breadth=breadth)]) for breadth in (0, 1))
    assert close > loose


def test_phrases_are_terms_in_both_directions(model):
    assert terms(learned(model, "Kugellager"))[0].startswith("ball bearing")
    assert terms(learned(model, "safety valve"))[0] == "Sicherheitsventil"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Waelzlager", "Wälzlager"), ("Schweissen", "Schweißen"), ("Kugellagern", "Kugellager"), ("Kuplung", "Kupplung")],
)
def test_forms_and_typos_are_inferred(model, typed, meant):
    answer = model.translate(typed)
    assert answer.inferred
    assert meant in answer.note
    assert terms(answer) == terms(model.translate(meant))
    assert (answer[0].confidence < 1 and not answer[0].glossary) == (typed == "Kuplung")
    assert not model.translate(meant).inferred


def test_an_unseen_compound_is_inferred_from_its_parts(model):
    assert "titanventil" not in model.space("de").vocabulary.rows
    answer = model.translate("Titanventil")
    assert answer.inferred
    assert terms(answer)[0] == "titanium valve"
    assert len(model.suggest("Titanventil")) == 20


@pytest.mark.parametrize("query", ["", "   ", "xqzvbnk", "?!", "qwrtzp xkcdvv"])
def test_nonsense_gets_a_note_and_no_results(model, query):
    for answer in (model.translate(query), model.suggest(query)):
        assert answer.results == ()
        assert "No known terms" in answer.note


def test_did_you_mean(model):
    answer = model.translate("tranzisstr")
    assert not answer.results
    assert "transistor" in [term.lower() for term in answer.did_you_mean]


def test_a_spelling_of_both_languages_is_resolved_and_can_be_named(model):
    assert model.translate("Mutter").language == "de"
    answer = model.translate("die", source="en")
    assert answer.language == "en"
    assert model.translate("en:die").results == answer.results
    assert 'ask for "en:die"' in model.translate("die").note


def test_glossary_pairs_come_first_and_rejected_ones_never(model):
    glossary = twinlex.Glossary(("de", "en"), (("Pumpe", "impeller thing"), ("Qxzfoo", "valve")), (("pumpe", "Pump"),))
    own = replace(model, glossary=glossary)
    answer = own.translate("pumpe")
    assert (answer[0].term, answer[0].glossary, len(answer)) == ("impeller thing", True, 10)
    assert "pump" not in terms(answer)
    assert terms(own.translate("Qxzfoo")) == ["valve"]
    assert terms(learned(own, "Pumpe"))[0] == "pump"


def test_translations_carry_falling_confidence_and_evidence(model):
    answer = learned(model, "Temperatur", k=30)
    confidences = [result.confidence for result in answer]
    assert confidences == sorted(confidences, reverse=True)
    assert len(set(terms(answer))) == 30
    assert confidences[0] > 0.8
    assert "similar spelling" in answer[0].evidence


def test_a_batch_and_many_threads_answer_as_one_caller_does(model):
    queries = ["Pumpe", "Titanventil", "xqzvbnk", "gear", "Ölschraubenfeder"] * 4
    singly = [terms(model.translate(query))[:3] for query in queries]
    assert [terms(answer)[:3] for answer in model.translate_many(queries)] == singly
    with ThreadPoolExecutor(4) as pool:
        assert [terms(answer)[:3] for answer in pool.map(twinlex.load().translate, queries)] == singly


def test_completion(model):
    assert "Wälzlager" in terms(model.complete("waelz"))
    assert model.complete("") == []


def test_a_model_cannot_be_changed_under_its_caches(model, tmp_path):
    model.save(tmp_path / "copy")
    copy = twinlex.load(tmp_path / "copy")
    assert copy.fingerprint == model.fingerprint
    assert copy.suggest("pump") == model.suggest("pump")
    with pytest.raises(ValueError, match="read-only"):
        copy.spaces[0].matrix[0] = 0
    with pytest.raises(AttributeError):
        copy.spaces = ()


def test_zero_vectors_are_never_ranked():
    from twinlex.lexicon.space import Space
    from twinlex.text import TextRules
    from twinlex.vectors import Vocabulary

    rows = np.array([[1, 0], [0, 0], [-1, 0]], np.float32)
    spaces = (
        Space("de", Vocabulary.of(["rad", "leer", "öl"]), rows),
        Space("en", Vocabulary.of(["wheel", "void", "oil"]), rows),
    )
    plain = twinlex.Model(spaces, TextRules())
    assert terms(plain.translate("Rad")) == terms(plain.translate("Rad", retrieval="csls")) == ["wheel", "oil"]
    assert terms(plain.suggest("Rad")) == ["öl", "wheel", "oil"]
    assert not plain.translate("leer").results


@pytest.mark.parametrize(
    "options", [{"k": 0}, {"source": "fr"}, {"source": "de", "to": "de"}, {"retrieval": "best"}, {"to": "German"}]
)
def test_bad_options_are_named(model, options):
    with pytest.raises(InputError):
        model.translate("Pumpe", **options)
