import pytest
from evaluation.toy import toy_model, word
from hypothesis import given, settings
from hypothesis import strategies as st

from twinlex.errors import InputError
from twinlex.evaluation.neighbourhood import vocabularies
from twinlex.evaluation.similarity import read_similarity
from twinlex.evaluation.terms import Question, read_terms


def written(tmp_path, text, name="list.txt", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


@pytest.mark.parametrize(
    "text",
    [
        "language\tterm\tkind\tcount\ttranslations\nde\tKühler\tword\t1200\tcooler|heat sink\n",
        "Test terms\r\n\r\nTranslations;Count;Term;Language\r\ncooler | heat sink;1.200;Kühler;DE\r\n;;;\r\n",
        'language,term,count,translation\nde,Kühler,"1,200",cooler\nGerman,kühler,1200,heat sink\n',
    ],
)
def test_a_table_of_terms_reads_alike_however_it_is_saved(tmp_path, text):
    assert read_terms(written(tmp_path, text)).questions == (
        Question("Kühler", "de", ("cooler", "heat sink"), "word", 1200),
    )


@pytest.mark.parametrize("separator", ["\t", " ", ";"])
def test_a_dictionary_gathers_a_terms_rows_and_sets_identical_spellings_apart(tmp_path, separator):
    path = written(
        tmp_path, "Lager bearing\n\nLager store\nMotor motor\nMaße sizes\nMasse mass\n".replace(" ", separator)
    )
    assert read_terms(f"de={path}").questions == (
        Question("Lager", "de", ("bearing", "store"), "word"),
        Question("Motor", "de", ("motor",), "same"),
        Question("Maße", "de", ("sizes",), "word"),
        Question("Masse", "de", ("mass",), "word"),
    )


def test_a_header_names_the_languages_and_either_side_can_be_asked(tmp_path):
    path = written(tmp_path, "No.\tEnglish\tDeutsch\n1\tball bearing\tKugellager\n")
    assert read_terms(path).questions == (Question("ball bearing", "en", ("Kugellager",), "word"),)
    assert read_terms(f"de={path}").questions == (Question("Kugellager", "de", ("ball bearing",), "word"),)


def test_unnamed_languages_are_found_or_asked_for(tmp_path):
    model = toy_model()
    clear = written(tmp_path, "".join(f"{word('en', i)}\t{word('de', i)}\n" for i in range(4)))
    assert read_terms(clear).resolved(vocabularies(model), model.rules).questions[0].language == "en"
    mixed = written(tmp_path, f"{word('en', 1)}\tx\n{word('de', 2)}\ty\n")
    with pytest.raises(InputError, match=r"Cannot tell the language.*de="):
        read_terms(mixed).resolved(vocabularies(model), model.rules)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("language\tterm\ttranslations\n", "no terms"),
        ("language\tterm\ttranslations\nde\tLager\t\n", "Lager.*needs a term and a translation"),
        ("language\tterm\tcount\ttranslations\nde\tLager\tmany\tbearing\n", "Lager.*whole number"),
        ("Lager bearing\nWelle shaft\nKugellager ball bearing\n", "Kugellager.*tab"),
    ],
)
def test_bad_lists_are_refused_with_the_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_terms(written(tmp_path, text))


@pytest.mark.parametrize(
    "text",
    [
        "Auto\tgelobtes Land\t2.5\nRad\tWelle\t0\n",
        "id,score,first,second\n7,2.5,Auto,gelobtes Land\n8,0,Rad,Welle\n",
        "word 1\tword 2\tscore\rAuto\tgelobtes Land\t2.5\rRad\tWelle\t0",
        "Bewertungen\r\nWort 1;Wort 2;Wert\r\nAuto;gelobtes Land;2,5\r\nRad;Welle;0\r\n",
    ],
)
def test_ratings_read_alike_however_they_are_saved(tmp_path, text):
    assert read_similarity(written(tmp_path, text)).pairs == (("Auto", "gelobtes Land", 2.5), ("Rad", "Welle", 0))


@pytest.mark.parametrize("rating", ["", "nan", "n/a", "#DIV/0!", "about 2.5"])
def test_a_first_row_without_a_rating_is_not_taken_for_a_header(tmp_path, rating):
    with pytest.raises(InputError, match="Rad, Welle"):
        read_similarity(written(tmp_path, f"Rad\tWelle\t{rating}\nAuto\tRad\t1\nAuto\tBus\t2\n"))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.sampled_from(["de", "en", "term", "translations", "language", "count", "1", *'|;," \t\n\n']), max_size=25
    )
)
def test_any_text_is_read_or_refused_plainly(tmp_path_factory, pieces):
    path = written(tmp_path_factory.getbasetemp(), "".join(pieces))
    for read, field in ((read_terms, "questions"), (read_similarity, "pairs")):
        try:
            assert getattr(read(path), field)
        except InputError as error:
            assert path.name in str(error)


def test_the_public_files_load(shared_data):
    public = shared_data / "public"
    assert {path.name[:5]: len(read_terms(path).questions) for path in (public / "dictionaries").iterdir()} == {
        "EvalD": 1000,
        "de-en": 1500,
        "en-de": 1500,
        "yacle": 2000,
    }
    sizes = [len(read_similarity(path).pairs) for path in sorted((public / "similarity").iterdir())]
    assert sizes == [500, 914, 500, 999, 350, 350]
