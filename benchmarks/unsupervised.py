"""Both unsupervised methods on a known mapping: two trainings on halves of the English corpus, turned apart.

    python benchmarks/unsupervised.py [DIMENSIONS [SEEDS]]

The methods never see a spelling. P@1 is the share of the 5,000 most frequent terms that find themselves.
"""

import sys
import time
from dataclasses import replace

import numpy as np
from common import tokenized

import twinlex
from twinlex.corpus.ingest import encode_texts
from twinlex.neighbors import nearest
from twinlex.training.word2vec import train_vectors
from twinlex.vectors import Vocabulary


def main(dim=50, seeds=3):
    sentences = tokenized("en").read_text(encoding="utf-8").splitlines()
    options = twinlex.Word2Vec(dim=dim, window=5, epochs=10, threads=1)
    first, second = (
        train_vectors(encode_texts(["\n".join(sentences[half::2])], "en"), replace(options, seed=half))
        for half in (0, 1)
    )
    truth = [second.vocabulary.rows.get(term, -1) for term in first.vocabulary.terms[:5_000]]
    hidden = Vocabulary.of([f"term{row}" for row in range(len(second))])
    for seed in range(seeds):
        rotation = np.linalg.qr(np.random.default_rng(seed).standard_normal((dim, dim)))[0].astype(np.float32)
        turned = twinlex.Vectors("xx", hidden, second.matrix @ rotation)
        for method in ("vecmap-unsupervised", "muse-unsupervised"):
            started = time.process_time()
            model = twinlex.align(first, turned, method, seed=seed, threads=1)
            seconds = time.process_time() - started
            found = nearest(model.spaces[0].matrix[:5_000], model.spaces[1].matrix, 1).rows[:, 0]
            verdict = model.info["verdict"]["grade"]
            print(f"{method}, seed {seed}: P@1 {np.mean(found == truth):.3f}, {verdict}, {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
