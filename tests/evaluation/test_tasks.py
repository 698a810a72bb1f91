import json

import numpy as np
import pytest
from evaluation.toy import number_of, toy_model

from twinlex.errors import InputError
from twinlex.evaluation.neighbourhood import average_count, count_of, vocabularies
from twinlex.evaluation.tasks import Design, Task, draw_tasks


@pytest.fixture(scope="module")
def models():
    return {"aligned": toy_model(), "apart": toy_model(aligned=False)}


@pytest.fixture(scope="module")
def drawn(models):
    return draw_tasks(models)


def test_the_studys_numbers_of_disjoint_queries_outside_the_glossary(models, drawn):
    sets = {}
    for task in drawn.tasks:
        sets.setdefault((task.kind, task.k), {}).setdefault(task.model, set()).add(task.query)
    assert all(asked["aligned"] == asked["apart"] for asked in sets.values())
    assert {key: len(asked["apart"]) for key, asked in sets.items()} == {
        ("intruder", 3): 30,
        ("intruder", 5): 30,
        ("intruder", 10): 30,
        ("translation", 10): 20,
    }
    queries = {task.query for task in drawn.tasks}
    assert len(queries) == 110
    assert {query.language for query in queries} == {"de", "en"}
    assert not {query.text for query in queries} & {text for pair in models["apart"].glossary.pairs for text in pair}


def test_options_are_the_nearest_of_both_languages_by_cosine(models, drawn):
    for task in drawn.tasks[:40]:
        model = models[task.model]
        words = [term for space in model.spaces for term in space.vocabulary.terms]
        scores = np.vstack([space.matrix for space in model.spaces]) @ model.vector(
            task.query.text, task.query.language
        )
        expected = [words[row] for row in np.argsort(-scores)[1 : task.k + 1]]
        assert [option.text for rank, option in sorted(zip(task.ranks, task.options, strict=True)) if rank] == expected
        assert len(set(task.options)) == task.k + (task.kind == "intruder")


def test_an_empty_band_is_widened_with_a_note(models, drawn):
    assert "widened to 2,000" in " ".join(drawn.notes)
    model = toy_model(counts=np.linspace(6000, 5, 600).astype(int))
    plain = draw_tasks({"model": model}, Design(band="near"))
    intruders = [task.options[task.ranks.index(0)] for task in plain.tasks if task.kind == "intruder"]
    assert not plain.notes
    assert all(abs(count_of(model, intruder) - average_count(vocabularies(model))) <= 1000 for intruder in intruders)
    assert {intruder.language for intruder in intruders} == {"de", "en"}


def test_blind_tasks_give_nothing_away(drawn):
    assert all(set(task.blind()) == {"id", "kind", "query", "options"} for task in drawn.tasks)
    assert {task.ranks.index(0) for task in drawn.tasks if task.k == 3} == {0, 1, 2, 3}
    assert len({task.model for task in drawn.tasks[:20]}) == 2
    assert len({task.id for task in drawn.tasks}) == len(drawn.tasks)


def test_no_intruder_comes_twice_except_for_a_machine(models, drawn):
    def intruders(tasks):
        return [(task.query, task.options[task.ranks.index(0)]) for task in tasks if task.kind == "intruder"]

    assert len({intruder for _, intruder in intruders(drawn.tasks)}) == 180
    assert len(set(intruders(draw_tasks(models, same_intruders=True).tasks))) == 90


def test_a_seed_repeats_the_draw_and_tasks_survive_json(models, drawn):
    assert draw_tasks(models) == drawn != draw_tasks(models, Design(seed=1))
    assert all(Task.from_json(json.loads(json.dumps(task.to_json()))) == task for task in drawn.tasks)


def test_the_sanity_check_asks_about_glossary_words_and_shares_a_shortage(models):
    inside = draw_tasks(models, Design(in_glossary=True))
    assert all(number_of(task.query.text) in range(0, 80, 2) and task.in_glossary for task in inside.tasks)
    assert "Only 80 words in the glossary" in " ".join(inside.notes)
    assert {(task.kind, task.k) for task in inside.tasks} >= {("intruder", 10), ("translation", 10)}


def test_vectors_without_counts_still_give_tasks():
    drawn = draw_tasks({"model": toy_model(counts=np.zeros(600, int))})
    assert len(drawn.tasks) == 110
    assert "without word counts" in drawn.notes[0]


def test_a_tiny_vocabulary_is_refused_plainly():
    with pytest.raises(InputError, match="too small"):
        draw_tasks({"model": toy_model(4, listed=0)})
