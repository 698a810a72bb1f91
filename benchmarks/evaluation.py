"""Scoring test terms beside gensim, and laying out a neighbourhood beside scikit-learn.

python benchmarks/evaluation.py MODEL
"""

import sys
import time

from common import DATA, SCRATCH, TWINLEX, timed
from gensim.models import KeyedVectors

import twinlex

TERMS = DATA / "terms-dev.tsv"
LAYOUT = "import numpy as np; rows = np.random.default_rng(0).normal(size=({}, 300)) / 300**0.5; "
LAYOUTS = {
    "twinlex": "from twinlex.plots.tsne import tsne; tsne(rows)",
    "scikit-learn": "from sklearn.manifold import TSNE; TSNE(perplexity=7).fit_transform(rows)",
}


def gensim_seconds(model, questions):
    """The look-ups alone, with the vectors already in memory."""
    keyed = {}
    for space in model.spaces:
        keyed[space.language] = KeyedVectors(space.matrix.shape[1])
        keyed[space.language].add_vectors(list(space.vocabulary.terms), space.matrix)
    other = dict(zip(model.languages, model.languages[::-1], strict=True))
    started = time.perf_counter()
    for question in questions:
        if question.term in keyed[question.language]:
            keyed[other[question.language]].similar_by_vector(keyed[question.language][question.term])
    return time.perf_counter() - started


def seconds(*command):
    """Without its peak memory, which would include this large process's from before the fork."""
    return f"{timed(*command).seconds:.2f} s"


def main(path):
    model = twinlex.load(path)
    started = time.perf_counter()
    outcomes = twinlex.evaluate(model, TERMS, rankings="cosine").translation[0].outcomes
    print(f"twinlex.evaluate, {len(outcomes):,} terms by cosine: {time.perf_counter() - started:.2f} s")
    print(f"gensim, the same terms: {gensim_seconds(model, [outcome.question for outcome in outcomes]):.2f} s")
    print("twinlex evaluate, cosine and CSLS:", seconds(*TWINLEX, "evaluate", "--model", path, "--terms", TERMS))
    print("twinlex plot:", seconds(*TWINLEX, "plot", "welding", "--model", path, "--out", SCRATCH / "welding.png"))
    for points in (21, 100):
        for name, script in LAYOUTS.items():
            print(f"t-SNE of {points} points, {name}:", seconds(sys.executable, "-c", LAYOUT.format(points) + script))


if __name__ == "__main__":
    main(*sys.argv[1:])
