"""Floors under the accuracy on real text, each a little below what is measured. A part that is off must break one."""

import csv
import gzip
import json
from collections import defaultdict
from dataclasses import replace
from itertools import islice

import numpy as np

import twinlex


def fold(term):
    return " ".join(term.casefold().replace("-", " ").split())


def outcomes(model, path, **options):
    """For each kind of term: whether the first answer is right, whether one of ten is, and the first's confidence."""
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = defaultdict(list)
    for language in model.languages:
        asked = [row for row in rows if row["language"] == language]
        answers = model.translate_many([row["term"] for row in asked], source=language, **options)
        for row, answer in zip(asked, answers, strict=True):
            right = [fold(result.term) in map(fold, row["translations"].split("|")) for result in answer]
            for kind in (row["kind"], "all"):
                found[kind].append((any(right[:1]), any(right), (answer[0].confidence or 0) if right else 0))
    return {kind: np.array(values) for kind, values in found.items()}


def below(found, floors):
    """The kinds whose P@1 or P@10 is under its floor."""
    return {kind: means for kind, floor in floors.items() if ((means := found[kind][:, :2].mean(axis=0)) < floor).any()}


def is_calibrated(found, share, precision):
    sure = found["all"][found["all"][:, 2] >= 0.8]
    return len(sure) >= share * len(found["all"]) and sure[:, 0].mean() >= precision


def changed(model, **changes):
    def reranker(space):
        return replace(space, analysis=replace(space.analysis, reranker=replace(space.analysis.reranker, **changes)))

    return replace(model, spaces=tuple(map(reranker, model.spaces)))


def test_the_default_recipe_and_its_calibration(shared_data):
    """On every third document of the corpus."""
    documents = []
    for language in ("de", "en"):
        with gzip.open(shared_data / "corpus" / f"{language}.jsonl.gz", "rt", encoding="utf-8") as file:
            documents += [twinlex.Document(json.loads(line)["text"], language) for line in islice(file, 0, None, 3)]
    model = twinlex.build(documents, glossary=shared_data / "glossary-655.tsv", base="none")
    terms = shared_data / "terms-dev.tsv"
    floors = {"word": (0.54, 0.71), "compound": (0.45, 0.6), "same": (0.93, 0.96), "unseen": (0.16, 0.3)}
    found = outcomes(model, terms)
    assert not below(found, floors)
    assert is_calibrated(found, 0.21, 0.9)
    assert "word" in below(outcomes(model, terms, retrieval="csls"), floors)
    assert not is_calibrated(outcomes(changed(model, calibration=[0, 1, 3]), terms), 0.21, 0.9)


def test_the_starter_needs_its_lists_and_its_compositions(shared_data):
    model, subjects = twinlex.load(), shared_data / "library" / "subjects-dev.tsv"
    floors = {"listed": (0.73, 0.845), "new": (0.57, 0.70)}
    found = outcomes(model, subjects)
    assert not below(found, floors)
    assert is_calibrated(found, 0.5, 0.82)
    assert not below(outcomes(model, shared_data / "terms-dev.tsv"), {"word": (0.84, 0.93)})
    for generator, kind in (("listed", "listed"), ("composed", "new")):
        others = [name for name in model.spaces[0].analysis.reranker.generators if name != generator]
        assert kind in below(outcomes(changed(model, generators=others), subjects), floors)


def test_a_text_on_a_base_does_better_than_either_alone(shared_data):
    """Real pages with invented names for known pairs. Only the text can teach those, and only the base the rest."""
    invented = {"datei": "file", "drucker": "printer", "fenster": "window", "taste": "button", "fehler": "error"}
    invented |= {"wert": "value", "befehl": "command", "gerät": "device", "modul": "module", "beispiel": "example"}
    names = [(f"Quor{chr(97 + at)}ik", f"zaf{chr(122 - at)}on") for at in range(len(invented))]
    renamed = {"de": dict(zip(invented, (de for de, _ in names), strict=True))}
    renamed["en"] = dict(zip(invented.values(), (en for _, en in names), strict=True))
    with gzip.open(shared_data / "corpus" / "translated-train.jsonl.gz", "rt", encoding="utf-8") as file:
        pages = list(islice(map(json.loads, file), 0, None, 12))
    documents = [
        twinlex.Document(" ".join(renamed[code].get(word.lower(), word) for word in page[code].split(" ")), code)
        for page in pages
        for code in renamed
    ]

    def scores(model):
        own = np.mean([en in [one.term for one in model.translate(de, source="de", k=1)] for de, en in names])
        return own, outcomes(model, shared_data / "terms-dev.tsv")["word"][:, 0].mean()

    starter = scores(twinlex.load())
    alone = scores(twinlex.build(documents, base="none", glossary=shared_data / "glossary-655.tsv"))
    both = scores(twinlex.build(documents))
    assert both[0] >= max(alone[0], 0.7) > starter[0]
    assert both[1] >= starter[1] - 0.01 > alone[1]
