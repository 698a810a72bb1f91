"""A small model and a few documents whose right answers are known, and a real server for them."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import numpy as np

import twinlex
from twinlex.arrays import unit
from twinlex.glossary import Glossary
from twinlex.lexicon.space import Space
from twinlex.model import Model
from twinlex.sources import Document
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKUP = "<img src=x onerror=window.hacked=1>"
FORMULA = '=HYPERLINK("x")'
TOPICS = [
    "Schweißen:welding Löten:brazing Kleben:bonding Nieten:riveting Schweißnaht:weld_seam Lichtbogen:arc "
    "Elektrode:electrode Flussmittel:flux",
    "Wälzlager:rolling_bearing Welle:shaft Getriebe:gearbox Zahnrad:gear Kupplung:clutch Mutter:nut "
    "Schraube:screw Feder:spring",
    "Wärmetauscher:heat_exchanger Kessel:boiler Dampf:steam Kühler:cooler Brenner:burner Ofen:furnace "
    "Pumpe:pump Ventil:valve",
    "Gift:poison Säure:acid Lauge:lye Salz:salt Lösung:solution Chlor:chlorine Schwefel:sulphur Harz:resin",
    "Geschenk:gift Preis:price Kunde:customer Laden:shop Rabatt:discount Rechnung:invoice Ware:goods Kasse:till",
]
DOCUMENTS = [
    Document(
        id="weld",
        title="Welding thin sheet",
        text="Welding thin sheet\nThe 🔥 arc makes welding of thin sheet a delicate job for the electrode.",
        url="https://example.org/weld",
        date="2021-03-01",
        language="en",
    ),
    Document(
        id="naht",
        title="Die gute Naht",
        text="Die gute Naht\nBeim Schweißen entsteht die Schweißnaht unter dem Lichtbogen der Elektrode.",
        url="http://example.org/naht",
        date="2019-05-01",
        language="de",
    ),
    Document(
        id="markup",
        title=MARKUP,
        text=f"For brazing one needs a flux {MARKUP} and less heat than welding takes.",
        url="javascript:window.hacked=1",
        language="en",
    ),
    Document(id="dampf", title="Dampf", text="Der Kessel liefert den Dampf für den Wärmetauscher.", language="de"),
    Document(id="steam", title="Steam", text="The boiler feeds its steam to the heat exchanger.", language="en"),
]
REPORTS = [
    Document(
        id=f"report-{number}",
        title=f"Inspection report {number} on the feed water circuit of the Donaudampfschifffahrtsgesellschaft",
        text=f"The pump of line {number} was opened.\nIts valve had a quenchwheel.\nPump {number} runs again.",
        date=f"{2010 + number % 12}" if number > 3 else None,
        language="en",
    )
    for number in range(1, 26)
]


def small_model(seed=0):
    """Each term lies next to its translation, near its topic's terms, and far from the rest."""
    random = np.random.default_rng(seed)
    pairs = [(pair.replace("_", " ").split(":"), topic) for topic, line in enumerate(TOPICS) for pair in line.split()]
    pairs.append(([FORMULA, MARKUP], 4))
    meanings = np.array([np.eye(64)[topic] + 0.7 * np.eye(64)[8 + row] for row, (_, topic) in enumerate(pairs)])
    rules = TextRules()

    def space(side, language):
        labels = [pair[side] for pair, _ in pairs]
        vocabulary = Vocabulary([rules.key(label) for label in labels], 2000 - 10 * np.arange(len(labels)), labels)
        return Space(language, vocabulary, unit(meanings + 0.01 * random.normal(size=meanings.shape)))

    glossary = Glossary(("de", "en"), (("Wärmetauscher", "heat exchanger"),))
    return Model((space(0, "de"), space(1, "en")), rules, glossary)


def build_from_examples(out):
    """A real model, which has confidences, evidence and notes."""
    sources = {language: EXAMPLES / language for language in ("de", "en")}
    return twinlex.build(sources, out=out, glossary=EXAMPLES / "glossary.csv", base="none", recipe="fast", threads=1)


@contextmanager
def serving(*arguments):
    """`twinlex serve` on loopback. Its `links` are those that it prints."""
    command = [sys.executable, "-m", "twinlex", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            lines = [process.stdout.readline() for _ in range(3 if "--survey" in arguments else 1)]
            links = [re.search(r"http://127\.0\.0\.1:\S+", line)[0] for line in lines]
            yield SimpleNamespace(process=process, links=links, url=re.match(r"http://[^/]+", links[0])[0])
        finally:
            process.kill()
