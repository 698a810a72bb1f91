"""Which of a model's terms, and which listed pairs, are about technology as it is today."""

import re
from collections import defaultdict
from functools import cache

import numpy as np
from lists import BIT, OWN, is_a_general_sense, technical_senses
from sklearn.linear_model import LogisticRegression

import twinlex
from twinlex.arrays import unit
from twinlex.corpus.recode import recode
from twinlex.induction.occurrences import Occurrences
from twinlex.lang.compounds import split
from twinlex.lexicon.term_base import ListedPair
from twinlex.neighbors import hubness

# Terms near these are left out.
UNWANTED = {
    "de": [
        "müller schmidt meyer fischer schneider hoffmann",
        "karl wilhelm otto friedrich hermann",
        "berlin leipzig hamburg bayern frankreich",
        "ordnungswidrigkeit geldbuße freiheitsstrafe vorsätzlich",
        "absatz nummer artikel rechtsverordnung bundesrat",
        "behörde antragsteller bescheid widerruf",
        "prüfungsausschuss prüfling ausbildungsberuf",
    ],
    "en": [
        "smith brown jones thomson",
        "john william george james",
        "london paris chicago france",
        "copyright license warranty",
    ],
}
TECHNICAL_LISTS = sum(BIT[name] for name in ("OEO", "EuroSciVoc", "ÖFOS", "PMDco", "twinlex"))
# Chances of being technical, and a cosine.
PERHAPS_TECHNICAL, TECHNICAL, SURELY_TECHNICAL, UNWANTED_FROM = 0.12, 0.25, 0.45, 0.45
COMMON = 40
HEADING = re.compile(" (and|or|in|as) ")
"""A catalogue's heading, and no translation: "industries in literature"."""


def modern_counts(space, text):
    """How often each term stands in the text that is known to be modern."""
    forms, terms = space.forms, space.vocabulary.terms
    bases = {word: [terms[row]] for word in text.vocabulary.terms if (row := forms.listed(word)) is not None}
    if space.rules.hyphen_parts_words:
        bases |= {word: word.split("-") for word in text.vocabulary.terms if "-" in word and word not in bases}
    text = recode(text, bases)
    counts = Occurrences.count(
        text, [key for key in terms if all(map(text.vocabulary.rows.__contains__, key.split(" ")))]
    )
    return np.array([counts.get(key, 0) for key in terms])


def anchors(model, side):
    """The rows of the terms that are known to be technical."""
    pairs = (*model.glossary.pairs, *twinlex.read_glossary(OWN, model.languages).pairs)
    return sorted({model.spaces[side].forms.row(model.rules.key(pair[side])) for pair in pairs} - {None})


def nearness(model, side, listed):
    """For each term: the chance that it is technical, and by how much it is nearer to the unwanted than to those.

    A linear classifier on the vectors tells the known technical terms from the bulk of a general dictionary.
    """
    space, known = model.spaces[side], anchors(model, side)
    groups = [
        [row for word in group.split() if (row := space.forms.row(word)) is not None]
        for group in UNWANTED[space.language]
    ]
    unwanted = space.matrix @ unit(np.array([space.matrix[rows].sum(axis=0) for rows in groups])).T
    general = {space.vocabulary.rows.get(pair[side].lower()) for pair in listed if pair.lists & BIT["Wiktionary"]}
    general = sorted(general - {None, *known})
    classifier = LogisticRegression(class_weight="balanced")
    classifier.fit(space.matrix[known + general], [1] * len(known) + [0] * len(general))
    excess = unwanted.max(axis=1) - np.maximum(hubness(space.matrix, space.matrix[known], 5), UNWANTED_FROM)
    return classifier.predict_proba(space.matrix)[:, 1], excess


def technical_pairs(model, pairs, near):
    """The pairs worth keeping, spelled as a glossary would: no plural, and capitals only for names and nouns."""
    german, english = model.spaces

    @cache
    def merit(side, key):
        """The chance that the term or its parts are technical, and whether the text has it often. None if unknown."""
        space = model.spaces[side]
        row = space.forms.listed(key)
        rows = [row] if row is not None else [space.forms.listed(word) for word in re.split("[ -]", key)]
        if rows == [None] and (cut := split(key, space.forms.part, space.rules)):
            rows = [space.forms.listed(part) for part in (cut.modifier, cut.head)]
        if not (rows := [one for one in rows if one is not None]):
            return None
        chance, excess = (one[rows].mean() for one in near[side])
        return chance * (excess < 0), row is not None and space.vocabulary.counts[row] >= COMMON

    def plain(term, lists):
        words = term.split(" ")
        for place, word in enumerate(words):
            row = english.forms.listed(word.lower().partition("-")[0])
            capitalised = word[0].isupper() and word[1:].islower() and not lists & (BIT["Wiktionary"] | BIT["twinlex"])
            if capitalised and (english.vocabulary.labels[row][0].islower() if row is not None else len(words) == 1):
                words[place] = word.lower()
        if lists == BIT["GND-LCSH"] and not words[-1].endswith("ics") and " of " not in term:
            row = english.forms.row(words[-1].lower())
            words[-1] = words[-1] if row is None else english.vocabulary.labels[row]
        return english.rules.standard(" ".join(words))

    settled = technical_senses(model.glossary, pairs)
    kept, spellings = defaultdict(int), {}
    for left, listed, lists in pairs:
        right = plain(listed, lists)
        if not lists & TECHNICAL_LISTS:
            words = left.lower().split(" ")
            is_name = right.split(" ")[-1][0].isupper() or (
                lists == BIT["Wikidata"] and listed.split(" ")[-1].istitle() and " " in listed
            )
            if (
                is_name
                or not german.rules.stopwords.isdisjoint(words)
                or right in english.rules.stopwords
                or HEADING.search(right)
            ):
                continue
            merits = [found for side, term in enumerate((left, right)) if (found := merit(side, term.lower()))]
            if len(merits) == 2:  # Common words are kept whatever they mean, as they are parts of compounds.
                keep = np.mean([one for one, _ in merits]) > TECHNICAL or (
                    lists != BIT["GND-LCSH"] and all(common for _, common in merits)
                )
                keep &= (
                    not is_a_general_sense(settled, left, right) or min(one for one, _ in merits) > PERHAPS_TECHNICAL
                )
                keep &= left.lower() != right.lower() or left.lower() in english.vocabulary.rows
            else:
                keep = bool(merits) and merits[0][0] > SURELY_TECHNICAL and left.lower() != right.lower()
            if not keep:
                continue
        first, *rest = left.split(" ")
        stem = next(german.rules.uninflected(first.lower(), german.rules.adjective_endings, 3), None)
        if (
            rest
            and stem
            and left.lower() != right.lower()
            and (german.forms.listed(stem) is not None or german.rules.looks_adjectival(stem))
        ):
            left = " ".join([first.lower(), *rest])
        kept[key := (left.lower(), right.lower())] |= lists
        spellings.setdefault(key, (left, right))
    return [ListedPair(*spellings[key], lists) for key, lists in kept.items()]
