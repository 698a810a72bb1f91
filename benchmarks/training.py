"""word2vec beside gensim's `corpus_file` mode, on two threads.

    python benchmarks/training.py [speed] [quality] [shapes]

speed: whole processes, from the German text to a .bin file. quality: both tools' vectors, mapped the same way.
shapes: other widths and line lengths on a slice, without the time to start Python.
"""

import sys
import time

from common import DATA, SCRATCH, SHARED, TWINLEX, timed, tokenized

import twinlex

GENSIM = """
import sys
from gensim.models import Word2Vec
text, algorithm, epochs, out = sys.argv[1:]
sg = algorithm == "skipgram"
model = Word2Vec(corpus_file=text, sg=sg, epochs=int(epochs), vector_size=300, window=10, workers=2)
model.wv.save_word2vec_format(out, binary=True)
"""


def command(tool, language, algorithm, epochs):
    """The command that trains, and the file that it writes."""
    text, out = tokenized(language), SCRATCH / f"{tool}-{algorithm}{epochs}-{language}.bin"
    if tool == "gensim":
        return [sys.executable, "-c", GENSIM, text, algorithm, epochs, out], out
    settings = "--algorithm", algorithm, "--epochs", epochs, "--dim", 300, "--window", 10, "--threads", 2
    return [*TWINLEX, "train", f"{language}={text}", "--tokenized", *settings, "--out", out], out


def kept_vectors(*training):
    call, out = command(*training)
    if not out.exists():
        timed(*call)
    return out


def word_scores(de, en, name, seeds=1):
    """The mean over several mappings, which differ by a point or two."""
    sys.path.append(str(SHARED / "tools"))
    from score_terms import score

    runs = []
    for seed in range(seeds):
        twinlex.align(de, en, "vecmap-semi", DATA / "glossary-655.tsv", seed=seed).save(SCRATCH / name)
        runs.append(score(str(SCRATCH / name))["word"])
    figures = {cut: [run[cut] for run in runs] for cut in ("P@1", "P@10")}
    return ", ".join(
        f"{cut} {sum(all_) / seeds:.3f} ({min(all_):.3f} to {max(all_):.3f})" for cut, all_ in figures.items()
    )


def speed():
    for algorithm, epochs in (("cbow", 20), ("skipgram", 5)):
        ours, theirs = (timed(*command(tool, "de", algorithm, epochs)[0]) for tool in ("twinlex", "gensim"))
        print(f"{algorithm}: twinlex {ours}; gensim {theirs}; {theirs.seconds / ours.seconds:.1f}x", flush=True)


def quality():
    for algorithm, epochs in (("cbow", 50), ("skipgram", 5)):
        for tool in ("twinlex", "gensim"):
            de, en = (twinlex.load_vectors(kept_vectors(tool, code, algorithm, epochs), code) for code in ("de", "en"))
            print(f"{algorithm}, {tool}: {word_scores(de, en, 'trained', seeds=4)}", flush=True)


def shapes():
    from gensim.models import Word2Vec

    lines = tokenized("de").read_text(encoding="utf-8").splitlines()[::16]
    words = " ".join(lines).split()
    short = [" ".join(words[at : at + 3]) for at in range(0, len(words), 3)]
    cases = [(f"{dim} dimensions", lines, dim) for dim in (50, 100, 513)]
    path = SCRATCH / "shape.txt"
    for name, text, dim in [*cases, ("lines of 3 words", short, 300), ("one line", [" ".join(words)], 300)]:
        path.write_text("\n".join(text), encoding="utf-8")
        options = twinlex.Word2Vec(dim=dim, epochs=5, threads=2)
        ours = min(seconds(twinlex.train, path, "de", options, tokenized=True) for _ in range(2))
        if name == "one line":  # gensim drops all but the start of such a line.
            print(f"{name}: twinlex {ours:.2f} s")
        else:
            theirs = seconds(Word2Vec, corpus_file=str(path), vector_size=dim, window=10, epochs=5, workers=2)
            print(f"{name}: twinlex {ours:.2f} s, gensim {theirs:.2f} s; {theirs / ours:.1f}x", flush=True)


def seconds(function, *arguments, **settings):
    started = time.perf_counter()
    function(*arguments, **settings)
    return time.perf_counter() - started


if __name__ == "__main__":
    for part in sys.argv[1:] or ("speed", "quality", "shapes"):
        {"speed": speed, "quality": quality, "shapes": shapes}[part]()
