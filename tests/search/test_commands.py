import json
import subprocess
import sys


def test_index_search_add_and_remove(cli, tmp_path, articles, pair_model):
    out = tmp_path / "index"
    made = cli("index", articles, "--out", out, "--model", pair_model.path)
    assert "4 in German and 4 in English" in made.stderr
    (tmp_path / "more.jsonl").write_text('{"id": 7, "title": "Muttern\\u001b[2J", "text": "Die Mutter sitzt fest."}\n')
    cli("index", f"de={tmp_path / 'more.jsonl'}", "--out", out, "--add")
    cli("index", "--out", out, "--remove", "pumpe")

    lines = cli("search", "-", "--index", out, "--json", "-k", 1, stdin="nut\n\nxqzzy\nVentil\n").stdout.splitlines()
    answers = [json.loads(line) for line in lines]
    assert [[hit["id"] for hit in answer["results"]] for answer in answers] == [["7"], [], [], ["pump"]]
    assert ["note" in answer for answer in answers] == [False, True, True, False]

    shown = cli("search", "nut", "valve", "--index", out).stdout
    assert "Die *Mutter* sitzt" in shown
    assert "via nut → Mutter" in shown
    assert "\x1b" not in shown


def test_a_file_or_an_indexed_document_is_a_query(cli, index, tmp_path):
    (tmp_path / "query.txt").write_text("Das Ventil der Pumpe hält den Druck.", encoding="utf-8")
    for query in (["--file", tmp_path / "query.txt"], ["--like", "pumpe"]):
        answer = json.loads(cli("search", *query, "--index", index.path, "--to", "en", "--json").stdout)
        assert answer["results"][0]["id"] == "pump"


def test_wrong_use_is_named(cli, index, articles, other_model, tmp_path):
    assert "another model" in cli("search", "x", "--index", index.path, "--model", other_model.path, status=1).stderr
    assert "no index at" in cli("index", articles, "--out", tmp_path / "none", "--add", status=1).stderr
    cli("search", "--index", index.path, status=2)
    cli("index", articles, "--out", index.path, "--add", "--replace", status=2)


def test_a_search_loads_no_heavy_library(index):
    script = (
        f"import sys, twinlex; assert twinlex.Index.open({str(index.path)!r}).search('Ventil').results;"
        "assert not {'numba', 'faiss', 'torch', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
