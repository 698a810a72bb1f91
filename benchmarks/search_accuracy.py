"""How often a query finds its page in the other language: first, and among the first ten.

python benchmarks/search_accuracy.py MODEL bm25 terms doc2vec sbert sbert=NAME [--part train] [--every N]
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from common import DATA, TWINLEX
from search_peers import PlainBm25
from search_queries import KINDS, OTHER, pages, queries, write_pages

import twinlex


def plain_bm25(pairs, folder):
    shelves = {language: PlainBm25([pair[language] for pair in pairs], folder / language) for language in OTHER}
    return lambda texts, language: [shelves[OTHER[language]].search(text) for text in texts]


def through_the_command(pairs, folder, model, encoder):
    learning = ["--pairs", DATA / "corpus" / "translated-train.jsonl.gz"] if encoder == "doc2vec" else []
    source, index = write_pages(pairs, folder / "pages.jsonl"), folder / "index"
    subprocess.run(
        [*TWINLEX, "index", source, "--out", index, "--model", model, "--encoder", encoder, *learning], check=True
    )

    def search(texts, language):
        command = [*TWINLEX, "search", "-", "--index", index, "--from", language, "--to", OTHER[language], "--json"]
        lines = subprocess.check_output(command, input="\n".join(texts).encode()).splitlines()
        return [[int(hit["id"]) for hit in json.loads(line)["results"]] for line in lines]

    return search


def sentence_bert(pairs, folder, model, name):
    """In this process, so that a page that was encoded for the index is not encoded again as a query."""
    from twinlex.search.sentence_model import sentence_model

    network, known = sentence_model(name), {}
    encode = network.encode

    def encode_once(texts):
        keys = [" ".join(text.split()) for text in texts]
        if new := [key for key in dict.fromkeys(keys) if key not in known]:
            known.update(zip(new, encode(new), strict=True))
        return np.array([known[key] for key in keys])

    network.encode = encode_once
    index = twinlex.index(
        write_pages(pairs, folder / "pages.jsonl"), folder / "index", model, "sbert", sbert_model=name
    )

    def search(texts, language):
        encode_once([passage for text in texts for passage in network.passages(text)])
        return [[int(hit.id) for hit in hits] for hits in index.search_many(texts, source=language, to=OTHER[language])]

    return search


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("methods", nargs="+")
    parser.add_argument("--part", default="test", choices=["train", "test"])
    parser.add_argument("--every", type=int, default=1, help="Keep every Nth page only.")
    arguments = parser.parse_args()
    pairs = pages(arguments.part)[:: arguments.every]
    for method in arguments.methods:
        encoder, _, name = method.partition("=")
        with tempfile.TemporaryDirectory() as scratch:
            if encoder == "bm25":
                search = plain_bm25(pairs, Path(scratch))
            elif encoder == "sbert":
                search = sentence_bert(pairs, Path(scratch), arguments.model, name or None)
            else:
                search = through_the_command(pairs, Path(scratch), arguments.model, encoder)
            for kind in KINDS:
                first, among_ten, asked = [], [], 0
                for language in OTHER:
                    numbers, texts = zip(*queries(pairs, language, kind), strict=True)
                    answers = list(zip(numbers, search(texts, language), strict=True))
                    first.append(np.mean([found[:1] == [number] for number, found in answers]))
                    among_ten.append(np.mean([number in found for number, found in answers]))
                    asked += len(answers)
                print(
                    f"{method}, {asked:,} {kind} queries: first {np.mean(first):.3f} "
                    f"(from de {first[0]:.3f}, from en {first[1]:.3f}), among ten {np.mean(among_ten):.3f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
