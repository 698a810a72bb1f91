"""How a term stands in its sentences: whether it is a whole term, and whether it names a means to an end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from twinlex.arrays import Flags, Floats, Ints
from twinlex.corpus import EncodedText
from twinlex.induction.inventory import Inventory
from twinlex.induction.occurrences import Occurrences
from twinlex.lang.cues import cues
from twinlex.lexicon.associations import LongForm
from twinlex.lexicon.tables import Sums, pair_keys

_USUALLY_WHOLE = 0.35
"""Assumed of a term before it is seen, with the weight of one place."""
_PRIOR_PLACES = 5
_LISTED = 0.5
"""Two words that "and" joins this often, for each time that they meet, are neighbours in a list whose comma is lost."""
_FIRM = 0.5
"""The cohesion that a phrase needs to begin with a plural, as "materials science" does."""


@dataclass(frozen=True, eq=False)
class Places:
    """An entry for each known place of each term."""

    text: EncodedText
    rows: Ints
    starts: Ints
    ends: Ints
    sizes: Ints
    """How many each term has."""

    @classmethod
    def of(cls, text: EncodedText, occurrences: Occurrences) -> Self:
        sizes = occurrences.ends - occurrences.starts
        rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        entries = np.repeat(occurrences.starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(len(rows))
        starts = occurrences.places[entries].astype(np.int32)
        return cls(text, rows, starts, starts + occurrences.lengths.astype(np.int32)[rows], sizes)

    def marked(self, test: Callable[[str, str], bool]) -> Flags:
        """For each token, what the test says of its key and label. One more entry serves both ends of the text."""
        words = self.text.vocabulary
        return np.append(np.array(list(map(test, words.terms, words.labels)), bool)[self.text.tokens], False)

    def share(self, hits: Flags, prior: float, weight: float) -> Floats:
        counts = np.bincount(self.rows[hits], minlength=len(self.sizes))
        return np.asarray((counts + prior * weight) / (self.sizes + weight), np.float32)


def instrumental(places: Places) -> Floats:
    words = cues(places.text.language).instrumental
    cue = places.marked(lambda key, _: key in words)
    hits = cue[places.starts - 1] | cue[places.starts - 2]
    return places.share(hits, float(hits.mean()) if len(hits) else 0, _PRIOR_PLACES)


def wholeness(places: Places, inventory: Inventory, long_forms: Sequence[LongForm]) -> Floats:
    """ "exchange membrane" never begins a phrase, a first name never ends one, and a surname never begins one."""
    language = inventory.words.grammar.language
    edge = places.marked(
        lambda key, label: key in language.stopwords or (language.capitalises_nouns and label.islower())
    )
    stop = np.zeros(len(edge), bool)
    stop[places.text.sentences] = True
    opens = places.share(stop[places.starts] | edge[places.starts - 1], _USUALLY_WHOLE, 1)
    if not language.capitalises_nouns:  # Then a noun that mostly has a modifier is still a term: microscopy.
        opens[inventory.attributes["words"] == 1] = 1
    closes = places.share(stop[places.ends] | edge[places.ends], _USUALLY_WHOLE, 1)
    flawed = _listed(places, language.conjunctions) | _ill_worded(inventory, long_forms)
    return np.where(flawed, 0, np.minimum(opens, closes))


def _listed(places: Places, conjunctions: frozenset[str]) -> Flags:
    tokens = places.text.tokens
    at = np.flatnonzero(places.marked(lambda key, _: key in conjunctions)[1:-2]) + 1
    joined = Sums.of(pair_keys(tokens[at - 1], tokens[at + 1]), np.ones(len(at), np.float32))
    rows, entries = np.unique(places.rows, return_index=True)
    starts, ends = places.starts[entries], places.ends[entries]
    last, before = tokens[ends - 1], tokens[np.maximum(ends - 2, starts)]
    times = joined[pair_keys(before, last)] + joined[pair_keys(last, before)]
    listed = np.zeros(len(places.sizes), bool)
    listed[rows] = (ends - starts > 1) & (times >= np.maximum(_LISTED * places.sizes[rows], 2))
    return listed


def _ill_worded(inventory: Inventory, long_forms: Sequence[LongForm]) -> Flags:
    """Publishers' phrases, and the ends of definitions: "fuel cell SOFC"."""
    vocabulary, attributes, language = inventory.vocabulary, inventory.attributes, inventory.words.grammar.language
    words, defining = cues(language.code), {(form.key.rpartition(" ")[2], form.short.lower()) for form in long_forms}
    publishing, vague = (
        some | {inventory.words.base(word) or word for word in some} for some in (words.publishing, words.vague)
    )

    def flawed(key: str, label: str, head: int, cohesion: float) -> bool:
        parts = key.split(" ")
        if not publishing.isdisjoint(parts) or parts[0] in vague:
            return True
        if len(parts) == 1:
            return head >= 0 and vocabulary.terms[head] in publishing
        plural = not language.adjective_endings and label.lower().startswith(parts[0] + "s ") and cohesion < _FIRM
        return plural or (parts[-2], parts[-1]) in defining

    heads = np.where(attributes["split_confidence"] > _FIRM, attributes["head"], -1).tolist()
    return np.array(
        list(map(flawed, vocabulary.terms, vocabulary.labels, heads, attributes["cohesion"].tolist())), bool
    )
