"""Learning which terms share passages more often than chance would have it."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from twinlex.arrays import Floats, Ints
from twinlex.corpus import EncodedText
from twinlex.induction.inventory import Inventory
from twinlex.induction.long_forms import long_forms
from twinlex.induction.occurrences import Occurrences
from twinlex.induction.standing import Places, instrumental, wholeness
from twinlex.lexicon.associations import Associations, quota, significance
from twinlex.lexicon.attributes import DEBRIS
from twinlex.native import heap
from twinlex.native.jit import kernel

WEIGHTS = Path(__file__).parent / "association-weights.json"
_PASSAGE_WORDS = 200
_MOST_WORDS, _STRETCH_WORDS = 30_000_000, 2_000
"""Of a longer text, evenly spaced stretches are read."""
_LEAST_LIFT = 2
_NOWHERE, _SEVERAL = -1, -2
"""In place of the one document in which two terms have met."""
_FEW_PASSAGES = 30
_COMMON, _TOO_COMMON = 0.03, 0.15
"""A term in more than these shares of the passages, and more than a few, is nobody's associate, and has none."""
_PRIORS = {"repeated": 0.2, "titled": 0.1}
"""What is assumed of a term before it is seen, with the weight of one passage."""


def associations(inventory: Inventory) -> Associations:
    heap.trim()
    vocabulary, text, occurrences = inventory.vocabulary, inventory.words.text, inventory.occurrences
    counts = vocabulary.counts
    if len(text.tokens) > _MOST_WORDS:
        text = _sampled(text)
        counts = np.array(list(Occurrences.count(text, vocabulary.terms).values()))
        occurrences = Occurrences.of(text, vocabulary.terms, counts)
    places = Places.of(text, occurrences)
    # Only some places of a very common term are known, and each stands for several.
    scale = (np.maximum(counts, 1) / np.maximum(occurrences.ends - occurrences.starts, 1)).astype(np.float32)

    bounds, documents, weights = _passages(text)
    at = np.repeat(np.arange(len(bounds), dtype=np.int32), np.diff(bounds, append=len(text.tokens)))[places.starts]
    shape = len(vocabulary), len(weights)
    times = csr_array((np.ones(len(at), np.float32), (places.rows, at)), shape)
    present = times.sign()
    seen, total = present @ weights, float(weights.sum())
    passages = np.minimum(seen * scale, total)

    title_ends = text.sentences[np.minimum(text.documents[:-1] + 1, len(text.sentences) - 1)]
    in_title = places.starts < title_ends[documents[at]]
    titled = csr_array((np.ones(in_title.sum(), np.float32), (places.rows[in_title], at[in_title])), shape).sign()
    shares = {
        name: (table @ weights + _PRIORS[name]) / (seen + 1)
        for name, table in (("repeated", times > 1), ("titled", titled))
    }
    del at, times, in_title
    heap.trim()
    forms = long_forms(inventory)
    shares |= {"instrumental": instrumental(places), "whole": wholeness(places, inventory, forms)}

    clean = inventory.attributes["noise"] < DEBRIS
    has_some, is_one = (clean & (passages < max(_FEW_PASSAGES, share * total)) for share in (_TOO_COMMON, _COMMON))
    by_passage = present.multiply(is_one[:, None]).T.tocsr()
    by_passage.eliminate_zeros()
    quotas = quota(passages) * has_some
    found = np.empty(quotas.sum(), np.int32), np.empty(quotas.sum(), np.float32), np.zeros(len(quotas), np.int64)
    tables = present.indptr, present.indices, by_passage.indptr, by_passage.indices
    _count_pairs(tuple(table.astype(np.int32) for table in tables), documents, weights, seen, quotas, found)
    sources = np.repeat(np.arange(len(quotas)), found[2])
    targets = found[0][: len(sources)]
    together = found[1][: len(sources)] * scale[sources] * scale[targets]
    pairs = sources, targets, np.minimum(together, np.minimum(passages[sources], passages[targets]))
    return Associations.of(pairs, passages, shares, total, forms, default_weights())


