"""Subword training beside gensim's FastText and the `fasttext` package, from a text file to vectors in memory.

    python benchmarks/subwords.py [skipgram] [cbow]

All get every sixth English sentence, two threads, 3 epochs, and fastText's width, window and rate. Quality is the share
of a frequent word's 10 neighbours, by word2vec on the whole corpus, that are among its 10 neighbours here.
"""

import sys
import time

import fasttext
import numpy as np
from common import SCRATCH, tokenized
from gensim.models import FastText
from training import kept_vectors

import twinlex
from twinlex.arrays import best_first, unit

DIM, WINDOW, EPOCHS, RATE, SAMPLE, WORDS = 100, 5, 3, 0.05, 1e-3, 4000


def with_twinlex(path, algorithm, epochs=EPOCHS):
    settings = {"dim": DIM, "window": WINDOW, "epochs": epochs, "rate": RATE, "sample": SAMPLE, "threads": 2}
    options = twinlex.Word2Vec(algorithm=algorithm, subwords=True, **settings)
    return twinlex.train(path, "en", options, tokenized=True).vector


def with_gensim(path, algorithm):
    settings = {"vector_size": DIM, "window": WINDOW, "epochs": EPOCHS, "alpha": RATE, "sample": SAMPLE, "workers": 2}
    return FastText(corpus_file=str(path), sg=algorithm == "skipgram", **settings).wv.get_vector


def with_fasttext(path, algorithm):
    settings = {"dim": DIM, "ws": WINDOW, "epoch": EPOCHS, "lr": RATE, "t": SAMPLE, "thread": 2, "verbose": 0}
    return fasttext.train_unsupervised(str(path), model=algorithm, **settings).get_word_vector


def neighbours(rows):
    cosines = unit(rows) @ unit(rows).T
    np.fill_diagonal(cosines, -2)
    return best_first(cosines, 10)


def main(algorithms):
    path = SCRATCH / "subwords.txt"
    path.write_bytes(b"".join(tokenized("en").read_bytes().splitlines(keepends=True)[::6]))
    reference = twinlex.load_vectors(kept_vectors("gensim", "en", "cbow", 50), "en", limit=WORDS)
    expected = neighbours(reference.matrix)
    with_twinlex(path, "cbow", 1)  # Imports, which the peers have behind them too.
    for algorithm in algorithms:
        for train in (with_twinlex, with_gensim, with_fasttext):
            started = time.perf_counter()
            vector = train(path, algorithm)
            seconds = time.perf_counter() - started
            rows = [vector(term) for term in reference.vocabulary.terms]
            found = neighbours(np.array([np.zeros(DIM) if row is None else row for row in rows]))
            shared = (found[:, :, None] == expected[:, None, :]).any(axis=2).mean()
            print(f"{algorithm}, {train.__name__[5:]}: {seconds:.2f} s, shared neighbours {shared:.3f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["skipgram", "cbow"])
