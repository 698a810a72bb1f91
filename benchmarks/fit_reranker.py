"""Fit the network that orders the final candidates of a translation, and print cross-validated scores.

    python benchmarks/fit_reranker.py HELD_OUT STARTER PLAIN [--write]

HELD_OUT and STARTER are what tools/starter/make.py makes, and PLAIN is a build of the benchmark's corpus and glossary
alone, so that the network serves models with and without term lists. The questions are listed pairs that a model
lacks, and three model-labelled lists. None is a test pair, in either direction. It needs PyTorch.
"""

import csv
import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from common import DATA, store_weights
from sklearn.linear_model import LogisticRegression
from xxhash import xxh32_intdigest

import twinlex
from twinlex.induction.formation import own_parts
from twinlex.lexicon.subset import take
from twinlex.query.resolver import Match
from twinlex.ranker import defaults
from twinlex.ranker.offer_features import FEATURES
from twinlex.ranker.offers import GENERATORS

HERE = Path(__file__).parent
LABELLED = {"words": "tuning-terms.tsv", "phrases": "tuning-phrases.tsv", "rare": "rare-trade-words.tsv"}
# A list names one translation where several are right, so it teaches the network only the order.
WEIGHTS = {"words": 1.0, "phrases": 1.5, "rare": 1.0, "lists": 0.6, "hidden": 2.0, "off the subject": 0.15}
CAUTION = 9.0
"""A confident wrong answer for a rare word of the trades costs so many times as much as a timid right one."""
STRICTNESS = 0.5
"""The weight of the lists in the last calibration. The labelled terms accept more synonyms than a dictionary does."""
RARE = 60
HIDDEN, EPOCHS, FOLDS, WIDEST = 64, 24, 3, 40


@dataclass
class Case:
    kind: str
    model: str
    language: str
    term: str
    offers: list
    features: np.ndarray
    right: np.ndarray

    @property
    def fold(self):
        return xxh32_intdigest(self.term.lower().encode()) % FOLDS

    @property
    def listed(self):
        return bool(self.features[:, FEATURES.index("listed")].any())


def labelled(kind):
    with (HERE / LABELLED[kind]).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [(row["language"], row["term"], row["translations"].split("|")) for row in rows]


def listed_pairs(starter, is_wanted, sizes):
    """A sample of the starter's listed terms. The lists hold many test terms, and those are left out."""
    tested = {
        line.split("\t")[1].casefold()
        for path in (DATA / "terms-dev.tsv", DATA / "library" / "subjects-dev.tsv")
        for line in path.read_text("utf-8").splitlines()
    }
    bases = [space.analysis.term_base for space in starter.spaces]
    found = []
    for side, language in enumerate(starter.languages):
        terms = sorted({pair.left for pair in bases[side].listed(bases[1 - side])})
        terms = np.random.default_rng(0).permutation(terms).tolist()
        pairs = ((term, [label for label, _ in bases[side].translations(term.lower())]) for term in terms)
        pairs = (pair for pair in pairs if tested.isdisjoint(map(str.casefold, [pair[0], *pair[1]])))
        found += islice(((language, *pair) for pair in pairs if is_wanted(side, *pair)), sizes[language])
    return found


def with_every_feature(model):
    def opened(space, other):
        reranker = defaults.default_reranker(space.language, other.language)
        reranker = replace(reranker, generators=list(GENERATORS), features=FEATURES)
        return replace(space, analysis=replace(space.analysis, reranker=reranker), _rules=None)

    return replace(model, spaces=(opened(*model.spaces), opened(*model.spaces[::-1])))


def hiding(model, questions):
    """The model without its rarer German terms among the questions, and those questions."""
    german, english = model.spaces
    rows = {term: german.forms.row(term) for language, term, _ in questions if language == "de"}
    hidden = {term: row for term, row in rows.items() if row is not None and german.vocabulary.counts[row] < RARE}
    kept = np.setdiff1d(np.arange(len(german.vocabulary)), list(hidden.values())), np.arange(len(english.vocabulary))
    spaces = take(model.spaces, kept)
    glossary = [tuple(map(model.rules.key, pair)) for pair in model.glossary.pairs]
    spaces = [
        replace(space, analysis=replace(space.analysis, formation=replace(space.analysis.formation, parts=parts)))
        for space, parts in zip(spaces, own_parts(spaces, glossary, [{}, {}]), strict=True)
    ]
    return replace(model, spaces=tuple(spaces)), [one for one in questions if one[0] == "de" and one[1] in hidden]


def cases(name, model, kind, questions):
    for language, side in model.engine.sides.items():
        forms = side.translator.target.forms
        asked = [(term, right) for code, term, right in questions if code == language and not side.known.lists(term)]
        terms = [(model.rules.key(term), side.resolver.read(term), right) for term, right in asked]
        terms = [one for one in terms if not one[1] or one[1].match != Match.TYPO]
        for question, (key, _, right) in zip(side.translator.questions([one[:2] for one in terms]), terms, strict=True):
            offers, features = side.translator.reranking.judged(question)
            accepted = {
                forms.language.loose(forms.language.standard(one(term.lower())))
                for term in right
                for one in (str, forms.base)
            }
            flags = np.array(
                [forms.language.loose(forms.language.standard(one.key)) in accepted for one in offers], bool
            )
            if kind == "hidden":
                features[:, FEATURES.index("query attested")] = 0
            # Users ask about the subjects of their own text, which then mostly has the answer.
            strange = name == "plain" and kind == "phrases" and all(forms.row(term.lower()) is None for term in right)
            yield Case(
                "off the subject" if strange else kind,
                name,
                language,
                key,
                [one.key for one in offers],
                features,
                flags,
            )


