"""Learning from pairs of whole terms how their parts translate, and from a text how it joins parts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial

import numpy as np

from twinlex.arrays import Flags, Ints
from twinlex.corpus import EncodedText
from twinlex.corpus.counting import count_ngrams
from twinlex.lang import language
from twinlex.lang.compounds import unlinked
from twinlex.lang.cuts import Cut, cuts
from twinlex.lexicon.attributes import CLEAN, FIRM_SPLIT
from twinlex.lexicon.formation import AGREEMENT, HEAD, JOINT, MODIFIER, WORD, attestations, merged_attestations
from twinlex.lexicon.records import Records
from twinlex.lexicon.space import Space

WeightedPair = tuple[str, str, float]
Table = dict[str, object]

_LEAST_CONFIDENCE = 0.3
_CHANCE_SUPPORT = 0.02
_WEIGHT_WITHOUT_SUPPORT = 0.15
_LEAST_WEIGHT, _MOST_KEPT = 0.1, 10
_LEAST_SHARE = 0.02
_MOST_WORDS = 4
_WORDS_FOR_EACH_LEAST_COUNT = 20_000_000


def attested(text: EncodedText) -> Ints:
    """Of a text in base forms. What occurs only once is left out, as it could give a document away."""
    vocabulary, stopwords = text.vocabulary, language(text.language).stopwords
    least = max(2, len(text.tokens) // _WORDS_FOR_EACH_LEAST_COUNT)
    words = vocabulary.terms[: int(np.count_nonzero(vocabulary.counts >= least))]
    content = np.zeros(len(vocabulary), bool)
    content[: len(words)] = [word not in stopwords and word[:2].isalpha() for word in words]
    single = np.flatnonzero(content)
    pairs = count_ngrams(text, 2, content, min_count=least)
    return merged_attestations(
        [attestations(words, single[:, None], vocabulary.counts[single]), attestations(words, pairs.rows, pairs.counts)]
    )


def own_parts(
    spaces: Sequence[Space],
    glossary: Sequence[tuple[str, str]],
    agreement: Sequence[Mapping[str, str]],
    rows: Sequence[Ints] | None = None,
) -> list[Records]:
    """For each language, from the glossary's keys and the model's own translations, of all terms or of some `rows`."""
    chosen = [
        np.isin(np.arange(len(one.vocabulary)), rows[side]) if rows else np.ones(len(one.vocabulary), bool)
        for side, one in enumerate(spaces)
    ]
    weights: Counter[tuple[str, str]] = Counter(dict.fromkeys(glossary, 1))
    for side, space in enumerate(spaces):
        assert space.analysis is not None
        table = space.analysis.translations
        sources, ranks = np.nonzero((table.confidence >= _LEAST_CONFIDENCE) & (table.rows >= 0) & chosen[side][:, None])
        found = (one.tolist() for one in (sources, table.rows[sources, ranks], table.confidence[sources, ranks]))
        for source, target, confidence in zip(*found, strict=True):
            ours, theirs = space.written(source), spaces[1 - side].written(target)
            weights[(theirs, ours) if side else (ours, theirs)] += confidence / 2
    tables = part_translations(spaces, [(*pair, min(weight, 1)) for pair, weight in weights.items()])
    for side, space in enumerate(spaces):
        words = defaultdict(list)
        for pair in glossary:
            words[WORD + pair[side]].append((pair[1 - side], 1))
        tables[side] |= (
            words
            | _joints(space, chosen[side])
            | {AGREEMENT + noun: ending for noun, ending in agreement[side].items()}
        )
    return list(map(Records.of, tables))


def part_translations(spaces: Sequence[Space], pairs: Sequence[WeightedPair]) -> list[Table]:
    """For each direction. A pair is cut where most other pairs agree, which two rounds of counting settle."""
    cutters = [cache(partial(_cuts, space=space)) for space in spaces]
    words = _word_pairs(spaces[0], spaces[1], pairs)
    forms = spaces[0].forms

    @cache
    def lemma(modifier: str) -> str:
        found = unlinked(modifier, forms.part, forms.language)
        return found[0] if found else modifier

    options = [
        ([(ours, theirs) for ours in cutters[0](left) for theirs in cutters[1](right)], weight)
        for left, right, weight in pairs
        if left != right and cutters[0](left)
    ]
    options = [one for one in options if one[0]]
    shares = [[0.0] * len(ways) for ways, _ in options]
    modifiers: dict[tuple[str, str], float] = defaultdict(float)
    heads: dict[tuple[str, str], float] = defaultdict(float)
    for _ in range(2):
        for place, (ways, weight) in enumerate(options):
            supports = []
            for (ours, theirs), own in zip(ways, shares[place], strict=True):
                front, back = (ours.modifier, theirs.modifier), (ours.head, theirs.head)
                by_word = max(words(one).get(theirs.modifier, 0) for one in (ours.modifier, lemma(ours.modifier)))
                supports.append(
                    (
                        min(by_word + modifiers.get(front, 0) - own, 1),
                        min(words(ours.head).get(theirs.head, 0) + heads.get(back, 0) - own, 1),
                    )
                )
            odds = [(_CHANCE_SUPPORT + front) * (_CHANCE_SUPPORT + back) for front, back in supports]
            for way, ((ours, theirs), support) in enumerate(zip(ways, supports, strict=True)):
                # Where neither part has support, the pair may not translate part by part.
                plausible = (_WEIGHT_WITHOUT_SUPPORT if not theirs.closed else 0) + max(support)
                share = weight * odds[way] / sum(odds) * min(plausible, 1)
                modifiers[ours.modifier, theirs.modifier] += share - shares[place][way]
                heads[ours.head, theirs.head] += share - shares[place][way]
                shares[place][way] = share

    counts: list[dict[str, Counter[str]]] = [defaultdict(Counter), defaultdict(Counter)]
    for (ways, _), found in zip(options, shares, strict=True):
        for both, share in zip(ways, found, strict=True):
            for side in (0, 1) if share > _LEAST_SHARE else ():
                counts[side][MODIFIER + both[side].modifier][both[1 - side].template] += share  # type: ignore[assignment]
                counts[side][HEAD + both[side].head][both[1 - side].head] += share  # type: ignore[assignment]
    return [_strongest(one) for one in counts]


def _cuts(key: str, space: Space) -> list[Cut]:
    forms = space.forms
    if key.count(" ") >= _MOST_WORDS or not space.rules.other_genitives.isdisjoint(key.split(" ")):
        return []
    return list(cuts(key, space.rules, forms.part))


def _word_pairs(first: Space, second: Space, pairs: Iterable[WeightedPair]) -> Callable[[str], dict[str, float]]:
    """For a term of the first language, the weight of each translation."""
    assert first.analysis is not None
    table, given = first.analysis.translations, defaultdict[str, dict[str, float]](dict)
    for left, right, weight in pairs:
        given[left][right] = weight

    @cache
    def translations(key: str) -> dict[str, float]:
        row = first.vocabulary.rows.get(key)
        found = () if row is None else zip(table.rows[row].tolist(), table.confidence[row].tolist(), strict=True)
        learned = {second.vocabulary.terms[target]: chance for target, chance in found if chance >= 2 * _CHANCE_SUPPORT}
        return learned | given.get(key, {})

    return translations


def _joints(space: Space, chosen: Flags) -> Table:
    if not space.rules.closes_compounds:
        return {}
    attributes, terms = space.terms.attributes, space.vocabulary.terms
    firm = chosen & (attributes["split_confidence"] > FIRM_SPLIT) & (attributes["noise"] < 2 * CLEAN)
    rows = np.flatnonzero(firm & (attributes["modifier"] >= 0) & (attributes["head"] >= 0) & (attributes["words"] == 1))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row, modifier, head in zip(
        *(one.tolist() for one in (rows, attributes["modifier"][rows], attributes["head"][rows])), strict=True
    ):
        front = terms[row].removesuffix(terms[head])
        if front != terms[row] and front[:3] == terms[modifier][:3] and abs(len(front) - len(terms[modifier])) < 3:
            counts[JOINT + terms[modifier]][front] += 1
    return _strongest(counts)


def _strongest(counts: Mapping[str, Counter[str]]) -> Table:
    """Weights are stored in tenths."""
    table: Table = {}
    for key, found in counts.items():
        least = max(_LEAST_WEIGHT, _LEAST_SHARE * found.total())
        if kept := [(one, round(10 * weight)) for one, weight in found.most_common(_MOST_KEPT) if weight >= least]:
            table[key] = kept
    return table
