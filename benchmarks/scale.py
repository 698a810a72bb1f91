"""The study's scale on one machine: a billion generated tokens, from JSON Lines to answers.

    python benchmarks/scale.py [STAGE...] [--share 0.01]

Each stage is a whole process and needs the stages before it. The full size takes about 20 GB of disk.
"""

import argparse
import json
import subprocess
import sys
import time
from itertools import pairwise

import numpy as np
from common import SCRATCH, TWINLEX, timed
from generated import frequency_curve, word, write_articles

import twinlex

# The study's vocabularies, and its 1,895,025 English and 1,236,991 German articles as shares of a billion tokens.
TOKENS = {"de": 400_000_000, "en": 600_000_000}
TERMS = {"de": 530_070, "en": 338_661}
STUDY_EPOCHS = 500
SLICE_TOKENS = 20_000_000
FOLDER = SCRATCH / "scale"

GENSIM = """
import sys, time
from gensim.models import Word2Vec
model = Word2Vec(vector_size=300, window=10, workers=2)
model.build_vocab(corpus_file=sys.argv[1])
started = time.perf_counter()
model.train(corpus_file=sys.argv[1], total_words=model.corpus_total_words, epochs=1)
print(time.perf_counter() - started)
"""


def generate(share):
    for language, tokens in TOKENS.items():
        # Two sentences in a hundred are repeats, and go.
        write_articles(FOLDER / f"{language}.jsonl", language, int(tokens * share * 1.022), curve(language))
    ranks = np.random.default_rng(0).choice(np.arange(300, 10_000), 655, replace=False).tolist()
    pairs = "".join(f"{word('de', rank)}\t{word('en', rank)}\n" for rank in ranks)
    (FOLDER / "glossary.tsv").write_text("de\ten\n" + pairs, encoding="utf-8")


def curve(language):
    return frequency_curve(TOKENS[language], TERMS[language])


def ingest(share):
    sources = {language: FOLDER / f"{language}.jsonl" for language in TOKENS}
    print(f"{sum(path.stat().st_size for path in sources.values()) / 1e9:.2f} GB of JSON Lines")
    print(timed(*TWINLEX, "ingest", *(f"{code}={path}" for code, path in sources.items()), "--out", FOLDER / "corpus"))
    print(json.dumps(twinlex.Corpus.open(FOLDER / "corpus").summary()))


def train_language(language):
    corpus, out = FOLDER / "corpus", FOLDER / f"vectors-{language}"
    timing = timed(*TWINLEX, "train", f"{language}={corpus}", "--out", out, "--epochs", 1, "--threads", 2)
    tokens = twinlex.Corpus.open(corpus).summary()["tokens"][language]
    print(f"{tokens:,} tokens, {len(twinlex.Vectors.open(out)):,} terms: {timing}")
    print(f"{tokens / timing.seconds:,.0f} words/s; projected: {projected(tokens, tokens / timing.seconds)}")


def projected(tokens, rate):
    return f"{STUDY_EPOCHS} epochs of {tokens:,} tokens in {STUDY_EPOCHS * tokens / rate / 3600:,.1f} hours"


def align(share):
    vectors = (f"{language}={FOLDER / f'vectors-{language}'}" for language in TOKENS)
    options = ["--method", "vecmap-semi", "--glossary", FOLDER / "glossary.tsv"]
    print(timed(*TWINLEX, "align", *vectors, *options, "--out", FOLDER / "model"))


def queries(share):
    terms = [word("de", rank) for rank in range(1000, 11_000, 100)]
    for command in ("suggest", "translate"):
        print(f"twinlex {command}, one term:", timed(*TWINLEX, command, terms[0], "--model", FOLDER / "model"))
    started = time.perf_counter()
    model = twinlex.load(FOLDER / "model")
    print(f"load: {time.perf_counter() - started:.3f} s")
    for ask in (model.suggest, model.translate):
        seconds = []
        for term in terms:
            started = time.perf_counter()
            assert len(ask(term, source="de"))
            seconds.append(time.perf_counter() - started)
        print(f"{ask.__name__}: first {seconds[0]:.3f} s, median {np.median(seconds) * 1000:.1f} ms")


def gensim(share):
    """One epoch on the start of the German text, without the building of the vocabulary."""
    text, lines = twinlex.Corpus.open(FOLDER / "corpus").text("de"), FOLDER / "slice.txt"
    ends = text.sentences[: np.searchsorted(text.sentences, SLICE_TOKENS)].tolist()
    words = np.array(text.vocabulary.terms, object)[text.tokens[: ends[-1]]].tolist()
    with lines.open("w", encoding="utf-8") as file:
        file.writelines(" ".join(words[start:end]) + "\n" for start, end in pairwise(ends))
    peer = len(words) / float(subprocess.check_output([sys.executable, "-c", GENSIM, lines]))
    print(f"gensim on {len(words):,} tokens: {peer:,.0f} words/s")
    print("projected:", "; ".join(projected(tokens, peer) for tokens in TOKENS.values()))


def growth(share):
    """From JSON Lines to vectors, with one vocabulary and two amounts of text."""
    for tokens in (8_000_000, 80_000_000):
        path, tokens = FOLDER / "growth.jsonl", int(tokens * share)
        write_articles(path, "de", tokens, frequency_curve(TOKENS["de"], 50_000, tail=1))
        options = ["--out", FOLDER / "growth", "--epochs", 1, "--threads", 2]
        print(f"{tokens:,} tokens:", timed(*TWINLEX, "train", f"de={path}", *options))


def build(share):
    """The default recipe, from the JSON Lines."""
    sources = (f"{language}={FOLDER / language}.jsonl" for language in TOKENS)
    options = ["--glossary", FOLDER / "glossary.tsv", "--base", "none", "--threads", 2, "--out", FOLDER / "built"]
    print(timed(*TWINLEX, "build", *sources, *options))
    for space in twinlex.load(FOLDER / "built").spaces:
        words = sum(" " not in term for term in space.vocabulary.terms)
        print(f"{space.language}: {words:,} words and {len(space.vocabulary) - words:,} phrases")


STAGES = {
    "generate": generate,
    "ingest": ingest,
    "train-de": lambda share: train_language("de"),
    "train-en": lambda share: train_language("en"),
    "align": align,
    "queries": queries,
    "gensim": gensim,
    "growth": growth,
    "build": build,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", metavar="STAGE", help=f"Of {', '.join(STAGES)}. Default: all.")
    parser.add_argument("--share", type=float, default=1.0, help="The share of the full size.")
    arguments = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    if len(arguments.stages) == 1:
        STAGES[arguments.stages[0]](arguments.share)
    else:  # A child's peak memory starts from its parent's, so no stage may follow another in one process.
        for name in arguments.stages or STAGES:
            print(f"{name}:", flush=True)
            subprocess.run([sys.executable, __file__, name, "--share", str(arguments.share)], check=True)
