"""The open term lists, as one term base of plain, technical pairs."""

import csv
import gzip
import re
from collections import defaultdict
from pathlib import Path

from xxhash import xxh32_intdigest

from twinlex.lexicon.records import Records
from twinlex.lexicon.term_base import ListedPair, TermBase
from twinlex.text import TextRules

OWN = Path(__file__).with_name("terms.tsv")
# The name that a result gives as its source, and the file.
LISTS = {
    "Wikidata": "wikipedia.tsv.gz",
    "Wiktionary": "wiktionary.tsv.gz",
    "GND-LCSH": "gnd-lcsh.tsv.gz",
    "STW": "stw.tsv",
    "ESCO": "esco.tsv",
    "OEO": "oeo.tsv",
    "EuroSciVoc": "euroscivoc.tsv",
    "ÖFOS": "oefos.tsv",
    "PMDco": "pmdco.tsv",
    "twinlex": OWN,
}
NAMES = list(LISTS)
BIT = {name: 1 << place for place, name in enumerate(NAMES)}
MOST_WORDS = 4
PLAIN = re.compile(r"[A-Za-zÄÖÜäöüßé0-9]+(?:[- ][A-Za-zÄÖÜäöüßé0-9]+)*")
QUALIFIER = re.compile(r" *(\(.*\)|<.*>)")
INVERTED = re.compile(r"([^,]+), ([\w-]+)")


def read_lists(folder):
    """Pairs as the lists write them, without qualifiers, and "Diamonds, Industrial" turned round."""
    lists, spellings = defaultdict(int), {}
    for name, file in LISTS.items():
        with (gzip.open if str(file).endswith(".gz") else open)(folder / file, "rt", encoding="utf-8") as lines:
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
                left, right = (QUALIFIER.sub("", row[code] or "").strip() for code in ("de", "en"))
                if name == "GND-LCSH" and (inverted := INVERTED.fullmatch(right)):
                    right = f"{inverted[2]} {inverted[1].lower()}"
                if all(PLAIN.fullmatch(term) and term.count(" ") < MOST_WORDS for term in (left, right)):
                    key = TextRules.fold(left), TextRules.fold(right)
                    lists[key] |= BIT[name]
                    if key not in spellings or name in ("Wiktionary", "twinlex"):  # These capitalise only names.
                        spellings[key] = left, right
    return [ListedPair(*spellings[key], bits) for key, bits in lists.items()]


def technical_senses(glossary, pairs):
    """The translations of each single word that the glossary or twinlex's own list has, both ways."""
    senses = defaultdict(set)
    for left, right, *_ in (*glossary.pairs, *(pair for pair in pairs if pair.lists & BIT["twinlex"])):
        if " " not in left + right:
            senses["de", left.lower()].add(right.lower())
            senses["en", right.lower()].add(left.lower())
    return senses


def is_a_general_sense(senses, left, right):
    """Whether a word with a known technical sense has another here: Mutter as "mother"."""
    ours, theirs = senses.get(("de", left.lower())), senses.get(("en", right.lower()))
    return bool(ours or theirs) and right.lower() not in (ours or ())


def is_held_out(pair):
    """A tenth of the German terms. The full model never sees them, so that the ranker can be fitted on them."""
    return xxh32_intdigest(TextRules.fold(pair.left)[:12].encode()) % 10 == 0


def term_bases(pairs, parts=({}, {})):
    turned = [ListedPair(right, left, lists) for left, right, lists in pairs]
    return TermBase.of(NAMES, pairs, Records.of(parts[0])), TermBase.of(NAMES, turned, Records.of(parts[1]))
