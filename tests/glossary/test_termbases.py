"""The files of terminology tools. Each holds the same concepts, with a synonym and a term that must stay out."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sources.samples import workbook, write

from twinlex import read_glossary
from twinlex.errors import InputError

EXPECTED = {("Getriebe", "gearbox"), ("Getriebe", "transmission"), ("Ein/Aus, Schalter (rot)", "on/off switch")}
SWITCH = "Ein/Aus, Schalter (rot)"


def tbx(note):
    return f"""<martif><text><body><termEntry><descrip type="definition">obsolete</descrip>
        <langSet xml:lang="de-DE"><ntig><termGrp><term>Getriebe</term></termGrp></ntig></langSet>
        <langSet xml:lang="en_us"><tig><term>gear<hi>box</hi></term><termNote type="forbidden">false</termNote></tig>
          <tig><term>cog case</term>{note}</tig><tig><term>transmission</term></tig></langSet></termEntry>
        <termEntry><langSet xml:lang="de"><tig><term>{SWITCH}</term></tig></langSet>
          <langSet xml:lang="en"><tig><term>on/off
            switch</term></tig></langSet></termEntry>
        <termEntry><descrip type="status">retired</descrip><langSet xml:lang="de"><tig><term>Alt</term></tig></langSet>
          <langSet xml:lang="en"><tig><term>old</term></tig></langSet></termEntry></body></text></martif>"""


MULTITERM = f"""<?xml version="1.0" encoding="UTF-16"?><mtf><conceptGrp><concept>1</concept>
    <languageGrp><language type="Deutsch"/><termGrp><term>Getriebe</term></termGrp></languageGrp>
    <languageGrp><language lang="EN-GB" type="Englisch (GB)"/><termGrp><term>gearbox</term></termGrp>
      <termGrp><term>cog case</term><descripGrp><descrip type="Verwendung">verboten</descrip></descripGrp></termGrp>
    </languageGrp>
    <languageGrp><language lang="EN-US"/><termGrp><term>transmission</term></termGrp></languageGrp></conceptGrp>
    <conceptGrp><languageGrp><language lang="DE"/><termGrp><term>{SWITCH}</term></termGrp></languageGrp>
    <languageGrp><language lang="EN"/><termGrp><term>on/off switch</term></termGrp></languageGrp></conceptGrp></mtf>"""
TMX = f"""<!DOCTYPE tmx SYSTEM "tmx11.dtd"><tmx version="1.1"><header srclang="EN-US"/><body>
    <tu><tuv lang="EN-US"><seg><bpt i="1">&lt;b&gt;</bpt>gearbox<ept i="1">&lt;/b&gt;</ept></seg></tuv>
      <tuv lang="FR"><seg>boîte</seg></tuv><tuv lang="DE-DE"><seg>Getriebe</seg></tuv></tu>
    <tu><tuv xml:lang="en"><seg>transmission</seg></tuv><tuv xml:lang="de"><seg>Getriebe</seg></tuv></tu>
    <tu><prop type="x-status">rejected</prop><tuv lang="en"><seg>cog case</seg></tuv>
      <tuv lang="de"><seg>Getriebe</seg></tuv></tu>
    <tu><tuv lang="en"><seg>on/off switch</seg></tuv><tuv lang="de"><seg>{SWITCH}</seg></tuv></tu></body></tmx>"""
TURTLE = f"""# A thesaurus
    PREFIX s: <http://www.w3.org/2004/02/skos/core#>
    PREFIX xl: <http://www.w3.org/2008/05/skos-xl#>
    <urn:all> a s:ConceptScheme; s:prefLabel "Maschinen"@de, "machines"@en .
    <urn:1> s:prefLabel "Getriebe"@de, "gearbox"@en-GB; s:altLabel '''transmission'''@en; s:hiddenLabel "gearbx"@en .
    <urn:2> xl:prefLabel [xl:literalForm "{SWITCH}"@de], [xl:literalForm "on/off switch"@en] .
    <urn:3> s:prefLabel "Alt"@de, "old"@en; <http://www.w3.org/2002/07/owl#deprecated> true ."""
RDF = f"""<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY s "http://www.w3.org/2004/02/skos/core#">]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="&s;" xml:lang="en">
    <rdf:Description rdf:about="urn:1"><s:prefLabel xml:lang="de">Getriebe</s:prefLabel></rdf:Description>
    <s:Concept rdf:about="urn:1"><s:prefLabel>gearbox</s:prefLabel><s:altLabel>transmission</s:altLabel>
      <s:related><s:Concept rdf:about="urn:2"><s:prefLabel xml:lang="de">{SWITCH}</s:prefLabel>
      <s:prefLabel>on/off switch</s:prefLabel></s:Concept></s:related></s:Concept></rdf:RDF>"""
