"""Whole builds beside gensim's two 50-epoch trainings, with their accuracy and the calibration of their confidences.

    python benchmarks/build.py [best] [fast] [gensim] [library] [all]

`library` and `all` are default builds of the library, and of corpus, library and modern text together.
gensim trains 3 epochs of each language, and the time of those epochs is scaled to 50.
"""

import csv
import shutil
import sys
import sysconfig
import time

from common import CORPUS, DATA, SCRATCH, SHARED, TWINLEX, timed, tokenized

import twinlex

sys.path.append(str(SHARED / "tools"))
from score_terms import fold, score


def gensim_seconds(epochs=3):
    from gensim.models import Word2Vec

    total = 0
    for path in map(str, map(tokenized, ("de", "en"))):
        model = Word2Vec(vector_size=300, window=10, workers=2)
        model.build_vocab(corpus_file=path)
        started = time.perf_counter()
        model.train(corpus_file=path, total_words=model.corpus_total_words, epochs=epochs)
        total += (time.perf_counter() - started) * 50 / epochs
    return total


def calibration(model):
    with (DATA / "terms-dev.tsv").open(encoding="utf-8") as file:
        judged = [
            (result.confidence, fold(result.term) in map(fold, entry["translations"].split("|")))
            for entry in csv.DictReader(file, delimiter="\t")
            for result in model.translate(entry["term"], source=entry["language"], use_glossary=False)
        ]
    for low, high in ((0.8, 1.1), (0.5, 0.8), (0.2, 0.5)):
        right = [right for confidence, right in judged if low <= confidence < high]
        print(f"  confidence from {low}: {len(right)} translations, {sum(right) / len(right):.0%} right")


LIBRARY = [DATA / "library" / f"{name}.jsonl.gz" for name in ("train", "science")]
MODERN = [f"{language}={DATA}/modern/{language}.jsonl.gz" for language in ("de", "en")]
PLAIN = [*CORPUS, "--glossary", DATA / "glossary-655.tsv"]
BUILDS = {
    "best": PLAIN,
    "fast": [*PLAIN, "--recipe", "fast"],
    "library": LIBRARY,
    "all": [*CORPUS, *LIBRARY, *MODERN],
}

for name in sys.argv[1:] or ("best", "fast", "gensim"):
    if name == "gensim":
        print(f"gensim, two trainings of 50 epochs: {gensim_seconds():.0f} s")
        continue
    out = SCRATCH / f"built-{name}"
    shutil.rmtree(out, ignore_errors=True)
    print(f"{name}: {timed(*TWINLEX, 'build', *BUILDS[name], '--threads', 2, '--out', out)}")
    if name in ("best", "fast"):
        command = shutil.which("twinlex", path=sysconfig.get_path("scripts"))
        for band, figures in score(str(out), command=command).items():
            print(f"  {band:22}", *(f"{label} {value:.3g}" for label, value in figures.items()))
        calibration(twinlex.load(out))
