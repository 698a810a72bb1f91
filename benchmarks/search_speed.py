"""How fast each encoder indexes and searches, and how large its index is.

python benchmarks/search_speed.py MODEL pages [--every N] bm25 terms doc2vec sbert sbert=NAME
python benchmarks/search_speed.py MODEL 100000 bm25 terms doc2vec
python benchmarks/search_speed.py INDEX queries

"pages" are the translated test pages, or every Nth of them. A number asks for that many generated documents: each is
four random stretches of ten words of the shared corpus, half of them in German and half in English.
"queries" times only those, on an index that is there already, and leaves it as it is.
"""

import argparse
import json
import random
import shutil
import time
from functools import partial
from pathlib import Path

import numpy as np
from common import DATA, SCRATCH, TWINLEX, timed, tokenized
from search_peers import PlainBm25
from search_queries import OTHER, pages, queries, write_pages

import twinlex


def generated(size):
    path = SCRATCH / f"documents-{size}.jsonl"
    if not path.exists():
        rng, words = random.Random(0), {language: tokenized(language).read_text().split() for language in OTHER}
        with path.open("w") as file:
            for number in range(size):
                language = ("de", "en")[number % 2]
                starts = [rng.randrange(len(words[language]) - 10) for _ in range(4)]
                text = " ".join(word for start in starts for word in words[language][start : start + 10])
                record = {"id": number, "language": language, "date": f"{2000 + number % 25}-01-01", "text": text}
                print(json.dumps(record, ensure_ascii=False), file=file)
    return path


def keywords(count):
    """Two to four words of a training page, in either language."""
    rng, pairs = random.Random(1), pages("train")[::10]
    texts = [text for language in OTHER for _, text in queries(pairs, language, "passage")]
    return [" ".join(text.split()[: rng.randint(2, 4)]) for text in rng.sample(texts, count)]


def latency(search, texts):
    """Of queries that are all new, after one that loads whatever loads late."""
    search(texts[0])
    times = []
    for text in texts[1:]:
        started = time.perf_counter()
        search(text)
        times.append(1000 * (time.perf_counter() - started))
    return f"median {np.median(times):.1f} ms, 95th percentile {np.percentile(times, 95):.1f} ms"


def megabytes(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def measure_plain_bm25(source, out):
    started = time.perf_counter()
    with source.open() as lines:
        peer = PlainBm25((json.loads(line)["text"] for line in lines), out)
    print(f"  indexing: {time.perf_counter() - started:.2f} s, {megabytes(out):.1f} MB")
    print("  keywords:", latency(peer.search, keywords(200)))


def ask(path, thoroughly):
    index, texts = twinlex.Index.open(path), keywords(300)
    print("  keywords:", latency(index.search, texts[: 200 if index.encoder != "sbert" else 30]))
    if thoroughly:
        words, briefs = [text.split()[0] for text in texts], Path(__file__).with_name("tuning-briefs.jsonl")
        in_a_year = partial(index.search, since="2010", until="2010")
        print("  keywords in one year of 25:", latency(in_a_year, texts[200:]))
        print("  leads for a keyword:", latency(index.suggest, words[:200]))
        print("  rising leads:", latency(partial(index.suggest, rising=True), words[200:]))
        briefs = [json.loads(line)["brief"] for line in briefs.read_text("utf-8").splitlines()]
        print("  a brief:", latency(partial(twinlex.scout, index=index), briefs))
        print("  a page as the query:", latency(index.search, [pair["de"] for pair in pages("train")[::100]]))


def measure(source, out, model, method, changes):
    encoder, _, name = method.partition("=")
    options = {"doc2vec": ["--pairs", DATA / "corpus" / "translated-train.jsonl.gz"]}.get(encoder, [])
    options += ["--encoder", encoder, "--model", model, *(["--sbert-model", name] if name else [])]
    print("  indexing, whole command:", timed(*TWINLEX, "index", source, "--out", out, *options))
    copy = megabytes(next(out.glob("data-*/model")))
    print(f"  size: {megabytes(out) - copy:.1f} MB, and {copy:.0f} MB for the copy of the model")
    ask(out, thoroughly=changes)
    if changes:
        print("  one search, whole command:", timed(*TWINLEX, "search", keywords(300)[0], "--index", out))
        (new := out.with_suffix(".jsonl")).write_text('{"de": "Ein neues Lager.", "en": "A new bearing."}')
        print("  adding two documents, whole command:", timed(*TWINLEX, "index", new, "--out", out, "--add"))
        print("  removing one of the first, whole command:", timed(*TWINLEX, "index", "--out", out, "--remove", 0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("documents")
    parser.add_argument("methods", nargs="*")
    parser.add_argument("--every", type=int, default=1)
    arguments = parser.parse_args()
    SCRATCH.mkdir(parents=True, exist_ok=True)
    if arguments.documents == "queries":
        ask(arguments.model, thoroughly=True)
        return
    if arguments.documents == "pages":
        source = write_pages(pages("test")[:: arguments.every], SCRATCH / "pages.jsonl")
    else:
        source = generated(int(arguments.documents))
    out = SCRATCH / "search-index"
    for method in arguments.methods:
        print(method, flush=True)
        shutil.rmtree(out, ignore_errors=True)
        if method == "bm25":
            measure_plain_bm25(source, out)
        else:
            measure(source, out, arguments.model, method, changes=arguments.documents != "pages")


if __name__ == "__main__":
    main()
