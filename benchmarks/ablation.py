"""What each part of the default recipe adds, on `terms-dev.tsv`.

Each variant repeats the last round of one build without a view or a group of features. The learned pairs
and the other weights stay, so a row shows what the part adds at the end, not what it added along the way.
"""

import csv
import sys
from dataclasses import replace

import numpy as np
from common import DATA, SHARED, shared_job

from twinlex.lexicon.translations import Translations
from twinlex.neighbors.blas import one_blas_thread
from twinlex.query.resolver import TermResolver
from twinlex.ranker.scoring import Candidates, Weights
from twinlex.recipes import ranked

sys.path.append(str(SHARED / "tools"))
from score_terms import fold

SIGNALS = {
    "spelling": ("spelling", "common start", "unlike length"),
    "relatives and word forms": ("roots", "relative", "suffixes", "word classes", "participle"),
    "parts of compounds": ("modifier", "head", "part$", "parts"),
    "context profiles": ("profile",),
    "counts and oddity": ("count", "than query", "noise"),
}


def scores(model, last, weights):
    """P@1 and P@10 for each kind of term that the corpus has."""
    with (DATA / "terms-dev.tsv").open(encoding="utf-8") as file:
        entries = [entry for entry in csv.DictReader(file, delimiter="\t") if entry["kind"] != "unseen"]
    ranks = {"word": [], "compound": [], "same": []}
    for side, space in enumerate(model.spaces):
        reader, labels = TermResolver(space, model.rules), model.spaces[1 - side].vocabulary.labels
        asked = [(entry, reader.form(entry["term"])) for entry in entries if entry["language"] == space.language]
        rows = np.array([row or 0 for _, row in asked])
        shortlist = Candidates.of(len(rows), *last.features(side, rows, weights), weights)
        found = Translations.of(shortlist, last.sides[side].take(rows), model.spaces[1 - side].terms, weights).rows
        for (entry, row), line in zip(asked, found, strict=True):
            accepted = set(map(fold, entry["translations"].split("|"))) if row is not None else ()
            ranks[entry["kind"]].append(
                next((place for place, one in enumerate(line) if fold(labels[one]) in accepted), 99)
            )
    return " | ".join(f"{np.mean(np.array(found) < cut):.3f}" for found in ranks.values() for cut in (1, 10))


def ablate(job, prepared, last, tables):
    model, induction, weights = ranked.assemble(job, prepared, last, tables), prepared.induction, Weights.of("seen")
    print("| variant | word P@1 | P@10 | compound P@1 | P@10 | same P@1 | P@10 |\n|---|--:|--:|--:|--:|--:|--:|")
    print(f"| everything | {scores(model, last, weights)} |")
    for name, parts in SIGNALS.items():
        kept = {
            signal: weight
            for signal, weight in weights.score.items()
            if not any(part in f"{signal}$" for part in parts)
        }
        print(f"| without {name} | {scores(model, last, replace(weights, score=kept))} |")
    csls = replace(weights, score={"cosine": 2, "hubness": -1})
    print(f"| CSLS of the joint vectors alone | {scores(model, last, csls)} |")
    pairs = induction.next_pairs(tables)
    for name, views, start in (
        ("without the word2vec views", induction.views[:3], pairs),
        ("without the counted views", induction.views[3:], pairs),
        ("without self-training", induction.views, induction.first_pairs(0)),
    ):
        print(
            f"| {name} | {scores(model, replace(induction, views=views).round(start, ranked.ALL_TERMS), weights)} |",
            flush=True,
        )


if __name__ == "__main__":
    with shared_job(DATA / "glossary-655.tsv") as job, one_blas_thread():
        prepared = ranked.prepare(job, ranked.BEST)
        ablate(job, prepared, *ranked.self_train(job, ranked.BEST, prepared))
