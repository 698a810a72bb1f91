"""What `--base starter` gains on a source that the starter never saw: the LinuxCNC manuals (see docs/guide.md).

    python benchmarks/base.py manuals/usr/share/doc/linuxcnc/*.pdf

`cnc-terms.tsv` holds model-labelled German terms of those manuals. Those that a sample has twice or more are asked,
with the glossary switched off. An answer is right in any inflection.
"""

import csv
import random
import sys
from pathlib import Path

import twinlex
from twinlex.sources.read import read_documents


def sample(documents, language, words):
    """Runs of 40 lines, drawn for each language on its own."""
    lines = [line for document in documents if document.language == language for line in document.text.splitlines()]
    runs = ["\n".join(lines[start : start + 40]) for start in range(0, len(lines), 40)]
    random.Random(language).shuffle(runs)
    for run in runs:
        yield twinlex.Document(run, language)
        if (words := words - len(run.split())) <= 0:
            return


def plain(term):
    return term.lower().replace("-", " ").removesuffix("s")


def scores(model, entries):
    answers = model.translate_many([entry["term"] for entry in entries], source="de", use_glossary=False)
    hits = [
        [plain(result.term) in map(plain, entry["translations"].split("|")) for result in answer]
        for entry, answer in zip(entries, answers, strict=True)
    ]
    return " / ".join(f"{sum(any(line[:k]) for line in hits) / len(hits):.2f}" for k in (1, 10))


with Path(__file__).with_name("cnc-terms.tsv").open(encoding="utf-8") as file:
    terms = list(csv.DictReader(file, delimiter="\t"))
manuals = list(read_documents(sys.argv[1:]))
print("| text | terms | own text alone | starter alone | own text on the starter |\n|---|--:|--:|--:|--:|")
for name, documents in (
    ("50,000 words", [*sample(manuals, "de", 25_000), *sample(manuals, "en", 25_000)]),
    ("all", manuals),
):
    alone = twinlex.build(documents, base="none")
    asked = [entry for entry in terms if entry["term"] in alone.space("de").vocabulary.rows]
    models = alone, twinlex.load(), twinlex.build(documents, base="starter")
    print(f"| {name} | {len(asked)} |", " | ".join(scores(model, asked) for model in models), "|", flush=True)