def default_weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_text("utf-8")))


def _passages(text: EncodedText) -> tuple[Ints, Ints, Floats]:
    """Where each passage starts, its document, and its weight: a manual is worth a few abstracts."""
    offsets = text.sentences[text.documents]
    lengths = np.diff(offsets)
    parts = np.maximum(np.rint(lengths / _PASSAGE_WORDS), lengths > 0).astype(np.int64)
    documents = np.repeat(np.arange(len(parts)), parts)
    numbers = np.arange(len(documents)) - (np.cumsum(parts) - parts)[documents]
    starts = offsets[documents] + numbers * lengths[documents] // parts[documents]
    return starts, documents, (parts[documents] ** -0.5).astype(np.float32)


def _sampled(text: EncodedText) -> EncodedText:
    starts = np.linspace(0, len(text.tokens) - _STRETCH_WORDS, _MOST_WORDS // _STRETCH_WORDS).astype(np.int64).tolist()
    offsets = text.sentences
    inside = (offsets[slice(*np.searchsorted(offsets, (at + 1, at + _STRETCH_WORDS)))] - at for at in starts)
    moved = [number * _STRETCH_WORDS + np.append(0, some) for number, some in enumerate(inside)]
    sentences = np.concatenate([*moved, [len(starts) * _STRETCH_WORDS]])
    # Stretches of one document stay one document, or a pair that it alone has would be kept.
    numbers, within = np.divmod(sentences[:-1], _STRETCH_WORDS)
    owners = np.searchsorted(offsets[text.documents], np.array(starts)[numbers] + within, "right")
    documents = np.append(np.flatnonzero(np.diff(owners, prepend=-1)), len(owners))
    tokens = np.concatenate([text.tokens[at : at + _STRETCH_WORDS] for at in starts])
    return replace(text, tokens=tokens, sentences=sentences, documents=documents)


_significance = kernel(significance)


@kernel
def _count_pairs(
    tables: tuple[Ints, ...],
    documents: Ints,
    weights: Floats,
    seen: Floats,
    quotas: Ints,
    found: tuple[Ints, Floats, Ints],
) -> None:
    """For each term, its most significant associates among those that it meets in two documents."""
    term_bounds, term_passages, passage_bounds, passage_terms = tables
    targets, together, sizes = found
    size, total, filled = len(seen), weights.sum(), 0
    counts, merits = np.zeros(size, np.float32), np.empty(size, np.float32)
    met_in = np.full(size, _NOWHERE, np.int32)
    touched, eligible = np.empty(size + 1, np.uint32), np.empty(size, np.int32)
    for source in range(size):
        if quotas[source] == 0:
            continue
        met, passed = np.uint64(0), 0
        for passage in term_passages[term_bounds[source] : term_bounds[source + 1]]:
            document, weight = np.int32(documents[passage]), weights[passage]
            for at in range(np.uint64(passage_bounds[passage]), np.uint64(passage_bounds[passage + 1])):
                term = np.uint32(passage_terms[at])
                before, touched[met] = met_in[term], term
                met += np.uint64(before == _NOWHERE)
                met_in[term] = document if (before == _NOWHERE) | (before == document) else _SEVERAL
                counts[term] += weight
        for term in touched[:met]:
            expected = seen[source] * seen[term] / total
            if met_in[term] == _SEVERAL and term != source and counts[term] > _LEAST_LIFT * expected:
                eligible[passed], merits[passed] = term, -_significance(counts[term], expected)
                passed += 1
        sizes[source] = min(passed, quotas[source])
        for place in np.argsort(merits[:passed])[: sizes[source]]:
            targets[filled], together[filled] = eligible[place], counts[eligible[place]]
            filled += 1
        for term in touched[:met]:
            counts[term], met_in[term] = 0, _NOWHERE
