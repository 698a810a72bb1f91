"""Look-ups at the study's vocabulary sizes, beside gensim's most_similar, and recall against exact search.

    python benchmarks/lookups.py [prepare] [speed] [real]

`speed` uses generated vectors. `real` trains on every German word of the shared corpus, however rare.
"""

import subprocess
import sys
import time

import numpy as np
from common import SCRATCH, TWINLEX, timed, tokenized
from generated import word

import twinlex
from twinlex.arrays import unit
from twinlex.neighbors import Searcher, nearest
from twinlex.vectors import Vocabulary

TERMS = {"de": 530_070, "en": 338_661}
FOLDER = SCRATCH / "lookups"
OPEN = """
import sys, time
started = time.perf_counter()
import twinlex
model = twinlex.load(sys.argv[1])
opened = time.perf_counter()
assert len(model.suggest(sys.argv[2]))
print(f"import and open: {opened - started:.2f} s; first suggestion: {time.perf_counter() - opened:.2f} s")
"""


def prepare():
    """Noisy topics that both languages share, aligned by the command."""
    random = np.random.default_rng(0)
    topics = random.standard_normal((5_000, 300), np.float32) * np.linspace(1.5, 0.3, 300, dtype=np.float32)
    for language, size in TERMS.items():
        rows = random.standard_normal((size, 300), np.float32)
        rows += topics[np.arange(size) % len(topics)]
        terms = Vocabulary.of([word(language, rank) for rank in range(size)])
        twinlex.Vectors(language, terms, rows).save(FOLDER / language)
    pairs = "".join(f"{word('de', rank)}\t{word('en', rank)}\n" for rank in range(100, 755))
    (FOLDER / "glossary.tsv").write_text("de\ten\n" + pairs, encoding="utf-8")
    options = "--glossary", FOLDER / "glossary.tsv", "--out", FOLDER / "model"
    print("align:", timed(*TWINLEX, "align", FOLDER / "de", FOLDER / "en", *options))


def speed():
    from gensim.models import KeyedVectors

    terms = [word("de", rank) for rank in range(1_000, 501_000, 5_000)]
    subprocess.run([sys.executable, "-c", OPEN, FOLDER / "model", terms[0]], check=True)
    model = twinlex.load(FOLDER / "model")
    ours = median_milliseconds(model.suggest, terms)
    print(f"suggest, 10 terms in each language: {ours:.2f} ms")
    queries, theirs = np.array([model.vector(term, "de") for term in terms]), 0
    for space in model.spaces:
        peer = KeyedVectors(300)
        peer.add_vectors(list(space.vocabulary.terms), space.matrix)
        alone = median_milliseconds(peer.most_similar, [[query] for query in queries])
        theirs += alone
        print(f"{space.language}: most_similar {alone:.1f} ms ({alone / ours:.1f}x); {recall(space.searcher, queries)}")
    print(f"most_similar in both languages: {theirs:.1f} ms ({theirs / ours:.1f}x)")


def real():
    from twinlex.corpus.ingest import encode_texts
    from twinlex.mapping import normalise
    from twinlex.training.word2vec import train_vectors

    text = encode_texts([tokenized("de").read_text(encoding="utf-8")], "de")
    vectors = train_vectors(text, twinlex.Word2Vec(min_count=1, epochs=10, threads=1))
    random = np.random.default_rng(0)
    for name, rows in (("as trained", unit(vectors.matrix)), ("centred", normalise(vectors.matrix)[0])):
        searcher = Searcher.build(rows)
        for asked in (30_000, len(rows)):
            queries = rows[random.choice(asked, 500, replace=False)]
            print(f"{len(rows):,} terms, {name}, queries from the first {asked:,}: {recall(searcher, queries)}")


def recall(searcher, queries):
    found, exact = searcher.nearest(queries, 10).rows, nearest(queries, searcher.matrix, 10).rows
    share = (found[:, :, None] == exact[:, None, :]).any(axis=1).mean()
    return f"recall@10 {share:.3f}, {median_milliseconds(lambda one: searcher.nearest(one[None], 10), queries):.2f} ms"


def median_milliseconds(ask, queries):
    seconds = []
    for query in queries:
        started = time.perf_counter()
        ask(query)
        seconds.append(time.perf_counter() - started)
    return 1000 * np.median(seconds)


if __name__ == "__main__":
    stages = {stage.__name__: stage for stage in (prepare, speed, real)}
    for name in sys.argv[1:] or stages:
        stages[name]()
