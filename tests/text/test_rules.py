import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinlex.errors import InputError
from twinlex.text import TextRules
from twinlex.text.sentences import sentence_spans

RULES = TextRules()
AWKWARD = st.text("aBsSzäßİΣ19²½ﬁ⑴ \n.,-‑/'’´ʼ+#_@(\xa0\xad\u0308\u2060")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Der Drehmomentschlüssel für M8 aus S235JR.", "der drehmomentschlüssel für m8 aus s235jr"),
        ("Maße und Masse, STRAẞE", "maße und masse straße"),
        ("Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz", None),
        ("3D-Druck, CNC‑Fräse, Form‐Teil", "3d-druck cnc-fräse form-teil"),
        ("Ein- und Ausgang, Ein-/Ausgabe", "ein und ausgang ein ausgabe"),
        ("Lager - Welle – Nabe—Feder --help", "lager welle nabe feder help"),
        ("1,5 mm, 1.5 in, 1.000,25; 3, 4. M8x1,25", "1,5 mm 1.5 in 1.000,25 3 4 m8x1,25"),
        ("I/O-Modul km/h U/min N/mm² TCP/IP AC/DC 1/2", "i/o-modul km/h u/min n/mm2 tcp/ip ac/dc 1/2"),
        ("Öl/Gas and/or on/off /dev/sd", "öl gas and or on off dev sd"),
        ("C++, C# und C++-Code (C)", "c++ c# und c++-code c"),
        ("z. B. z.B. z.\u202fB., i. d. R. e.g., (d. h.)", "z.b. z.b. z.b. i.d.r. e.g. d.h."),
        ("10\xa0mm 5\u2009kg a\u2028b c\x85d", "10 mm 5 kg a b c d"),
        ("Wälz\xadlager Wa\u0308lzlager \ufeffWälz\u200blager", "wälzlager wälzlager wälzlager"),
        ("don't don’t the motor's ‘rotor’ engineers' geht´s", "don't don't the motor rotor engineers geht"),
        ("Oberﬂäche Teflon™ 5 µm 5 μm ＣＮＣ 1½", "oberfläche teflon 5 μm 5 μm cnc 1 1/2"),
        ("siehe https://example.org/a-b, [Lager](http://example.org) info@example.org", "siehe lager"),
        ("a " + "0f" * 60 + " b", "a b"),
        ("подшипник यांत्रिकी l'acier", None),
        ("", ""),
    ],
)
def test_keys(text, keys):
    assert RULES.key(text) == (text.lower() if keys is None else keys)


def test_spans_point_into_the_text_as_given():
    text = "„Wa\u0308lz\xadlager“, z.\xa0B. M8."
    assert [(text[start:end], key) for start, end, key in RULES.spans(text)] == [
        ("Wa\u0308lz\xadlager", "wälzlager"),
        ("z.\xa0B.", "z.b."),
        ("M8", "m8"),
    ]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(AWKWARD | st.text())
def test_tokens_and_spans_agree_and_a_key_is_its_own_key(text):
    tokens = RULES.tokens(text)
    assert tokens == [key for _, _, key in RULES.spans(text)]
    assert all(token and " " not in token for token in tokens)
    assert RULES.tokens(" ".join(tokens)) == tokens


@pytest.mark.parametrize("text", ["Öl/Gas", "Ü-Rohr", "o. ä.", "Größe's", "m/ü"])
def test_decomposed_letters_read_as_composed(text):
    assert RULES.tokens(unicodedata.normalize("NFD", text)) == RULES.tokens(text)


@pytest.mark.parametrize("piece", ["a", "a.", "a-", "1,", "a/", "a@", "a'", "a. ", "\u0308", "."])
def test_long_runs_do_not_hang(piece):
    text = piece * 100_000
    assert len(RULES.tokens(text)) <= 100_000
    assert len(list(sentence_spans(text))) == 1


def test_pretokenized_text_is_cut_at_ascii_spaces_only():
    assert TextRules(pretokenized=True).tokens("Die 10\xa0mm\tM8,\r\n") == ["Die", "10\xa0mm", "M8,"]


def test_rules_survive_storage_and_newer_ones_are_refused():
    assert TextRules.from_json(TextRules(pretokenized=True).to_json()) == TextRules(pretokenized=True)
    with pytest.raises(InputError, match="Upgrade"):
        TextRules.from_json({"version": 99, "novelty": True})


@pytest.mark.parametrize(
    "sentences",
    [
        ["Das Lager läuft.", "Es ist z. B. Stahl, ca. Klasse 8 bzw. Güte A2.", "„Wirklich?“", "Ja!"],
        ["Am 3. Mai kam Dipl.-Ing. K. Muster (vgl. Abb. 4).", "Er blieb."],
        ["See Fig. A, e.g. Steel vs. Iron.", "Set it to 5.", "The pump stops at 1.5 bar."],
        ["Es gibt Muttern usw.", "Die Norm erschien 1998.", "Schrauben fehlen."],
    ],
)
def test_sentences_survive_abbreviations_and_ordinals(sentences):
    text = " ".join(sentences) + "\r\nÜberschrift\n\n"
    assert [text[start:end] for start, end in sentence_spans(text)] == [*sentences, "Überschrift"]


def test_queries_and_stored_corpora_need_no_numba():
    code = "import sys, twinlex.corpus, twinlex.text as t; t.TextRules().key('Öl'); sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