FILES = {
    "basic.tbx": tbx('<termNote type="administrativeStatus">supersededTerm-admn-sts</termNote>'),
    "min.tbx": tbx("<termStatus>notRecommended</termStatus>"),
    "phrase.tbx": tbx('<termNote type="forbidden">true</termNote>'),
    "norm.xml": tbx('<termNoteGrp><termNote type="normativeAuthorization">deprecatedTerm</termNote></termNoteGrp>'),
    "multiterm.xml": MULTITERM.encode("utf-16"),
    "memory.tmx": TMX,
    "thesaurus.txt": TURTLE,
    "thesaurus.rdf": RDF,
    "iate.csv": "E_ID|L_CODE|T_TERM|T_RELIABILITY|T_EVALUATION\n7|de|Getriebe||\n8|en|on/off switch||\n"
    f"7|en|<i>gearbox</i>||\n7|en|transmission||Admitted\n7|en|cog case||Obsolete\n8|de|{SWITCH}||\n"
    "7|en|cog box|Downgrade prior to deletion|\n9|fr|vis||\n",
    "by-concept.xlsx": workbook([
        ["Termbank"], ["Nr", "Sprache", "Benennung", "Status"], [1, "Deutsch", "Getriebe"], ["", "Englisch", "gearbox"],
        ["", "Englisch", "transmission"], ["", "Englisch", "cog case", "abgelehnt"], [2, "Deutsch", SWITCH],
        ["", "Englisch", "on/off switch"],
    ]),
    "deepl.csv": f'Getriebe,gearbox,de,en,0.9\nvis,screw,fr,en,0.8\ntransmission,Getriebe,EN-US,DE,0.7\n"{SWITCH}",on/off switch,de,en,0.5\n',  # noqa: E501
    "headed.tsv": "Source language\tSource term\tTarget language\tTarget term\nGerman\tGetriebe\tEnglish\tgearbox\n"
    f"English\ttransmission\tGerman\tGetriebe\nGerman\t{SWITCH}\tEnglish\ton/off switch\n",
    "memoq.csv": "Entry_ID;German_Germany_Def;German_Germany;Term_Info;Term_Example;English_United_States_Def;"
    + "English_United_States;Term_Info;Term_Example;" * 3
    + "French;Term_Info\n0;Zahnräder im Gehäuse;Getrieb|e;;;gears in a case;gearbox*;;A gearbox;cog case;"
    + f'"CaseInsense;NonTerm";;transmission;;;boîte;NonTerm\n1;;{SWITCH};;;;on/off switch\n',
    "phrase.xlsx": workbook([
        ["CID", "de_de", "TID", "forbidden", "usage", "en", "TID", "forbidden", "status", "en", "TID", "forbidden"],
        ["a", "Getriebe", "t", False, "Do not use old oil", "gearbox", "u", False, "New", "cog case", "v", "WAHR"],
        ["b", "Getriebe", "t", False, "", "cog box", "u", True, "Approved", "transmission", "v", False],
        ["c", SWITCH, "t", False, "", "on/off switch"],
    ]),
    "lokalise.csv": "term;description;casesensitive;translatable;forbidden;tags;en;de;de_description\n"
    "gearbox;;no;yes;no;;;Getriebe;Bauteil\ntransmission;;no;yes;no;;;Getriebe;\ncog case;;no;yes;yes;;;Getriebe;\n"
    f"on/off switch;;no;yes;no;;;{SWITCH};\n",
    "crowdin.csv": "Term [en],Part of Speech [en],Status [en],Term [de],Status [de],Concept Definition\n"
    "gearbox,noun,preferred,Getriebe,,\ntransmission,noun,draft,Getriebe,,\ncog case,noun,not recommended,Getriebe,,\n"
    f'on/off switch,noun,,"{SWITCH}",,\n',
    "records.jsonl": "\n".join(map(json.dumps, [
        {"de": "Getriebe", "en": ["gearbox", "transmission"]}, {"de": SWITCH, "en": "on/off switch"},
        {"de": "Getriebe", "en": "cog case", "forbidden": True},
    ])),
}  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_every_tool_gives_the_same_pairs(tmp_path, name, caplog):
    glossary = read_glossary(write(tmp_path, {name: FILES[name]})).oriented("de", "en")
    assert (set(glossary.pairs), glossary.rejected) == (EXPECTED, ())
    assert name == "iate.csv" or not caplog.text


