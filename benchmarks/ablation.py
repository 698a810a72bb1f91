"""What each source of translations adds: P@1 and P@10 by kind of term, with one generator switched off at a time.

    python benchmarks/ablation.py MODEL TERMS.tsv

The network's weights stay, so a row shows what the source adds to this model, not what a refitted one would lose.
"""

import csv
import sys
from collections import defaultdict
from dataclasses import replace

import numpy as np
from common import SHARED

import twinlex

sys.path.append(str(SHARED / "tools"))
from score_terms import fold


def scores(model, entries, **options):
    """Also the share of terms that are answered at 80% or more, and how many of those are right."""
    found = defaultdict(list)
    for language in model.languages:
        asked = [entry for entry in entries if entry["language"] == language]
        answers = model.translate_many([entry["term"] for entry in asked], source=language, **options)
        for entry, answer in zip(asked, answers, strict=True):
            right = [fold(one.term) in map(fold, entry["translations"].split("|")) for one in answer]
            sure = bool(right) and (answer[0].confidence or 0) >= 0.8
            for kind in ("all", entry.get("kind", "all")):
                found[kind].append((any(right[:1]), any(right), sure, sure and right[0]))
    means = {kind: np.mean(values, axis=0) for kind, values in sorted(found.items())}
    cells = [f"{kind} {first:.3f}, {top:.3f}" for kind, (first, top, *_) in means.items()]
    return " | ".join([*cells, f"sure {means['all'][2]:.0%}, right {means['all'][3] / max(means['all'][2], 1e-9):.0%}"])


def without(model, generator):
    def changed(space):
        reranker = space.analysis.reranker
        reranker = replace(reranker, generators=[name for name in reranker.generators if name != generator])
        return replace(space, analysis=replace(space.analysis, reranker=reranker))

    return replace(model, spaces=tuple(map(changed, model.spaces)))


if __name__ == "__main__":
    model = twinlex.load(sys.argv[1])
    with open(sys.argv[2], encoding="utf-8") as file:  # noqa: PTH123
        entries = list(csv.DictReader(file, delimiter="\t"))
    print(f"| everything | {scores(model, entries)} |")
    print(f"| without the glossary | {scores(model, entries, use_glossary=False)} |")
    for name in model.spaces[0].analysis.reranker.generators:
        print(f"| without {name} | {scores(without(model, name), entries)} |")
    print(f"| CSLS of the vectors alone | {scores(model, entries, retrieval='csls')} |")
