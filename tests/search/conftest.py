import json

import numpy as np
import pytest

import twinlex
from twinlex.lexicon.space import Space
from twinlex.mapping import Transform
from twinlex.text import TextRules
from twinlex.vectors import Vectors, Vocabulary

WORDS = [
    pair.replace("_", " ").split("=")
    for pair in [
        "Pumpe=pump",
        "Ventil=valve",
        "Welle=shaft",
        "Lager=bearing",
        "Temperatur=temperature",
        "Fühler=sensor",
        "Druck=pressure",
        "Wärmetauscher=heat_exchanger",
        "Wärme=heat",
        "Schweißen=welding",
        "Stahl=steel",
        "Mutter=nut",
        "Schraube=screw",
        "Gift=poison",
        "Geschenk=gift",
        "Wasser=water",
        "Kessel=boiler",
        "Öl=oil",
        "Zahnrad=gear",
        "Kupfer=copper",
    ]
]

RECORDS = [
    ("pumpe", "de", "2019-05-02", "Die Pumpe fördert Wasser. Ein Ventil begrenzt den Druck der Pumpen."),
    ("lager", "de", "2021-03-31", "Wartung\nDie Welle läuft in einem Lager aus Stahl, das mit Öl geschmiert wird."),
    ("kessel", "de", "2021-11-01", "Der Wärmetauscher sitzt im Kessel. Ein Temperaturfühler überwacht ihn."),
    ("gift", "de", None, "Kupfer ist im Wasser ein Gift."),
    ("pump", "en", "2020-01-15", "This pump lifts water, and a valve limits its pressure."),
    ("exchanger", "en", "2021-06-01", "A heat exchanger made of copper cools the oil."),
    ("welding", "en", "2022-02-02", "Welding brings heat into the steel. No exchanger is needed."),
    ("present", "en", None, "A gear makes a fine gift."),
]


def make_model(seed=0):
    """Translations have nearly the same vector, and other words unrelated ones."""
    random = np.random.default_rng(seed)
    meanings = random.normal(size=(len(WORDS), 128))
    spaces = []
    for language, labels in zip(("de", "en"), zip(*WORDS, strict=True), strict=True):
        vocabulary = Vocabulary([label.lower() for label in labels], np.full(len(labels), 100), labels)
        matrix = (meanings + random.normal(size=meanings.shape) / 10).astype(np.float32)
        spaces.append(Space.mapped(Vectors(language, vocabulary, matrix), Transform(np.eye(128, dtype=np.float32))))
    return twinlex.Model(tuple(spaces), TextRules())


@pytest.fixture(scope="session")
def word_pairs():
    return WORDS


@pytest.fixture(scope="session")
def pair_model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    make_model().save(path)
    return twinlex.load(path)


@pytest.fixture
def other_model(tmp_path):
    make_model(seed=1).save(tmp_path / "other")
    return twinlex.load(tmp_path / "other")


@pytest.fixture(scope="session")
def articles(tmp_path_factory):
    path = tmp_path_factory.mktemp("articles") / "articles.jsonl"
    records = (
        {"id": name, "language": language, "date": date, "text": text, "url": f"https://example.org/{name}"}
        for name, language, date, text in RECORDS
    )
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="session")
def index(tmp_path_factory, articles, pair_model):
    """Shared: tests that change an index use `own_index`."""
    return twinlex.index(articles, tmp_path_factory.mktemp("index"), pair_model)


@pytest.fixture
def own_index(tmp_path, articles, pair_model):
    return twinlex.index(articles, tmp_path / "index", pair_model)