GEARBOXES = {
    "synonyms.csv": "Deutsch,Synonym (DE),Englisch,Englisch 2,Verbotene Benennung (EN),Fachgebiet (EN)\n"
    "Getriebe,,gearbox,transmission,cog case,drives\n",
    "transifex.csv": "term,pos,comment,translation_de,comment_de\ngearbox,Noun,,Getriebe,\ntransmission,,,Getriebe,\n",
    "comments.txt": "# Wörterbuch DE-EN\tvon 2024\n#separator:tab\nGetriebe {n}\tgearbox\nGetriebe\ttransmission\n",
    "allowed.csv": "de;en;Erlaubt\nGetriebe;gearbox;ja\nGetriebe;cog case;nein\nGetriebe;transmission;\n",
    "judged.csv": "de;en;Status\nGetriebe;gearbox;richtig\nGetriebe;cog case;falsch\nGetriebe;transmission;\n",
    "half-named.csv": "Stichwort;Englisch\nGetriebe;gearbox\nGetriebe;transmission\n",
    "regions.csv": "German,English (UK),English (US),French\nGetriebe,gearbox,transmission,boîte\n",
    "proposed.csv": "de,en,Proposed\nGetriebe,gearbox,2021\nGetriebe,transmission,\n",
    "ding.txt": "# Version :: 1.9\nGetriebe {n} [a - b] :: gearbox; transmission\n",
    "spans.html": "<table><tr><th>de<th>en<tr><td rowspan=2>Getriebe<td>gearbox<tr><td>transmission</table>",
}


@pytest.mark.parametrize("name", GEARBOXES)
def test_synonyms_comments_and_unnamed_columns(tmp_path, name):
    glossary = read_glossary(write(tmp_path, {name: GEARBOXES[name]})).oriented("de", "en")
    assert glossary.pairs == (("Getriebe", "gearbox"), ("Getriebe", "transmission"))


def test_named_languages_are_believed(tmp_path, caplog):
    path = write(tmp_path, {"a.csv": "it,fr,de\nvite,vis,Schraube\n,écrou,Mutter\n"})
    assert read_glossary(path).languages == ("fr", "de")
    assert "has the languages it, fr and de" in caplog.text
    with pytest.raises(InputError, match="pairs it, fr and de, not de and en"):
        read_glossary(path, ("de", "en"))


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_data_frame_is_read_as_its_file_would_be(library):
    columns = {
        "No": [1, 2, 3],
        "English": ["screw; bolt", None, "nut"],
        "Deutsch": ["die Schraube", "Splint", "Mutter"],
    }
    frame = pytest.importorskip(library).DataFrame(columns)
    pairs = (("Schraube", "screw"), ("Schraube", "bolt"), ("Mutter", "nut"))
    assert read_glossary(frame, ("de", "en")).pairs == read_glossary([frame], ("de", "en")).pairs == pairs


def test_pairs_with_gaps_are_passed_over(caplog):
    assert read_glossary([("Splint", math.nan), ("Niet", "rivet"), (None, "pin")]).pairs == (("Niet", "rivet"),)
    assert "both sides: 2" in caplog.text
    with pytest.raises(InputError, match="not a pair of terms"):
        read_glossary([("Niet", 7)])


def test_entities_neither_swell_nor_read_a_file(tmp_path):
    secret = write(tmp_path, {"secret.txt": "Geheimnis"})
    swelling = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    for entity, declared in ("e9", f'<!ENTITY e0 "ha">{swelling}'), ("e", f'<!ENTITY e SYSTEM "{secret.as_uri()}">'):
        for text in RDF.replace("]>", f"{declared}]>"), f"<!DOCTYPE mtf [{declared}]>{MULTITERM.partition('?>')[2]}":
            path = write(tmp_path, {"a.xml": text.replace("Getriebe", f"Getriebe&{entity};")})
            try:
                read = str(read_glossary(path).pairs)
                assert "gearbox" in read and "Geheimnis" not in read and "haha" not in read
            except InputError as error:
                assert "damaged" in str(error)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.data())
def test_a_damaged_file_gives_pairs_or_a_message(tmp_path_factory, data):
    name = data.draw(st.sampled_from([name for name, content in FILES.items() if isinstance(content, str)]))
    start, length = data.draw(st.integers(0, len(FILES[name]))), data.draw(st.integers(0, 60))
    text = FILES[name][:start] + data.draw(st.text('<>"|;,\n/', max_size=3)) + FILES[name][start + length :]
    path = write(tmp_path_factory.mktemp("damaged"), {name: text})
    try:
        assert all(left and right for left, right in read_glossary(path).pairs)
    except InputError as error:
        assert name in str(error)
