import json

import pytest
from sources.samples import ENGLISH, GERMAN, workbook, write

from twinlex import Glossary, read_glossary
from twinlex.errors import InputError
from twinlex.glossary.coverage import coverage
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

PAIRS = (("Wärmetauscher", "heat exchanger"), ("Schraube", "screw"), ("Maß", "dimension"))


def lines(pattern, before="", after=""):
    return before + "".join(pattern.format(de=de, en=en) for de, en in PAIRS) + after


TBX_2 = '<termEntry><langSet xml:lang="en-GB"><tig><term>{en}</term></tig></langSet><langSet xml:lang="de"><tig><term>{de}</term></tig><tig><term>Altwort</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig></langSet></termEntry>'  # noqa: E501
TBX_3 = '<conceptEntry><langSec xml:lang="fr"><termSec><term>vis</term></termSec></langSec><langSec xml:lang="de"><termSec><term>{de}</term></termSec></langSec><langSec xml:lang="en"><termSec><term>{en}</term></termSec></langSec></conceptEntry>'  # noqa: E501
FILES = {
    "plain.tsv": lines("{de}\t{en}\n", "de\ten\n"),
    "swapped.tsv": lines("{en}\t{de}\n"),
    "labels.csv": lines("{en},{de},0.9\n", "source,target,score\n"),
    "excel.csv": lines("1;{en};Text dazu;{de};\r\n", "Glossar Deutsch-Englisch;;\r\n;;\r\nNo;Englisch;Definition (DE);Benennung (DE)\r\n").encode("cp1252"),  # noqa: E501
    "unicode.txt": lines("{de}\t{en}\r\n", "German\tEnglish\r\n").encode("utf-16"),
    "others.csv": lines("17,Technik,{en},{de}\n"),
    "dashes.txt": lines("{de} – {en}\n"),
    "sheets.xlsx": workbook(
        [["Hinweise"]], [["Glossar"], [], ["Deutsch", "English"], *PAIRS[:2]], [["en", "de"], PAIRS[2][::-1]]
    ),
    "old.tbx": lines(TBX_2, '<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcore.dtd"><martif>', "</martif>"),
    "new.xml": lines(TBX_3, '<tbx xmlns="urn:iso:std:iso:30042:ed-2">', "</tbx>"),
    "tables.html": lines("<h2>A</h2><table><tr><th>English<th>Deutsch<tr><td>{en}<td><a href=x>{de}</a></table>", "<nav><p>Start - home</nav>"),  # noqa: E501
    "terms.html": lines("<dt>{de}</dt><dd>{en}</dd>", "<dl>", "</dl>"),
    "list.html": lines("<li>{en} &ndash; {de}</li>", "<h1>Glossar</h1><ul>", "</ul>"),
    "bold.html": lines("<p><b>{de}</b> {en}</p>"),
    "pairs.jsonl": lines('{{"de": "{de}", "en": "{en}"}}\n'),
}  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_every_layout_gives_the_same_pairs(tmp_path, name):
    assert read_glossary(write(tmp_path, {name: FILES[name]})).oriented("de", "en").pairs == PAIRS


def test_tabs_spaces_and_blank_lines_mix(tmp_path, caplog):
    text = "Wärmetauscher\theat exchanger\t0.9\nSchraube screw\n\nrolling bearing\t\nKugellager ball bearing\n"
    assert read_glossary(write(tmp_path, {"a.txt": text}), ("de", "en")).pairs == PAIRS[:2]
    assert "both sides: 2, the first in line 4" in caplog.text


@pytest.mark.parametrize("line", ["Schraube screw", "screw Schraube"])
def test_a_single_capitalised_pair_finds_lower_case_vectors(tmp_path, line):
    glossary = read_glossary(write(tmp_path, {"a.txt": line}), ("de", "en"))
    assert glossary.pairs == (("Schraube", "screw"),)
    assert (
        coverage(glossary, {"de": Vocabulary.of(["schraube"]), "en": Vocabulary.of(["screw"])}, TextRules()).covered
        == 1
    )


def test_coverage_names_unknown_terms_and_merged_spellings():
    glossary = read_glossary([("Weg", "path"), ("weg", "away"), ("Wärmetauscher", "heat exchanger")])
    known = {"de": Vocabulary.of(["weg", "wärmetauscher"]), "en": Vocabulary.of(["path", "heat", "exchanger"])}
    report = "2 of 3 pairs are covered (67%).\nUnknown in English: away.\nTaken as one term: Weg = weg."
    assert str(coverage(glossary, known, TextRules())) == report


def test_other_languages_are_named_or_chosen(tmp_path):
    path = write(tmp_path, {"a.csv": "Français;Deutsch;Englisch\nla vis;Schraube;screw\n"})
    assert read_glossary(path, ("en", "fr")).pairs == (("screw", "vis"),)
    with pytest.raises(InputError, match="pairs de and en, not fr and es"):
        read_glossary("builtin", ("fr", "es"))


def test_columns_of_no_language_need_a_header_or_given_languages(tmp_path, caplog):
    path = write(tmp_path, {"a.txt": "w1 v1\nw2 v2\n"})
    with pytest.raises(InputError, match=r"a\.txt: cannot tell the languages"):
        read_glossary(path)
    assert read_glossary(path, ("en", "de")).pairs == (("w1", "v1"), ("w2", "v2"))
    assert "first column as English" in caplog.text


@pytest.mark.parametrize("content", ["", "de\ten\n", "Schraube\nMutter\ndas Öl\n"])
def test_a_file_without_pairs_is_an_error(tmp_path, content):
    with pytest.raises(InputError, match=r"a\.tsv: .*(no pairs|no two columns)"):
        read_glossary(write(tmp_path, {"a.tsv": content}))


def test_sources_add_up(tmp_path):
    path = write(tmp_path, {"a.tsv": "en\tde\nnut\tMutter\n"})
    glossary = read_glossary([Glossary(("de", "en"), PAIRS[:1]), path, PAIRS[1], {"Maß": "dimension"}], ("de", "en"))
    assert set(glossary.pairs) == {*PAIRS, ("Mutter", "nut")}


def test_public_dictionaries_are_turned_the_right_way(shared_data):
    found = {path.name[:5]: read_glossary(path) for path in (shared_data / "public" / "dictionaries").iterdir()}
    assert {name: (glossary.languages[0], len(glossary)) for name, glossary in found.items()} == {
        "de-en": ("de", 2827), "en-de": ("en", 3660), "yacle": ("en", 2000), "EvalD": ("en", 975),
    }  # fmt: skip


def test_the_command_prints_pairs_and_coverage(tmp_path, cli):
    write(tmp_path, {"a.csv": "Deutsch;Englisch\ndas Gehäuse;fluid / liquid\n", "in/a.txt": f"{GERMAN}\n{ENGLISH}"})
    done = cli("glossary", "a.csv", "--json", "--out", "b.tsv", "--corpus", "in", cwd=tmp_path)
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"de": "Gehäuse", "en": en} for en in ("fluid", "liquid")
    ]
    assert "1 of 2 pairs are covered" in done.stderr and len(read_glossary(tmp_path / "b.tsv")) == 2
