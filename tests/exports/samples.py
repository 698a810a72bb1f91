import numpy as np

from twinlex.answers import Pair
from twinlex.arrays import unit
from twinlex.glossary import Glossary
from twinlex.lexicon.space import Space
from twinlex.model import Model
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

LABELS = {
    "de": ["Gift", "Wälzlager", "Wärmetauscher", "Leer", 'Rohr 2"'],
    "en": ["gift", "heat exchanger", "DIN 933", "pump"],
}
GLOSSARY = [
    ("Wälzlager", "rolling bearing"),
    ("Spannung", "voltage"),
    ("Spannung", "stress"),
    ("1,5-fach", "a=>b"),
    ("#8 Schraube", "back\\slash\\"),
    ('F&E <neu> "x"', "R&D ]]> {0} 'y'"),
    ("=Summe", "+24 V"),
]
LEARNED = [Pair(("Wärmetauscher", "heat exchanger"), (7, 9), 0.93, False)]
DOUBTFUL = Pair(("Löten", "welding"), (5, 6), 0.42, False)
EXPECTED = [*GLOSSARY, *(pair.terms for pair in LEARNED)]


def small_model(glossary, terms=LABELS):
    random = np.random.default_rng(0)
    spaces = []
    for language, labels in terms.items():
        matrix = unit(random.normal(size=(len(labels), 8)))
        matrix[[label == "Leer" for label in labels]] = 0
        vocabulary = Vocabulary([label.lower() for label in labels], np.arange(9, 9 - len(labels), -1), labels)
        spaces.append(Space(language, vocabulary, matrix))
    return Model(tuple(spaces), TextRules(), Glossary(("de", "en"), tuple(glossary)))
