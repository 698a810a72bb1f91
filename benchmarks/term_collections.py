"""The collections whose terms are labelled in term-labels.tsv. The reference counts leave their documents out."""

import gzip
import json
import re
from functools import cache

from common import DATA

WORDS, PAGE_WORDS = 40_000, 400
COLLECTIONS = {
    # name: language, file, source, and what its documents are about
    "fuel cells": ("en", "modern/en", "sofc-exp", "anode"),
    "robotics": ("en", "modern/en", "arxiv-abstracts", "SLAM|odometry|LiDAR"),
    "medicine": ("en", "modern/en", "nsf-sbir", r"cardiac|arter|blood|surg|tumor"),
    "ecology": ("en", "library/science", None, "species|habitat"),
    "music": ("en", "modern/en", "enwiki", "musical|chord|guitar"),
    "physics": ("en", "modern/en", "enwiki", r"court|legal|\blaw\b"),
    "circuits": ("en", "corpus/en", None, "transistor|amplifier"),
    "Medizin": ("de", "library/science", None, "Patient|Therapie"),
    "Schweißen": ("de", "library/train", None, "Schweiß|Löt"),
    "3D-Druck": ("de", "corpus/de", None, "Düse|Druckbett|Stützstruktur"),
    "Funk": ("de", "corpus/de", None, "Antenne|Sender"),
    "Hausautomation": ("de", "corpus/de", None, "KNX|Plugin|Item"),
    "Elektronikbausatz": ("de", "corpus/de", None, "GPIO|Arduino"),
    "Lagerverwaltung": ("de", "corpus/de", None, "Lagerplatz|Lagerort|Ladungsträger"),
    "firmware": ("en", "corpus/en", None, r"stepper|extruder|G-[Cc]ode"),
    "geology": ("en", "library/science", None, "sediment|tectonic"),
    "engines": ("en", "corpus/en", None, "piston|crank"),
    "page on flight": ("en", "modern/en", "enwiki", "aircraft|wing"),
    "page on a patent": ("en", "modern/en", "uspto-pygrams", "valve"),
    "page on finance": ("en", "library/science", None, "financial|portfolio"),
    "page on cells": ("en", "library/science", None, "protein|kinase"),
    "Seite über Motoren": ("de", "modern/de", "dewiki", "Motor|Kolben"),
    "Seite über Böden": ("de", "library/science", None, "Boden|Böden"),
}


@cache
def records(name):
    with gzip.open(DATA / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def collection(name):
    """Its language, and the first documents that mention its subject often."""
    language, file, source, subject = COLLECTIONS[name]
    texts, words, page = [], 0, name.startswith(("page", "Seite"))
    for record in records(file):
        text = record["text"]
        wanted = record.get("language", language) == language and source in (None, record.get("source"))
        if wanted and len(text) < 60_000 and len(re.findall(subject, text)) >= max(2, len(text) / 1200):
            texts.append(text)
            if (words := words + len(text.split())) > (PAGE_WORDS if page else WORDS):
                break
    return language, [text[: 8 * PAGE_WORDS] for text in texts] if page else texts
