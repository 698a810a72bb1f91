"""What a text's abbreviations stand for. Its brackets are gone by now, so the words before one must spell it out."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from twinlex.arrays import Ints
from twinlex.induction.inventory import Inventory
from twinlex.lang.abbreviations import MOST_WORDS, short_form, words_spelling
from twinlex.lexicon.associations import LongForm

_DOCUMENTS_READ = 150
_RIVAL_SHARE = 0.25
"""Of the commonest long form's documents, which another needs."""
_TELLING_LETTERS = 3
"""Fewer letters, or letters from inside words, fit by chance too often to be believed the first time."""
_LEAST_SHARE = 0.04
"""Of the documents that use an abbreviation, so many define it, unless the match is chance."""


def long_forms(inventory: Inventory) -> list[LongForm]:
    vocabulary, text = inventory.vocabulary, inventory.words.text
    offsets = text.sentences[text.documents]
    found: dict[tuple[str, str], LongForm] = {}
    for row, label in enumerate(vocabulary.labels):
        if " " not in label and (short := short_form(label)):
            places = inventory.occurrences.sample(row, _DOCUMENTS_READ * MOST_WORDS)
            # A document defines an abbreviation where it first uses it.
            _, firsts = np.unique(np.searchsorted(offsets, places, "right"), return_index=True)
            for form in _of_one(inventory, short, places, firsts[:_DOCUMENTS_READ].tolist()):
                found.setdefault((form.short, form.label.lower()), form)
    return sorted(found.values(), key=lambda form: -form.documents)


def _of_one(inventory: Inventory, short: str, places: Ints, firsts: list[int]) -> Iterator[LongForm]:
    text, written = inventory.words.text, inventory.words.written
    terms, function_words = text.vocabulary.terms, inventory.words.grammar.language.stopwords
    spans: dict[str, list[tuple[int, int]]] = {}
    for end in places[firsts].tolist():
        start = max(end - MOST_WORDS, int(text.sentences[np.searchsorted(text.sentences, end, "right") - 1]))
        words = [written.vocabulary.terms[token] for token in written.tokens[start:end].tolist()]
        if count := words_spelling(short, words, function_words):
            key = " ".join(terms[token] for token in text.tokens[end - count : end].tolist())
            spans.setdefault(key, []).append((end - count, end))
    most = max(map(len, spans.values()), default=0)
    for key, some in spans.items():
        initials = sum(word not in function_words for word in key.replace("-", " ").split())
        needed = 1 if _TELLING_LETTERS <= len(short) <= initials else 2
        if len(some) >= max(needed, _RIVAL_SHARE * most, _LEAST_SHARE * len(firsts)):
            yield LongForm(short, key, _label(inventory, key, some), len(some))


def _label(inventory: Inventory, key: str, spans: list[tuple[int, int]]) -> str:
    if (row := inventory.vocabulary.rows.get(key)) is not None:
        return inventory.vocabulary.labels[row]
    words, last = inventory.words, key.rpartition(" ")[2]
    written = Counter(tuple(words.written.tokens[start:end].tolist()) for start, end in spans)
    labels = [words.written.vocabulary.labels[token] for token in written.most_common(1)[0][0]]
    if len(labels) > 2 and words.grammar.language.adjective_endings:  # Too many words would have to agree.
        return " ".join(labels)
    return " ".join([*words.grammar.phrase_start(labels[:-1], inventory.agreement.get(last)), words.label(last)])
