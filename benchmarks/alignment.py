"""`twinlex align` on gensim's vectors of the shared corpus: whole processes, and their accuracy on the test terms.

    python benchmarks/alignment.py [METHOD...]

VecMap and MUSE are not run. ../shared/README.md gives their cost in matrix products, and one product is timed here.
"""

import subprocess
import sys

from common import DATA, SCRATCH, SHARED, TWINLEX, timed, tokenized

from twinlex.mapping.methods import METHODS

PEER_PRODUCTS = {"vecmap-semi": 3_100, "muse-supervised": 1_750}
PRODUCT = """
import os, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
for name in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":
    os.environ.pop(name, None)
import numpy as np
a, b = np.random.default_rng(0).standard_normal((2, 20_000, 300), np.float32)
out, times = np.ones((20_000, 20_000), np.float32), []
for _ in range(3):
    started = time.process_time()
    np.matmul(a, b.T, out=out)
    times.append(time.process_time() - started)
print(min(times))
"""


def gensim_vectors(language):
    """The study's settings, with 50 epochs for its 500."""
    path = SCRATCH / f"gensim-cbow50-{language}.bin"
    if not path.exists():
        from gensim.models import Word2Vec

        trained = Word2Vec(corpus_file=str(tokenized(language)), vector_size=300, window=10, epochs=50, workers=2)
        trained.wv.save_word2vec_format(path, binary=True)
    return path


def main(methods):
    sys.path.append(str(SHARED / "tools"))
    from score_terms import score

    vectors = [f"{language}={gensim_vectors(language)}" for language in ("de", "en")]
    product = float(subprocess.check_output([sys.executable, "-c", PRODUCT]))
    print(f"One product of 20,000 x 300 by 300 x 20,000: {product:.2f} s")
    for method in methods:
        model = SCRATCH / f"aligned-{method}"
        glossary = ["--glossary", DATA / "glossary-655.tsv"] if METHODS[method].seeds == "glossary" else []
        run = timed(*TWINLEX, "align", *vectors, "--method", method, *glossary, "--out", model)
        products, words = run.processor_seconds / product, score(str(model))["word"]
        speed = f", {PEER_PRODUCTS[method] / products:.0f}x the original" if method in PEER_PRODUCTS else ""
        print(f"{method}: {run}, {products:.1f} products{speed}; P@1 {words['P@1']:.3f}, P@10 {words['P@10']:.3f}")


if __name__ == "__main__":
    main(sys.argv[1:] or list(METHODS))
