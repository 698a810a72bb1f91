"""All of a model's sure pairs, as exports list them."""

from collections.abc import Iterator

import numpy as np

from twinlex.answers import Pair
from twinlex.lexicon.space import Space
from twinlex.query.known_pairs import KnownPairs

_NOISIEST, _MOST_FOREIGN = 0.9, 1.5


def pairs(forward: KnownPairs, backward: KnownPairs, min_confidence: float) -> Iterator[Pair]:
    """The glossary's and the accepted ones, then the learned ones, the surest first. None is rejected."""
    seen = set()

    def is_new(left: str, right: str) -> bool:
        identity = backward.aliases(left)[0], forward.aliases(right)[0]
        new = identity not in seen and not (forward.most_rejected and forward.rejects(left, right))
        seen.add(identity)
        return new

    for pair in (*forward.glossary.glossary.pairs, *forward.decided.glossary.pairs):
        if is_new(*pair):
            left, right = backward.result(pair[0]), forward.result(pair[1])
            yield Pair((left.term, right.term), (left.count, right.count), 1.0, True)
    first, second = backward.target.space, forward.target.space
    for (ours, theirs), confidence in sorted(
        _learned(first, second, min_confidence).items(), key=lambda one: (-one[1], one[0])
    ):
        terms = first.singular(ours), second.singular(theirs)
        if is_new(*terms):
            counts = int(first.vocabulary.counts[ours]), int(second.vocabulary.counts[theirs])
            yield Pair(terms, counts, round(confidence, 3), False)


def _learned(first: Space, second: Space, min_confidence: float) -> dict[tuple[int, int], float]:
    """Synonyms serve both ways, so a pair has the mean of its two confidences."""
    if first.analysis is None or second.analysis is None:
        return {}
    confidences: dict[tuple[int, int], float] = {}
    analyses = first.analysis, second.analysis
    clean = [(one.attributes["noise"] < _NOISIEST) & (one.attributes["foreign"] <= _MOST_FOREIGN) for one in analyses]
    for step in (1, -1):
        there, back = (one.translations for one in analyses[::step])
        sources, ranks = np.nonzero((there.confidence >= min_confidence) & (there.rows >= 0))
        targets = there.rows[sources, ranks]
        returned = (back.confidence[targets] * (back.rows[targets] == sources[:, None])).max(axis=1)
        mean = (there.confidence[sources, ranks].astype(np.float32) + returned) / 2
        sure = (mean >= min_confidence) & clean[::step][0][sources] & clean[::step][1][targets]
        ends = sources[sure].tolist(), targets[sure].tolist()
        confidences.update(zip(zip(*ends[::step], strict=True), mean[sure].tolist(), strict=True))
    return confidences
