import numpy as np
import pytest
from evaluation.toy import meanings, toy_model, word
from sklearn.manifold import TSNE, trustworthiness

from twinlex.errors import LimitError
from twinlex.plots.layout import neighbourhood_map
from twinlex.plots.tsne import tsne


def test_tsne_keeps_neighbours_as_well_as_scikit_learn():
    vectors = meanings(100)
    theirs = trustworthiness(vectors, TSNE(perplexity=15, method="exact", random_state=0).fit_transform(vectors))
    assert trustworthiness(vectors, tsne(vectors)) > theirs - 0.02


@pytest.mark.parametrize("size", [1, 2, 3, 12])
def test_tsne_survives_few_and_equal_points(size):
    for vectors in (meanings(size), np.repeat(meanings(1), size, axis=0)):
        places = tsne(vectors)
        assert places.shape == (size, 2)
        assert np.isfinite(places).all()


def test_a_map_holds_the_query_and_k_terms_of_each_language():
    points = neighbourhood_map(toy_model(), word("de", 7).upper(), k=6)
    assert [(point.term, point.score) for point in points if point.query] == [(word("de", 7), 1.0)]
    assert sorted(point.language for point in points[1:]) == ["de"] * 6 + ["en"] * 6
    assert all(0 <= point.x <= 1 and 0 <= point.y <= 1 for point in points)


def test_unknown_terms_give_no_points_and_huge_maps_are_refused():
    assert neighbourhood_map(toy_model(), "?") == []
    with pytest.raises(LimitError):
        neighbourhood_map(toy_model(), word("de", 7), k=300)
