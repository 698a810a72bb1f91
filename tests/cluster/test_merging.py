import numpy as np
from training.topics import encoded, sentences

from twinlex.cluster.merging import STEPS, Timetable, merged_change
from twinlex.training import Pieces, Word2Vec
from twinlex.training.layout import new_weights
from twinlex.training.plans import frequent_vocabulary, make_plan


def test_unrelated_changes_add_up_and_equal_ones_count_once():
    first = [[1, 0], [1, 2], [0, 0], [3, 0], [1, 1]]
    second = [[0, 2], [1, 2], [0, 0], [0, 0], [-1, -1]]
    merged = merged_change(np.array([first, second], np.float32))
    assert merged.tolist() == [[1, 2], [1, 2], [0, 0], [3, 0], [0, 0]]


def test_frequent_rows_are_merged_more_often_and_all_by_the_end():
    text, options = encoded(sentences(2000, topics=16, words=16)), Word2Vec(dim=1)
    vocabulary, rows = frequent_vocabulary(text, 1)
    plan = make_plan(text, options, rows, vocabulary.counts, Pieces.of([[256]] * 256))
    weights = new_weights(257, 256, 0, options)
    for table in weights:
        table[:, 0] = np.arange(len(table))
    timetable = Timetable(plan, weights)

    def due(period):
        return [values[:, 0].tolist() for values in timetable.take(weights, period).values]

    assert due(1) == [[0, 256], [0, 1]]
    assert due(4)[1] == list(range(8))
    assert due(STEPS) == [list(range(257)), list(range(256))]
