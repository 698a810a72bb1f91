"""Phrases as a dictionary would write them: "elektrischer Strom", "sales order"."""

from collections import Counter

import numpy as np

from twinlex.induction.usage import Usage

_SAMPLE = 16
_MOSTLY = 0.88
_FEWEST_PLURALS = 8


def phrase_label(usage: Usage, row: int) -> str:
    """The commonest way to write the phrase's start, and its last word uninflected unless it seldom is."""
    *front, last = usage.keys[row].split(" ")
    written = usage.words.written
    places = usage.occurrences.sample(row, _SAMPLE).tolist()
    starts = Counter(tuple(written.tokens[place : place + len(front)].tolist()) for place in places)
    labels = [written.vocabulary.labels[token] for token in starts.most_common(1)[0][0]]
    labels = usage.grammar.phrase_start(labels, usage.adjective_ending(last))
    ends = Counter(written.tokens[np.add(places, len(front))].tolist())
    end, count = ends.most_common(1)[0]
    # Iron filings, exhaust gases. Where adjectives agree with their noun, the singular is needed.
    mostly_plural = not usage.grammar.language.adjective_endings and count >= _MOSTLY * max(
        len(places), _FEWEST_PLURALS
    )
    return " ".join([*labels, written.vocabulary.labels[end] if mostly_plural else usage.words.label(last)])
