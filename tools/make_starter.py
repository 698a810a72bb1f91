"""Make the bundled starter model from a full one: keep the engineering terms, and store them small.

twinlex build de=../shared/data/corpus/de.jsonl.gz en=../shared/data/corpus/en.jsonl.gz --out full
python tools/make_starter.py full de=../shared/data/corpus/de.jsonl.gz en=../shared/data/corpus/en.jsonl.gz
"""

import sys
from dataclasses import replace

import numpy as np

import twinlex
from twinlex.arrays import best_first, unit
from twinlex.lexicon.attributes import COMMON_TERMS
from twinlex.lexicon.subset import take
from twinlex.lexicon.tables import Sums
from twinlex.lexicon.translations import Translations
from twinlex.mapping import Pairs, ridge
from twinlex.model import STARTER
from twinlex.neighbors import hubness
from twinlex.query.resolver import TermResolver

TERMS = {"de": 23_000, "en": 20_000}
DIMENSIONS = 160

# A document with any of the first words and none of the second is taken to be historical.
OLD_AND_NEW = {
    "de": ("daß muß", "dass muss"),
    "en": ("the", "software computer file electronic digital transistor parameter click sensor data output default"),
}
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


def historical_share(space, text, reader):
    """For each term, how much of its use is historical, smoothed through the vectors so that phrases have it too."""
    starts = text.sentences[text.documents]
    document = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    rows = text.vocabulary.rows
    has_old, has_new = (
        np.bincount(document, np.isin(text.tokens, [rows[word] for word in words.split()]), len(starts)) > 0
        for words in OLD_AND_NEW[space.language]
    )
    old = np.bincount(text.tokens, (has_old & ~has_new)[document]) / text.vocabulary.counts
    found = ((reader.form(word), row) for row, word in enumerate(text.vocabulary.terms[:20_000]))
    pairs = Pairs.of([(ours, theirs) for ours, theirs in found if ours is not None])
    centred = (old - old.mean()).astype(np.float32)[:, None]
    return np.clip((space.matrix @ ridge(space.matrix, centred, pairs))[:, 0] + old.mean(), 0, 1)


def merits(model, side, text):
    space = model.spaces[side]
    reader, attributes, counts = TermResolver(space, model.rules), space.terms.attributes, space.vocabulary.counts
    listed = list({reader.form(model.rules.key(pair[side])) for pair in model.glossary.pairs} - {None})
    technical = hubness(space.matrix, space.matrix[listed], 5)
    groups = [
        [row for word in group.split() if (row := reader.form(word)) is not None] for group in UNWANTED[space.language]
    ]
    unwanted = (space.matrix @ unit(np.array([space.matrix[rows].sum(axis=0) for rows in groups])).T).max(axis=1)
    merit = np.log(counts) + 9 * technical - 1.2 * historical_share(space, text, reader)
    merit += (
        space.analysis.translations.confidence[:, 0]
        - 3 * attributes["noise"]
        - 0.7 * attributes["foreign"]
        - 0.7 * (attributes["words"] > 1)
    )
    names = (space.language == "en") & np.array([label.istitle() for label in space.vocabulary.labels])
    merit[
        (unwanted > np.maximum(technical + 0.1, 0.45)) | (attributes["noise"] >= 1) | names & (unwanted > 0.3)
    ] = -np.inf
    merit[(attributes["noise"] >= 2) & (counts > 2000)] = np.inf  # Function words tell a sentence's language.
    codes = np.array([label.isupper() for label in space.vocabulary.labels]) & (counts >= 15)
    merit[codes & (technical > 0.45)] += 2.5  # CNC, M8
    merit[listed] = np.inf
    return merit


def shrunk(space, other, axes):
    matrix = unit(space.matrix @ axes)
    attributes, table, affinities = space.analysis.attributes, space.analysis.translations, space.analysis.affinities
    attributes["hubness"] = hubness(matrix, unit(other.matrix[:COMMON_TERMS] @ axes))
    roots = [
        np.concatenate([one.terms.attributes[name] for name in ("root", "modifier_root", "head_root")])
        for one in (space, other)
    ]
    used = (
        np.isin(affinities.roots.left, roots[0])
        & np.isin(affinities.roots.right, roots[1])
        & (affinities.roots.values > 0.015)
    )
    analysis = replace(
        space.analysis,
        table=Translations(table.rows.astype(np.int16), table.confidence, table.evidence),
        affinities=replace(affinities, roots=Sums(affinities.roots.keys[used], affinities.roots.values[used])),
    )
    return replace(space, matrix=matrix, analysis=analysis)


def main(full, *sources):
    model, corpus = twinlex.load(full), twinlex.ingest(list(sources))
    kept = [
        np.sort(best_first(merits(model, side, corpus.text(code)), TERMS[code]))
        for side, code in enumerate(model.languages)
    ]
    first, second = take(model.spaces, kept)
    both = np.vstack([first.matrix, second.matrix])
    axes = np.linalg.eigh(both.T @ both)[1][:, ::-1][:, :DIMENSIONS]
    info = {name: model.info[name] for name in ("recipe", "seed", "corpus")}
    small = twinlex.Model((shrunk(first, second, axes), shrunk(second, first, axes)), model.rules, model.glossary, info)
    small.save(STARTER, quantised=True)
    (STARTER / ".twinlex-lock").unlink(missing_ok=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
