from collections import defaultdict

import numpy as np
import pytest

from twinlex.arrays import best_first
from twinlex.lang import language
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.attributes import spelled_attributes
from twinlex.lexicon.tables import Groups, SortedHashes, Sums, pair_keys
from twinlex.mapping import Pairs
from twinlex.query.variety import varied


@pytest.mark.parametrize("seed", range(20))
def test_tables_agree_with_dictionaries(seed):
    random = np.random.default_rng(seed)
    keys, asked = random.integers(1, 12, random.integers(0, 40)), np.arange(14)
    values = random.random(len(keys), np.float32)
    places = defaultdict(list)
    for place, key in enumerate(keys.tolist()):
        places[key].append(place)
    assert Groups.of(keys).first(asked, 3).tolist() == [[*places[key], -1, -1, -1][:3] for key in asked.tolist()]
    assert Sums.of(keys, values)[asked] == pytest.approx(
        [values[places[key]].sum() for key in asked.tolist()], abs=1e-5
    )
    assert [Groups.of(keys).of_key(key, 3) for key in asked.tolist()] == [places[key][:3] for key in asked.tolist()]
    pairs = Sums.of(pair_keys(keys, np.arange(len(keys))), values)
    assert [pairs.of_left(key) for key in asked.tolist()] == [{at: values[at] for at in places[key]} for key in asked]
    k = int(random.integers(1, 50))
    assert best_first(values, k).tolist() == np.argsort(-values, kind="stable")[:k].tolist()


@pytest.mark.parametrize("kind", [np.uint32, np.uint64])
def test_hashes_are_found_at_both_ends_of_their_range(kind):
    most = int(np.iinfo(kind).max)
    table = SortedHashes(np.array([0, 5, most // 2, most], kind))
    assert [table.place(one) for one in (0, 4, 5, most // 2, most - 1, most)] == [0, None, 1, 2, None, 3]
    assert table.place(4, within=1) == 1


def test_each_choice_counts_against_its_like():
    kinds, chosen = ["a", "a", "b", None, "b"], []

    def cost(place):
        return kinds[place] and 2.5 * [kinds[one] for one in chosen].count(kinds[place])

    for place in varied(np.array([5, 4, 3, 2, 1], np.float32), cost):
        chosen.append(place)
    assert chosen == [0, 2, 1, 4]


def test_equal_choices_keep_their_order():
    assert list(varied(np.ones(3, np.float32), lambda _: 0.5)) == [0, 1, 2]


def test_a_term_is_no_evidence_for_itself_but_its_relatives_are():
    german = spelled_attributes(["schweißen", "schweißer", "pumpe"], [None] * 3, language("de"), {})
    english = spelled_attributes(["weld", "pump"], [None] * 2, language("en"), {})
    affinities = Affinities.of(german, english, Pairs.of([(0, 0), (2, 1)]))
    affinity = affinities.root_affinity(german["root"], english["root"][[0, 0, 1]], np.arange(3))
    assert affinity[0] == affinity[2] == 0
    assert affinity[1] > 0.5
