"""Phrases as a dictionary would write them: "elektrischer Strom", "sales order"."""

import re
from collections import Counter

from twinlex.induction.usage import Usage

_SAMPLE = 8
_DECLINED = re.compile(r"(?<=...)e[mnrs]?$")


def phrase_label(usage: Usage, row: int) -> str:
    """The commonest way to write the phrase's start, and its last word uninflected."""
    *front, last = usage.keys[row].split(" ")
    written = usage.words.written
    places = usage.occurrences.sample(row, _SAMPLE).tolist()
    starts = Counter(tuple(written.tokens[place : place + len(front)].tolist()) for place in places)
    labels = [written.vocabulary.labels[token] for token in starts.most_common(1)[0][0]]
    if written.language == "de" and len(labels) == 1 and labels[0].islower():
        labels[0] = _DECLINED.sub(usage.adjective_endings.get(last, "e"), labels[0])
    return " ".join([*labels, usage.words.label(last)])
