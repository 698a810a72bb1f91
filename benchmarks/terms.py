"""Time `twinlex terms` on a million words, and judge its German terms on manuals.

python benchmarks/terms.py [FOLDER]

FOLDER holds Debian 12's linuxcnc-doc-de, gimp-help-de and libreoffice-help-de, each unpacked with `dpkg-deb -x` into a
folder of its name. manual-terms.tsv has their best terms, model-labelled. Nothing is fitted on it.
"""

import csv
import json
import sys
from pathlib import Path

from common import SCRATCH, TWINLEX, timed
from term_collections import records

import twinlex

MILLION_WORDS = {"en": "modern/en", "de": "library/train"}
MANUALS = {
    "linuxcnc-doc-de": "usr/share/doc/linuxcnc/LinuxCNC_[GI]*.pdf",
    "gimp-help-de": "usr/share/gimp/2.0/help/de/*.html",
    "libreoffice-help-de": "usr/share/libreoffice/help/de/text/scalc",
}


def million_words(code):
    path = SCRATCH / f"million-{code}.jsonl"
    SCRATCH.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        words = 0
        for record in records(MILLION_WORDS[code]):
            if record["language"] == code and record.get("source") != "cpc-2022-02" and words < 1_000_000:
                file.write(json.dumps(record) + "\n")
                words += len(record["text"].split())
    return path


def judge(folder):
    with Path(__file__).with_name("manual-terms.tsv").open(encoding="utf-8", newline="") as file:
        labels = {(row["manual"], row["term"]): int(row["is_term"]) for row in csv.DictReader(file, delimiter="\t")}
    for manual, pattern in MANUALS.items():
        found = [
            one.term for one in twinlex.terms(sorted(Path(folder, manual).glob(pattern)), k=100) if one.language == "de"
        ]
        right = sum(labels.get((manual, term), 0) for term in found)
        unlabelled = [term for term in found if (manual, term) not in labels]
        print(f"{manual}: {right} of {len(found)} are terms. Unlabelled, and counted as none: {unlabelled}")


if __name__ == "__main__":
    if sys.argv[1:]:
        judge(sys.argv[1])
    else:
        for code in MILLION_WORDS:
            print(f"{code}: {timed(*TWINLEX, 'terms', million_words(code))}", flush=True)
