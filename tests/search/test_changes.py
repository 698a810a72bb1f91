import os
import shutil

import pytest

import twinlex
from twinlex import Document, Index
from twinlex.errors import InputError


def ids(hits):
    return {hit.id for hit in hits}


def files(index):
    return {file.stat().st_ino: file for file in index.path.rglob("*") if file.is_file()}


def test_adding_and_removing(own_index):
    watcher = Index.open(own_index.path)
    own_index.add([Document("Die Mutter sitzt auf der Schraube.", "de", "mutter")])
    assert ids(watcher.search("nut")) == {"mutter"}
    own_index.remove(["mutter", "pump"])
    assert not watcher.search("nut").results
    assert ids(watcher.search("valve")) == {"pumpe"}
    assert watcher.counts == {"de": 4, "en": 3}


def test_a_document_replaces_the_one_with_its_id_and_language(own_index):
    own_index.add([Document("Eine Schraube.", "de", "pumpe"), Document("Eine Mutter.", "de", "pump")])
    assert own_index.counts == {"de": 5, "en": 4}
    assert own_index.document("pumpe").text == "Eine Schraube."
    assert ids(own_index.search("Ventil")) == {"pump"}
    with pytest.raises(InputError, match="Both languages"):
        own_index.similar("pump")
    assert own_index.document("pump", "de").text == "Eine Mutter."


def test_documents_that_arrive_together_are_all_kept(own_index):
    own_index.add([Document("Eine Schraube.", "de", "1"), Document("Eine Mutter.", "de", "1")])
    assert len(own_index) == 10


def test_documents_without_ids_do_not_replace_each_other(own_index):
    own_index.add([Document("Eine Schraube.", "de")])
    own_index.add([Document("Eine Mutter.", "de")])
    assert len(ids(own_index.search("Schraube Mutter"))) == 2


def test_records_without_ids_do_not_replace_those_of_an_earlier_file_of_that_name(own_index, tmp_path):
    for text in ("Eine Schraube.", "Eine Mutter.", "Eine Mutter.", "Eine Schraube."):
        (tmp_path / "news.jsonl").write_text(f'{{"text": "{text}", "language": "de"}}\n')
        own_index.add(tmp_path / "news.jsonl")
    assert len(ids(own_index.search("Schraube Mutter"))) == len(own_index) - 8 == 2


def test_a_change_writes_only_what_is_new(own_index):
    before = {inode for inode, file in files(own_index).items() if file.suffix in (".npy", ".store", ".idx")}
    own_index.add([Document("Eine Schraube.", "de", "new")])
    own_index.remove("pump")
    assert before <= set(files(own_index))


def test_a_file_system_without_hard_links_works(own_index, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    own_index.remove("pump")
    assert ids(own_index.search("valve")) == {"pumpe"}


def test_a_failed_change_changes_nothing(own_index, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = set(files(own_index).values())
    with pytest.raises(InputError, match="'nothing'"):
        own_index.remove(["pump", "nothing"])
    with pytest.raises(InputError, match="no document in German or English"):
        own_index.add([Document("Une pompe.", "fr")])
    monkeypatch.setattr("twinlex.search.terms.Terms.write", interrupt)
    with pytest.raises(KeyboardInterrupt):
        own_index.add([Document("Eine Schraube.", "de", "pumpe")])
    assert set(files(own_index).values()) == before
    assert ids(Index.open(own_index.path).search("valve screw")) == {"pumpe", "pump"}


def test_an_emptied_index_says_so_and_fills_again(own_index, articles):
    own_index.remove(["pumpe", "lager", "kessel", "gift"])
    assert own_index.search("Ventil", to="de").note == "The index has no documents in German."
    own_index.add(articles)
    assert own_index.counts == {"de": 4, "en": 4}


def test_an_index_works_without_its_model_and_after_a_move(tmp_path, articles, other_model):
    twinlex.index(articles, tmp_path / "index", other_model.path)
    shutil.rmtree(other_model.path)
    moved = Index.open((tmp_path / "index").rename(tmp_path / "moved"))
    moved.add([Document("Eine Schraube.", "de", "new")])
    assert ids(moved.search("screw")) == {"new"}


def test_another_model_is_detected(index, pair_model, other_model):
    assert Index.open(index.path, pair_model).made_with(pair_model)
    with pytest.raises(InputError, match="made with another model"):
        Index.open(index.path, other_model)


def test_damage_is_detected(own_index):
    postings = next(own_index.path.rglob("*.idx"))
    postings.write_bytes(postings.read_bytes()[::-1])
    with pytest.raises(InputError, match="damaged"):
        Index.open(own_index.path)


def test_a_read_only_index_is_searched_without_writing(own_index, monkeypatch):
    for lock in own_index.path.rglob("*.lock"):
        lock.unlink()
    monkeypatch.setattr(os, "access", lambda path, mode: not str(path).startswith(str(own_index.path)))
    assert ids(Index.open(own_index.path).search("valve")) == {"pumpe", "pump"}
    assert not list(own_index.path.rglob("*.lock"))
