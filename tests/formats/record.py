"""Stores one of everything, made from examples/, and records the answers. Run it with the release to be guarded:

PYTHONPATH=RELEASE/src python tests/formats/record.py

It is written for the release with format 1, and is kept to show how format-1.tar.xz and format-1.json came about.
"""

import json
import os
import shutil
import tarfile
import tempfile
from pathlib import Path

import twinlex
from twinlex.evaluation import Design, draw_tasks
from twinlex.glossary.decisions import Decisions
from twinlex.storage.folders import FORMAT_VERSION
from twinlex.web.survey.store import Survey

HERE = Path(__file__).resolve().parent
NAME = f"format-{FORMAT_VERSION}"
SOURCES = {"de": "examples/de", "en": "examples/en"}
LEFT_OUT = ["3d-*", "loeten.md", "brazing.md", "schweissen.md", "welding.md", "zerspanung.md", "machining.md"]
"""To keep the archive small."""
TERMS = {
    "known": {
        "de": ["Wärmepumpe", "Wälzlager", "Verdichter", "Welle", "Temperatur", "Gehäuse", "Strom", "Zelle", "Wärme"],
        "en": ["heat pump", "bearing", "compressor", "shaft", "temperature", "housing", "current", "cell", "steel"],
    },
    "inflected": {
        "de": ["Wärmepumpen", "Wälzlagern", "Verdichters", "Gehäusen", "Zellen", "Temperaturen", "Zahnräder"],
        "en": ["heat pumps", "bearings", "compressors", "shafts", "temperatures", "batteries", "gears"],
    },
    "unseen": {
        "de": ["Verdichterwelle", "Gehäusetemperatur", "Zellenstrom", "Motorlager", "Getriebewärme", "Stahlwelle"],
        "en": ["compressor shaft", "steel housing", "cell current", "motor bearing"],
    },
    "respelled": {"de": ["Waermepumpe", "Wälzlger"], "en": ["compresor", "Heat-Pump"]},
    "unknown": {"de": ["Xylophon"], "en": ["qqqq"]},
}
SEARCHES = ["Kältemittel Verdichter", "Wälzlagern", "Drehmoment", "heat exchanger", "battery cell", "gears", "torque"]


def store():
    corpus = twinlex.ingest(SOURCES, f"{NAME}/corpus", threads=1)
    model = twinlex.build(corpus, out=f"{NAME}/model", glossary="examples/glossary.csv", threads=1)
    twinlex.index(SOURCES, f"{NAME}/index", model, threads=1)
    options = twinlex.Word2Vec(dim=8, min_count=3, epochs=200, threads=1)
    vectors = [twinlex.train(corpus, language, options) for language in SOURCES]
    for one in vectors:
        one.save(f"{NAME}/vectors-{one.language}")
    twinlex.align(*vectors, "procrustes", "examples/glossary.csv", threads=1).save(f"{NAME}/aligned")

    # About terms that no recorded query touches.
    Decisions(f"{NAME}/model").record({"de": "Rohr", "en": "conduit"}, True)
    Decisions(f"{NAME}/model").record({"de": "Wasser", "en": "water"}, False)

    survey = Survey.create(f"{NAME}/survey.sqlite", draw_tasks({"model": model}, Design(1, 2)), "Spring round")
    keys = [survey.join(name) for name in ("first", "second")]
    for key, answered in zip(keys, (5, 2), strict=True):
        for position, (task, _) in enumerate(survey.sheet(survey.rater(key))[:answered]):
            others = [place for place, option in enumerate(task.options) if option.language != task.query.language]
            survey.answer(survey.rater(key), position, [0] if task.kind == "intruder" else others[:1])
    sheets = {
        key: [task.blind() | {"chosen": chosen} for task, chosen in survey.sheet(survey.rater(key))] for key in keys
    }
    return {"sheets": sheets}


def answers():
    asked = [(kind, language, term) for kind, terms in TERMS.items() for language in terms for term in terms[language]]
    index, found = twinlex.Index.open(f"{NAME}/index"), {}
    for name in ("model", "aligned"):
        model = twinlex.load(f"{NAME}/{name}")
        found[name] = [
            {
                "kind": kind,
                "language": language,
                "query": term,
                "translations": {one.term: round(one.score, 4) for one in model.translate(term, source=language, k=5)},
            }
            for kind, language, term in asked
        ]
    return found | {"index": {query: [hit.id for hit in index.search(query, k=2)] for query in SEARCHES}}


def main():
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)  # So that no path of this machine is stored.
        shutil.copytree(HERE.parents[1] / "examples", "examples", ignore=shutil.ignore_patterns(*LEFT_OUT))
        recorded = store() | answers()
        with tarfile.open(HERE / f"{NAME}.tar.xz", "w:xz") as archive:
            archive.add(NAME)
    parts = [f'"{name}": {listing(part)}' for name, part in recorded.items()]
    (HERE / f"{NAME}.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", "utf-8")


def listing(part):
    """JSON with a line for each entry."""
    if isinstance(part, list):
        return "[\n" + ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in part) + "\n]"
    return "{\n" + ",\n".join(json.dumps({key: part[key]}, ensure_ascii=False)[1:-1] for key in part) + "\n}"


if __name__ == "__main__":
    main()
