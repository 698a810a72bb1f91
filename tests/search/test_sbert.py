"""With a tiny, untrained network: it knows no meanings, but gives equal passages equal vectors."""

import pytest

import twinlex
from twinlex import Document
from twinlex.errors import InputError
from twinlex.search import sentence_model

sentence_transformers = pytest.importorskip("sentence_transformers", reason='needs the "neural" extra')


def save_network(folder, word_pairs, seed):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *{word.lower(): 0 for pair in word_pairs for word in pair}]
    torch.manual_seed(seed)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(words), max_position_embeddings=24, **shape)).save_pretrained(folder)
    BertTokenizer(vocab={word: row for row, word in enumerate(words)}, model_max_length=24).save_pretrained(folder)
    sentence_model._load.cache_clear()
    return folder


def test_passages_cover_a_text_and_fit_the_network(tmp_path, word_pairs):
    network = sentence_model.sentence_model(save_network(tmp_path, word_pairs, 0))
    for size in (0, 1, 16, 17, 100):
        words = [word_pairs[n % 7][1] for n in range(size)]
        passages = network.passages(" ".join(words))
        assert " ".join(passages).split() == words
        assert all(len(passage.split()) <= 22 for passage in passages)


def test_an_index_finds_the_end_of_a_long_document_and_notices_other_weights(tmp_path, word_pairs, pair_model):
    network = save_network(tmp_path / "network", word_pairs, 0)
    documents = [Document("pump " * 160 + "gear " * 16, "en", "long"), Document("pump valve gear", "en", "short")]
    index = twinlex.index(documents, tmp_path / "index", pair_model, "sbert", sbert_model=network)
    hit = index.search("gear " * 16)[0]
    assert (hit.id, hit.score) == ("long", pytest.approx(1, abs=1e-3))

    index.add([Document("Pumpe Ventil", "de", "neu", date="2021-01-01")])
    index.remove("long")
    assert {hit.id for hit in index.search("Pumpe Ventil")} == {"neu", "short"}
    assert [hit.id for hit in index.search("gear", since="2021")] == ["neu"]
    assert index.search("xqzzy").note.startswith("No known terms")

    save_network(network, word_pairs, 1)
    with pytest.raises(InputError, match="has changed since"):
        twinlex.Index.open(index.path).search("gear")


def test_a_folder_without_a_network_is_refused_before_any_reading(tmp_path, pair_model):
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match="could not be loaded"):
        twinlex.index("missing.jsonl", tmp_path / "index", pair_model, "sbert", sbert_model=tmp_path / "empty")
    assert not (tmp_path / "index").exists()
