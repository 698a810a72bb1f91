"""A translation as people write it."""

import re

from twinlex.lang import WordClass
from twinlex.lexicon.space import Space
from twinlex.ranker.offers import Offer

_WORD = re.compile(r"[^ -]+")


def label(offer: Offer, space: Space, source: Space) -> str:
    labels, language = space.vocabulary.labels, space.rules
    if offer.label and (offer.row is None or language.capitalises_nouns):
        return offer.label  # One row serves "Schweißen" and "schweißen", and the list knows which is meant.
    if offer.row is not None:
        as_listed = offer.label and offer.label.lower() == labels[offer.row].lower()
        return space.singular(offer.row) if not as_listed and (offer.label or offer.composition) else labels[offer.row]
    head = space.forms.listed(offer.composition.head) if offer.composition else None
    head_class = WordClass.UNKNOWN if head is None else space.terms.attributes["word_class"].item(head)
    noun = (
        language.capitalises_nouns
        and (head_class <= WordClass.NOUN or (head is not None and labels[head][0].isupper()))
        and not language.looks_adjectival(offer.key)
    )

    loan = language.capitalises_nouns and offer.composition is None and " " in offer.key  # Direct Air Capture

    def written(match: re.Match[str]) -> str:
        word, row = match[0], space.vocabulary.rows.get(match[0])
        if (
            row is None
            and (kept := source.vocabulary.rows.get(word)) is not None
            and source.vocabulary.labels[kept].isupper()
        ):
            return source.vocabulary.labels[kept]
        name = row is not None and not language.capitalises_nouns and word in source.vocabulary.rows  # Kalman
        if row is not None and (name or not labels[row].istitle()) and not labels[row].islower():
            return labels[row]
        return word.capitalize() if loan or (noun and " " not in offer.key[match.end() :]) else word

    return _WORD.sub(written, offer.key)
