from collections import defaultdict

import numpy as np
import pytest

from twinlex.arrays import best_first
from twinlex.lang import language
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.attributes import spelled_attributes
from twinlex.lexicon.tables import Groups, Sums
from twinlex.mapping import Pairs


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
    k = int(random.integers(1, 50))
    assert best_first(values, k).tolist() == np.argsort(-values, kind="stable")[:k].tolist()


def test_a_term_is_no_evidence_for_itself_but_its_relatives_are():
    german = spelled_attributes(["schweißen", "schweißer", "pumpe"], [None] * 3, language("de"), {})
    english = spelled_attributes(["weld", "pump"], [None] * 2, language("en"), {})
    affinities = Affinities.of(german, english, Pairs.of([(0, 0), (2, 1)]))
    affinity = affinities.root_affinity(german["root"], english["root"][[0, 0, 1]], np.arange(3))
    assert affinity[0] == affinity[2] == 0
    assert affinity[1] > 0.5
