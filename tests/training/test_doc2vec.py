from dataclasses import replace

import numpy as np
import pytest
from training.topics import RULES, purity, sentences, topic

from twinlex.arrays import unit
from twinlex.corpus.ingest import encode_texts
from twinlex.storage import open_folder, write_folder
from twinlex.training import Doc2Vec
from twinlex.training.doc2vec import DocumentModel, train_doc2vec

DOCUMENTS = sentences(200, length=60)
OPTIONS = Doc2Vec(dim=20, window=1, epochs=20, sample=0, threads=1)


@pytest.fixture(scope="module", params=Doc2Vec.ALGORITHMS)
def model(request):
    return train_doc2vec(encode_texts([*DOCUMENTS, ""], "de", RULES), replace(OPTIONS, algorithm=request.param))


def nearest_topics(model, vectors):
    return [topic(DOCUMENTS[row]) for row in np.argmax(unit(vectors) @ unit(model.documents).T, axis=1)]


def test_documents_of_one_topic_become_neighbours(model):
    assert purity([topic(document) for document in DOCUMENTS], model.documents[:-1]) > 0.95
    assert not model.documents[-1].any()


def test_new_documents_land_with_their_topic(model):
    new = sentences(30, length=60, seed=1)
    right = np.mean(np.array(nearest_topics(model, model.infer(new))) == [topic(document) for document in new])
    # In "dm" the context already tells the topic, which leaves the document less to learn. Chance is 1 in 8.
    assert right > {"dbow": 0.9, "dm": 0.6}[model.options.algorithm]


def test_inference_repeats_exactly_whatever_comes_with_it_and_after_saving(model, tmp_path):
    new = sentences(600, length=60, seed=2)
    before = [rows.copy() for rows in model.weights]
    together = model.infer(new, threads=2)
    with write_folder(tmp_path / "model", "documents") as folder:
        model.write(folder)
    stored = DocumentModel.read(open_folder(tmp_path / "model", "documents"))
    assert np.array_equal(stored.infer([new[500], new[3]]), together[[500, 3]])
    assert all(map(np.array_equal, before, model.weights))


def test_a_document_with_no_known_word_is_zero(model):
    assert model.infer(["", "unknown words", "t1w1"]).any(axis=1).tolist() == [False, False, True]
    assert model.infer([]).shape == (0, 20)


def test_the_end_of_a_long_document_counts():
    opening = " ".join(sentences(2500, prefix="filler"))
    endings = [" ".join([line] * 20) for line in sentences(24, topics=3, length=60)]
    documents = [f"{opening} {ending}" for ending in endings]
    model = train_doc2vec(encode_texts(documents, "de", RULES), replace(OPTIONS, epochs=5))
    for vectors in (model.documents, model.infer(documents)):
        assert purity([topic(ending) for ending in endings], vectors - vectors.mean(axis=0)) > 0.9
