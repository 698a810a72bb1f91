import pytest
from scipy.stats import binomtest

from twinlex.answers import Term
from twinlex.errors import InputError
from twinlex.evaluation.ratings import Rating, score_ratings
from twinlex.evaluation.statistics import Share, agreement
from twinlex.evaluation.tasks import Task


def task(identity, kind, ranks, english=10):
    options = tuple(Term(f"option{place}", "en" if place < english else "de") for place in range(len(ranks)))
    return Task(identity, kind, "model", Term("Lager", "de"), options, ranks, max(ranks))


TASKS = [
    task("a", "intruder", (2, 0, 1, 3)),
    task("b", "intruder", (0, 3, 2, 1)),
    task("c", "translation", (4, 1, 10, 2, 3, 5, 6, 7, 8, 9)),
    task("unanswered", "intruder", (0, 1, 2, 3)),
]


@pytest.mark.parametrize(("hits", "n"), [(0, 20), (19, 20), (30, 30), (174, 748)])
def test_intervals_are_wilsons(hits, n):
    share = Share.of([1] * hits + [0] * (n - hits))
    assert (share.low, share.high) == pytest.approx(binomtest(hits, n).proportion_ci(method="wilson"), abs=1e-6)


def test_alpha_matches_a_count_by_hand():
    # Nine pairable answers, 5 of "a" and 4 of "b". The unlike pairs weigh 2 in the third question and 2 in the last.
    found = agreement([["a", "a"], ["b", "b"], ["a", "b"], ["a", "a", "b"], ["b"]])
    assert (found.observed, found.alpha, found.questions) == pytest.approx((5 / 9, 1 - 8 * 4 / (2 * 5 * 4), 4))
    assert agreement([["a"], ["b"]]) is None
    assert agreement([["a", "a"]]).alpha is None


def test_raters_are_averaged_for_each_task():
    given = [("x", "a", (0,)), ("x", "a", (1,)), ("y", "a", (1,)), ("x", "b", (0,)), ("y", "b", (2,))]
    given += [("x", "c", (0, 2)), ("y", "c", ())]
    tables = score_ratings(TASKS, [Rating(*answer) for answer in given])
    assert (tables.coherence["model"][3].value, tables.coherence["model"][3].n) == (0.75, 2)
    assert {k: share.value for k, share in tables.translation["model"].items()} == {1: 0, 3: 0, 5: 0.5, 10: 0.5}
    assert tables.agreement["intruder"].observed == 0.5
    assert tables.agreement["translation"].observed == 0.8
    assert tables.raters == {"x": 3, "y": 3}


def test_an_unfinished_rater_weighs_as_much_as_any_other():
    tasks = [task(name, "intruder", (0, 1, 2, 3)) for name in "abcd"]
    given = [Rating("x", name, (0,)) for name in "abcd"] + [Rating("y", "a", (1,))]
    share = score_ratings(tasks, given).coherence["model"][3]
    assert (share.value, share.n) == (pytest.approx(0.5), 4)
    assert share.low < Share.of([0.5] * 4).low  # Half of it rests on one query.


def test_options_of_the_querys_own_language_count_for_nothing():
    ranks = tuple(range(1, 11))
    tasks = [task("two", "translation", ranks, 2), task("unanswered", "translation", ranks, 2)]
    tasks += [task(name, "translation", ranks, 0) for name in ("none", "none either")]
    tables = score_ratings(tasks, [Rating("x", "two", (0,)), Rating("y", "two", (5,)), Rating("y", "none", (0,))])
    assert (tables.agreement["translation"].observed, tables.agreement["translation"].questions) == (0.5, 2)
    assert tables.translation["model"][10].value == 0.25  # Half of the half that could be asked.


@pytest.mark.parametrize("answer", [("x", "z", (0,)), ("x", "a", (4,)), ("x", "a", (-1,)), ("x", "a", (0, 1))])
def test_impossible_answers_are_refused(answer):
    with pytest.raises(InputError):
        score_ratings(TASKS, [Rating(*answer)])
