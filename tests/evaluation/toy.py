"""Small models whose right answers are known: word i of either language means the same."""

import string

import numpy as np

from twinlex.arrays import unit
from twinlex.glossary import Glossary
from twinlex.lexicon.space import Space
from twinlex.model import Model
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

TOPICS = 20


def word(language, number):
    letters = "".join(string.ascii_lowercase[int(digit)] for digit in f"{number:04}")
    return {"de": "wort", "en": "word"}[language] + letters


def number_of(text):
    return int("".join(str(string.ascii_lowercase.index(letter)) for letter in text[4:].lower()))


def meanings(size, dim=32):
    """Word i belongs to topic i % TOPICS."""
    random = np.random.default_rng(0)
    return unit(random.normal(size=(TOPICS, dim))[np.arange(size) % TOPICS] + 0.5 * random.normal(size=(size, dim)))


def model_of(de, en, pairs=(), counts=None):
    """From each language's {term: vector}."""
    spaces = tuple(
        Space(language, Vocabulary.of(list(rows), counts), unit(np.array(list(rows.values()))))
        for language, rows in (("de", de), ("en", en))
    )
    return Model(spaces, TextRules(), Glossary(("de", "en"), tuple(pairs)))


def toy_model(size=600, *, noise=0.02, aligned=True, listed=40, counts=None, seed=1):
    random = np.random.default_rng(seed)
    de, en = (meanings(size) + noise * random.normal(size=(size, 32)) for _ in range(2))
    if not aligned:
        de, en = np.hstack([de, 0 * de]), np.hstack([0 * en + 1e-3, en])
    return model_of(
        {word("de", number): row for number, row in enumerate(de)},
        {word("en", number): row for number, row in enumerate(en)},
        [(word("de", number), word("en", number)) for number in range(0, min(2 * listed, size), 2)],
        np.where(np.arange(size) < size // 4, 5000, 50) - 30 * np.arange(size) // size if counts is None else counts,
    )
