"""Doc2Vec beside gensim's: training on two threads in its `corpus_file` mode, and inference on one.

Both train on the first halves of English passages and infer vectors for second halves. P@1 is the share of those that
are nearest to their own first half.
"""

import gzip
import json
import time

import numpy as np
from common import DATA, SCRATCH
from gensim import models

from twinlex.arrays import unit
from twinlex.corpus.ingest import encode_texts
from twinlex.text import TextRules
from twinlex.training import Doc2Vec
from twinlex.training.doc2vec import train_doc2vec

DIM, WINDOW, EPOCHS, HALF, DOCUMENTS, QUERIES = 300, 5, 20, 150, 3000, 500


def halves():
    found = []
    with gzip.open(DATA / "corpus" / "en.jsonl.gz", "rt", encoding="utf-8") as records:
        for record in records:
            if len(words := TextRules().tokens(json.loads(record)["text"][:5000])) >= 2 * HALF:
                found.append((" ".join(words[:HALF]), " ".join(words[HALF : 2 * HALF])))
            if len(found) == DOCUMENTS:
                break
    return zip(*found, strict=True)


def with_twinlex(path, algorithm, epochs=EPOCHS):
    text = encode_texts(path.read_text(encoding="utf-8").splitlines(), "en", TextRules(pretokenized=True))
    model = train_doc2vec(text, Doc2Vec(algorithm=algorithm, dim=DIM, window=WINDOW, epochs=epochs, threads=2))
    return model.documents, lambda texts: model.infer(texts, threads=1)


def with_gensim(path, algorithm):
    settings = {"vector_size": DIM, "window": WINDOW, "epochs": EPOCHS, "workers": 2}
    model = models.Doc2Vec(corpus_file=str(path), dm=algorithm == "dm", **settings)
    return model.dv.vectors, lambda texts: np.array([model.infer_vector(text.split()) for text in texts])


def main():
    firsts, seconds = halves()
    asked = np.linspace(0, len(firsts) - 1, QUERIES).astype(int)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    path = SCRATCH / "passages.txt"
    path.write_text("\n".join(firsts) + "\n", encoding="utf-8")
    with_twinlex(path, "dbow", 1)  # Imports, which gensim has behind it too.
    for algorithm in Doc2Vec.ALGORITHMS:
        for train in (with_twinlex, with_gensim):
            started = time.perf_counter()
            documents, infer = train(path, algorithm)
            trained = time.perf_counter()
            queries = infer([seconds[row] for row in asked])
            times = f"training {trained - started:.2f} s, inference {time.perf_counter() - trained:.2f} s"
            hits = np.mean((unit(queries) @ unit(documents).T).argmax(axis=1) == asked)
            print(f"{algorithm}, {train.__name__[5:]}: {times}, P@1 {hits:.3f} among {len(firsts)}", flush=True)


if __name__ == "__main__":
    main()