def padded(some):
    features, flags = np.zeros((len(some), WIDEST, len(FEATURES)), np.float32), np.zeros((2, len(some), WIDEST), bool)
    for place, case in enumerate(some):
        size = min(len(case.right), WIDEST)
        features[place, :size], flags[0, place, :size], flags[1, place, :size] = (
            case.features[:size],
            True,
            case.right[:size],
        )
    return torch.from_numpy(features), *torch.from_numpy(flags)


def train(some, seed=0):
    """The layers, as a model stores them."""
    torch.manual_seed(seed)
    some = [case for case in some if len(case.right)]
    features, present, right = padded(some)
    mean, scale = features[present].mean(0), features[present].std(0) + 0.05
    features = (features - mean) / scale
    weights = torch.tensor([WEIGHTS[case.kind] for case in some])
    trusted = torch.tensor([case.kind != "lists" for case in some])
    caution = torch.tensor([CAUTION if case.kind == "rare" else 1.0 for case in some])
    first, last = torch.nn.Linear(len(FEATURES), HIDDEN), torch.nn.Linear(HIDDEN, 2)
    network = torch.nn.Sequential(first, torch.nn.ReLU(), torch.nn.Dropout(0.1), last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3)
    batches = -(-len(some) // 128)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=EPOCHS * batches)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(some)).chunk(batches):
            scores, odds = network(features[batch]).unbind(-1)
            shares = scores.masked_fill(~present[batch], -1e4).log_softmax(1)
            order = -shares.masked_fill(~right[batch], -1e4).logsumexp(1) * right[batch].any(1)
            errors = torch.nn.functional.binary_cross_entropy_with_logits(odds, right[batch].float(), reduction="none")
            errors = errors * torch.where(right[batch], 1, caution[batch, None])
            loss = (order + 0.4 * (errors * present[batch]).sum(1) * trusted[batch]) * weights[batch]
            optimiser.zero_grad()
            loss.mean().backward()
            optimiser.step()
            schedule.step()
    with torch.no_grad():
        inner = first.weight / scale
        layers = [(inner, first.bias - inner @ mean), (last.weight, last.bias)]
        return [np.vstack([matrix.T, bias]).astype(float).round(4) for matrix, bias in layers]


def outputs(case, layers):
    """Best first: whether each offer is right, its log odds, and the logarithm of its share."""
    scores, odds = (np.maximum(case.features @ layers[0][:-1] + layers[0][-1], 0) @ layers[1][:-1] + layers[1][-1]).T
    order = np.argsort(-scores, kind="stable")
    return np.stack([case.right, odds, scores - np.logaddexp.reduce(scores, initial=-1e9)], 1)[order]


def fit(every):
    ranked = {}
    for fold in range(FOLDS):
        layers = train([case for case in every if case.fold != fold])
        ranked |= {id(case): outputs(case, layers) for case in every if case.fold == fold}
    best = [ranked[id(case)][:3] for case in every]
    trust = np.concatenate(
        [[STRICTNESS if case.kind == "lists" else 1] * len(one) for case, one in zip(every, best, strict=True)]
    )
    regression = LogisticRegression(C=100).fit(np.vstack(best)[:, 1:], np.vstack(best)[:, 0], trust)
    groups = defaultdict(list)
    for case in every:
        found = ranked[id(case)]
        confidence = regression.predict_proba(found[:1, 1:])[0, 1] if len(found) else 0
        first, sure = found[:1, 0].any(), confidence >= 0.8
        figures = first, found[:10, 0].any(), found[:, 0].any(), sure, sure and first, confidence >= 0.5 and not first
        groups[case.model, case.kind, case.language, "listed" if case.listed else "new"].append(figures)
    for group, figures in sorted(groups.items()):
        names = "P@1", "P@10", "offered", "sure", "sure and right", "wrong from 0.5"
        print(
            *group,
            f"n={len(figures)}",
            *(f"{name} {one:.3f}" for name, one in zip(names, np.mean(figures, 0), strict=True)),
            sep="\t",
        )
    calibration = [*regression.coef_[0].round(3).tolist(), round(float(regression.intercept_[0]), 3)]
    return {
        "generators": list(GENERATORS),
        "features": FEATURES,
        "layers": [one.tolist() for one in train(every)],
        "calibration": calibration,
    }


def all_cases(held_out, starter, plain):
    def is_unknown(side, term, _):
        return not held_out.spaces[side].analysis.term_base.translations(term.lower())

    def is_on_the_subject(side, _, translations):
        return any(plain.spaces[1 - side].vocabulary.rows.get(term.lower()) for term in translations)

    models = {"starter": with_every_feature(held_out), "plain": with_every_feature(plain)}
    thinned, hidden = hiding(models["plain"], labelled("words"))
    return [
        *(
            case
            for name, model in models.items()
            for kind in LABELLED
            for case in cases(name, model, kind, labelled(kind))
        ),
        *cases("starter", models["starter"], "lists", listed_pairs(starter, is_unknown, {"de": 2200, "en": 1300})),
        *cases("plain", models["plain"], "lists", listed_pairs(starter, is_on_the_subject, {"de": 3000, "en": 1000})),
        *cases("plain", thinned, "hidden", hidden),
    ]


if __name__ == "__main__":
    torch.set_num_threads(1)
    fitted = fit(all_cases(*map(twinlex.load, sys.argv[1:4])))
    if "--write" in sys.argv:
        store_weights({"reranker": fitted})
