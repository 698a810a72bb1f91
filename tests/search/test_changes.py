import gc
import json
import os
import shutil
import tempfile

import pytest
import tantivy
from sources.samples import pdf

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


def test_an_addition_writes_only_what_is_new(own_index, articles):
    before = {inode for inode, file in files(own_index).items() if file.suffix in (".npy", ".store", ".idx")}
    own_index.add([articles, Document("Eine Schraube.", "de", "new")])
    assert before <= set(files(own_index))
    assert len(own_index) == 9


def readable(index):
    """All that the files hold, as it lies there and as tantivy unpacks it when told that nothing was deleted."""
    found = b"".join(file.read_bytes() for file in files(index).values())
    for meta in list(index.path.rglob("meta.json")):
        copy = shutil.copytree(meta.parent, index.path.parent / os.urandom(4).hex())
        listed = json.loads(meta.read_text())
        listed["segments"] = [segment | {"deletes": None} for segment in listed["segments"]]
        (copy / "meta.json").write_text(json.dumps(listed))
        searcher = tantivy.Index.open(str(copy)).searcher()
        hits = searcher.search(tantivy.Query.all_query(), 1000).hits
        found += b"".join(searcher.doc(address)["record"][0] for _, address in hits)
    return found.lower()


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("change", ["remove", "add", "replace"])
def test_what_is_removed_or_replaced_cannot_be_read_in_the_files(own_index, articles, change, alone):
    secret = Document("Das Ventil heißt Xqzzyvrk.", "de", "secret")
    others = [] if alone else [Document(f"Eine Schraube der Größe {size}.", "de", str(size)) for size in range(3)]
    own_index.add([secret, *others])
    own_index.add([Document("Eine Mutter.", "de", "later")])
    assert b"xqzzyvrk" in readable(own_index)
    before = own_index.search("screw").results
    if change == "remove":
        own_index.remove("secret")
    elif change == "add":
        own_index.add([Document("Das Ventil hat keinen Namen.", "de", "secret")])
    else:
        twinlex.index([articles, *others], own_index.path, own_index.model, replace=True)
    assert b"qzzyvrk" not in readable(own_index)
    assert ids(own_index.search("screw")) == ids(before)


@pytest.fixture
def two_folders(tmp_path, monkeypatch, pair_model):
    """Each has a report.txt. The first is indexed, and the second is the working folder."""
    for name, text in (("a", "Die Schraube ist aus Stahl."), ("b", "Die Mutter ist aus Stahl.")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "report.txt").write_text(text)
    monkeypatch.chdir(tmp_path / "a")
    index = twinlex.index("de=.", tmp_path / "index", pair_model)
    monkeypatch.chdir(tmp_path / "b")
    return index


def test_a_file_does_not_replace_another_of_its_name(two_folders, tmp_path):
    two_folders.add("de=.")
    (tmp_path / "b" / "report.txt").write_text("Das Zahnrad ist aus Stahl.")
    two_folders.add("de=.")
    assert ids(two_folders.search("steel")) == {"report.txt", str(tmp_path / "b" / "report.txt")}
    assert ids(two_folders.search("screw")) == {"report.txt"}
    assert not two_folders.search("nut").results


def test_a_file_replaces_its_old_version_from_any_working_folder(two_folders, tmp_path):
    (tmp_path / "a" / "report.txt").write_text("Ein Zahnrad.")
    two_folders.add("de=../a")
    assert (len(two_folders), ids(two_folders.search("gear"))) == (1, {"report.txt"})


@pytest.mark.parametrize(("text", "size"), [("Die Mutter ist aus Kupfer.", 1), ("Ein Ventil für Wasser.", 2)])
def test_the_text_decides_where_an_index_does_not_know_its_files(two_folders, tmp_path, pair_model, text, size):
    index = twinlex.index([Document(text, "de", "report.txt")], tmp_path / "other", pair_model)
    index.add("de=.")
    assert len(index) == size


def test_the_pages_of_a_long_file_are_replaced_and_removed_together(own_index, tmp_path):
    book = tmp_path / "book.pdf"
    for size in (25, 22):
        book.write_bytes(
            pdf([[f"The screw on this page has the size {size * page}."] * 12 for page in range(1, size + 1)])
        )
        own_index.add({"en": book})
        assert len(own_index) == 8 + size
    own_index.remove(book.as_posix())
    assert len(own_index) == 8


def test_a_data_frame_is_a_source(own_index):
    pandas = pytest.importorskip("pandas")
    own_index.add({"de": pandas.DataFrame({"id": ["frame"], "text": ["Eine Schraube."]})})
    assert ids(own_index.search("screw")) == {"frame"}


def test_indexing_again_drops_no_document_unless_told_to(two_folders, pair_model):
    with pytest.raises(InputError, match=r"1 document.* 'report.txt'.*--add.*--replace"):
        twinlex.index("de=.", two_folders.path, pair_model)
    assert ids(two_folders.search("screw")) == {"report.txt"}
    twinlex.index("de=.", two_folders.path, pair_model, replace=True)
    assert not two_folders.search("screw").results


def test_indexing_again_takes_changed_moved_and_new_files(two_folders, tmp_path, other_model):
    (tmp_path / "a" / "report.txt").write_text("Ein Zahnrad.")
    twinlex.index(["de=../a", "de=."], two_folders.path, other_model)
    twinlex.index([f"de={(tmp_path / 'a').rename(tmp_path / 'c')}", "de=."], two_folders.path, other_model)
    assert len(two_folders) == 2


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
    monkeypatch.setattr("twinlex.search.bm25.Bm25Encoder.write", interrupt)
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


@pytest.mark.parametrize("links", [True, False])
def test_an_index_opens_where_no_lock_can_be_written(own_index, monkeypatch, tmp_path, links):
    def refuse(*_):
        raise OSError("A required privilege is not held by the client")

    for lock in list(own_index.path.rglob("*.lock")):  # Permissions would not stop root, nor tell on Windows.
        lock.unlink()
        lock.mkdir()
    if not links:
        monkeypatch.setattr(os, "symlink", refuse)
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    before, index = set(files(own_index)), Index.open(own_index.path)
    assert ids(index.search("valve")) == {"pumpe", "pump"}
    assert set(files(own_index)) == before
    assert any(temporary.iterdir())
    del index
    gc.collect()
    assert not any(temporary.iterdir())
