import json
import random

import numpy as np
import pytest

import twinlex
from twinlex.induction import associations as learning
from twinlex.induction.inventory import Inventory
from twinlex.lexicon.associations import Associations, encoded
from twinlex.storage import open_folder, write_folder

SUBJECTS = [
    "weld torch filler arc seam",
    "pump valve pipe impeller nozzle",
    "gear shaft tooth pinion clutch",
    "antenna radio carrier receiver channel",
    "concrete cement mortar gravel formwork",
]
SPECIAL = [
    "The zeppelin of the quagga is a zeppelin with a quagga and a zeppelin for the quagga.",
    *(f"A proton exchange membrane (PEM) is in the {thing}." for thing in ("stack", "cell", "car", "plant")),
    *(f"The ion exchange membrane is for the {thing}." for thing in ("brine", "water", "acid", "salt")),
    *(f"The solid oxide fuel cell (SOFC) is in the {thing}." for thing in ("ship", "house", "plant")),
    *(f"The textbook is on the {thing}." for thing in ("ship", "house", "plant")),
]


def documents():
    chance = random.Random(0)
    for number in range(100):
        words = SUBJECTS[number % len(SUBJECTS)].split()
        yield " ".join(f"The {chance.choice(words)} of the {chance.choice(words)} is {number} {at}." for at in range(4))
    yield from SPECIAL


@pytest.fixture(scope="module")
def inventory(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "en.jsonl"
    path.write_text("\n".join(json.dumps({"text": text, "language": "en"}) for text in documents()))
    return Inventory.of(twinlex.ingest([f"en={path}"]).text("en"), 2, ["exchange membrane"])


@pytest.fixture(scope="module")
def learned(inventory):
    return learning.associations(inventory)


def table(associations):
    found = {}
    for row in range(len(associations.profiles)):
        targets, counts = associations.linked(np.array([row]), np.ones(1, np.float32))
        found |= {(row, target): count for target, count in zip(targets.tolist(), counts.tolist(), strict=True)}
    return found


def associates(inventory, associations, term):
    terms = inventory.vocabulary.terms
    return {terms[target]: count for (row, target), count in table(associations).items() if terms[row] == term}


def test_a_term_has_the_terms_of_its_subject_with_their_true_counts(inventory, learned):
    found = associates(inventory, learned, "pump")
    assert set(found) == {"valve", "pipe", "impeller", "nozzle"}
    assert found["valve"] == pytest.approx(sum("pump" in text and "valve" in text for text in documents()), rel=0.04)


def test_what_one_document_alone_has_is_not_stored(inventory, learned):
    assert {"zeppelin", "quagga"} <= set(inventory.vocabulary.terms)
    assert associates(inventory, learned, "zeppelin") == {}


def test_a_long_text_is_sampled_and_still_keeps_no_single_document(inventory, monkeypatch):
    monkeypatch.setattr(learning, "_MOST_WORDS", 3000)
    monkeypatch.setattr(learning, "_STRETCH_WORDS", 6)
    sampled = learning.associations(inventory)
    assert set(associates(inventory, sampled, "pump")) == {"valve", "pipe", "impeller", "nozzle"}
    assert associates(inventory, sampled, "zeppelin") == {}


def test_abbreviations_are_learned(learned):
    found = {form.short: form.label for form in learned.long_forms}
    assert found == {"PEM": "proton exchange membrane", "SOFC": "solid oxide fuel cell"}


def test_fragments_and_publishers_words_are_not_whole(inventory, learned):
    rows = np.array([inventory.row(term) for term in ("pump", "exchange membrane", "textbook")])
    pump, fragment, textbook = learned.share("whole", rows)
    assert pump > 0.9
    assert fragment < 0.05
    assert textbook == 0


def test_counts_are_stored_to_four_percent(learned):
    counts = np.geomspace(0.02, 500_000, len(learned.profiles)).astype(np.float32)
    profiles = learned.profiles.copy()
    profiles["passages"] = encoded(counts)
    assert Associations(learned.bounds, learned.links, profiles, 1, (), {}).passages == pytest.approx(counts, rel=0.04)


def test_taking_pruning_and_joining(learned):
    whole, size = table(learned), len(learned.profiles)
    rows = np.random.default_rng(0).permutation(size)[: size * 2 // 3]
    new = {old: place for place, old in enumerate(rows.tolist())}
    assert table(learned.take(rows)) == {(new[a], new[b]): n for (a, b), n in whole.items() if a in new and b in new}

    pruned = table(learned.pruned(40))
    assert len(pruned) == 40 < len(whole)
    assert pruned.items() <= whole.items()

    twice = learned.joined(np.arange(size), learned, np.arange(size), size + 1)
    assert table(twice) == pytest.approx({pair: 2 * count for pair, count in whole.items()}, rel=0.04)
    assert (twice.profiles["whole"][:size] == learned.profiles["whole"]).all()
    assert twice.total == 2 * learned.total


def test_saving_keeps_everything(learned, tmp_path):
    with write_folder(tmp_path / "stored", "model") as folder:
        learned.write(folder)
    read = Associations.read(open_folder(tmp_path / "stored", "model"))
    assert table(read) == table(learned)
    assert (read.long_forms, read.weights, read.total) == (learned.long_forms, learned.weights, learned.total)
