import gzip
import pickle

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sources.samples import write, zipped

from twinlex.errors import InputError
from twinlex.vectors import files_kernel, files_rows
from twinlex.vectors.files import load_vectors, write_word2vec

TEXT = "2 3\nlager 0.1 0.2 0.3\nöl -1 2.5e-3 3\n"
MATRIX = np.array([[0.1, 0.2, 0.3], [-1, 2.5e-3, 3]], np.float32)


def binary(terms, matrix=MATRIX, end=b"\n"):
    return b"%d %d\n" % matrix.shape + b"".join(
        t + b" " + row.tobytes() + end for t, row in zip(terms, matrix, strict=True)
    )


@pytest.fixture(params=["numpy", "kernel"])
def load(request, tmp_path, monkeypatch):
    if request.param == "kernel":
        monkeypatch.setattr(files_rows, "KERNEL_FROM_NUMBERS", 0)
    return lambda content, **options: load_vectors(write(tmp_path, {"vectors": content}), "de", **options)


DIALECTS = {
    "no header": TEXT[4:],
    "fastText": TEXT.replace("\n", " \n"),
    "blank lines": "\n" + TEXT.replace("\n", "\n\n"),
    "Notepad": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": TEXT.encode("utf-16"),
    "Windows-1252": TEXT.encode("cp1252"),
    "tabs": TEXT.replace(" ", "\t"),
    "aligned": TEXT.replace(" ", "   "),
    "gzip": gzip.compress(TEXT.encode()),
    "zip": zipped({"wiki.vec": TEXT}),
    "binary": binary([b"lager", "öl".encode()]),
    "binary without line feeds": gzip.compress(binary([b"lager", "öl".encode()], end=b"")),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_gives_the_same_vectors(load, dialect):
    vectors = load(DIALECTS[dialect])
    assert vectors.vocabulary.terms == ["lager", "öl"] and np.array_equal(vectors.matrix, MATRIX)
    assert load(DIALECTS[dialect], limit=1).vocabulary.terms == ["lager"] and len(load(DIALECTS[dialect], limit=5)) == 2


def test_a_first_line_of_two_integers_can_be_a_row(load):
    assert load("5 1\n7 2\n", header=False).vocabulary.terms == ["5", "7"]


@pytest.mark.parametrize("content", ["", "\n\n", "0 300\n"])
def test_an_empty_file_is_named_as_empty(load, content):
    with pytest.raises(InputError, match="vectors: the file is empty"):
        load(content)


@pytest.mark.parametrize("claimed", [1, 3])
@pytest.mark.parametrize("dialect", ["Windows-1252", "binary"])
def test_a_wrong_count_fails_unless_lenient(load, claimed, dialect):
    content = b"%d" % claimed + DIALECTS[dialect][1:]
    with pytest.raises(InputError, match=f"header says {claimed} rows, but the file has 2"):
        load(content)
    assert len(load(content, lenient=True)) == 2


@pytest.mark.parametrize("header", ["3 2\n", ""])
def test_the_last_fields_are_the_numbers(load, header):
    vectors = load(f"{header}DIN 933 0.1 0.2\nheat exchanger 0.3 0.4\nlager 0.5 0.6\n")
    assert vectors.vocabulary.terms == ["DIN 933", "heat exchanger", "lager"] and vectors.dim == 2


@pytest.mark.parametrize("name", ["a.vec", "a.bin"])
def test_written_terms_with_any_kind_of_space_load_here_and_in_gensim(tmp_path, name):
    gensim = pytest.importorskip("gensim.models")
    terms = ["heat exchanger", "DIN 933", "10\u00a0mm", "\u00a0", "a\u0085b", "c\u2028d", "5\u2009kg"]
    matrix = np.random.default_rng(0).normal(size=(7, 4)).astype(np.float32) * np.float32([1, 1e-9, 1e20, 0])
    write_word2vec(terms, matrix, tmp_path / name)
    ours = load_vectors(tmp_path / name)
    theirs = gensim.KeyedVectors.load_word2vec_format(tmp_path / name, binary=name == "a.bin")
    assert np.array_equal([ours.vector(term) for term in terms], matrix) and np.array_equal(theirs.vectors, matrix)
    assert theirs.index_to_key == ours.vocabulary.terms == ["heat_exchanger", "DIN_933", *terms[2:]]


@pytest.mark.parametrize("terms", [["a b", "a_b"], ["a", "b\nc"], ["a", ""]])
def test_terms_that_would_not_read_back_are_refused(tmp_path, terms):
    with pytest.raises(InputError, match="word2vec's format"):
        write_word2vec(terms, MATRIX, tmp_path / "a.vec")
    assert not list(tmp_path.iterdir())


def test_the_first_of_a_repeated_term_is_kept(load, caplog):
    vectors = load("3 1\na 1\nb 2\na 3\n")
    assert (vectors.vocabulary.terms, vectors.matrix.tolist()) == (["a", "b"], [[1], [2]])
    assert "repeat a term, such as 'a': 1" in caplog.text


def test_a_term_cut_inside_a_character(load, caplog):
    content = binary([b"gr\xc3", b"lager", b"gr\xc2"], np.eye(3, dtype=np.float32))
    assert load(content).vocabulary.terms == ["gr\ufffd", "lager"]
    assert "row 1" in caplog.text and "Rows like it: 2" in caplog.text
    assert load(content, bad_terms="skip").matrix.tolist() == [[0, 1, 0]]
    with pytest.raises(InputError, match=r"row 1 .* not valid UTF-8"):
        load(content, bad_terms="error")


@pytest.mark.parametrize("end", [b"\n", b""])
def test_vectors_may_begin_and_end_with_the_bytes_of_separators(load, end):
    matrix = np.frombuffer(b"\n\0\0\0\0\0\0  \0\0\0\0\0\0\n\n\n\n\n    ", np.float32).reshape(3, 2)
    vectors = load(binary([b"a", b"b", b"c"], matrix, end))
    assert vectors.vocabulary.terms == ["a", "b", "c"] and vectors.matrix.tobytes() == matrix.tobytes()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("2 3\na 1 2 3\nb 1 2\n", "vectors, line 3: expected 3 numbers for 'b', found 2"),
        ("a 1 2\nb 1 2 3\n", "line 1: expected 3 numbers for 'a', found 2"),
        ("2 2\na 0.125 0.5\nb 0.125 0.25 0.5\n", "line 3: expected 2 numbers for 'b', found 3"),
        ("2 2\na 1 2 3\nb 1 2 3\n", "expected 2 numbers in each row, found more"),
        ("1 2\na 0,1 0,2\n", "line 2: expected 2 numbers for 'a', found 0 after '0,2'"),
        ("2 2\na 1 2\nb nan 2\n", "line 3: the vector of 'b' is not finite"),
        ("1 2\na 1e99 2\n", "line 2: the vector of 'a' is not finite"),
        (binary([b"a", b"b"], end=b"")[:-2], r"row 2 \('b'\): expected 3 numbers in 12 bytes, found 10 bytes"),
        (binary([b"a", b"b"], MATRIX * np.float32([[1], [np.inf]])), r"row 2 \('b'\) is not finite"),
        (binary([b"heat exchanger", b"b"], end=b""), r"row 1 \('heat'\) is damaged, or its term holds a space"),
        (pickle.dumps({}), "never loads"),
    ],
)
def test_a_bad_row_is_named(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_a_folder_takes_a_limit_and_keeps_its_language(load, tmp_path):
    load(TEXT).save(tmp_path / "de")
    assert load_vectors(tmp_path / "de", limit=1).matrix.shape == (1, 3)
    with pytest.raises(InputError, match="language de, not en"):
        load_vectors(tmp_path / "de", "en")


@settings(derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.data(), st.sampled_from(["a.vec", "a.bin"]))
def test_anything_written_reads_back_exactly(tmp_path, data, name):
    letters = st.characters(codec="utf-8", exclude_categories=["Cc"], exclude_characters=" \ufffd")
    terms = data.draw(st.lists(st.text(letters, min_size=1), min_size=1, max_size=5, unique=True))
    finite = st.floats(width=32, allow_nan=False, allow_infinity=False)
    matrix = data.draw(arrays(np.float32, (len(terms), data.draw(st.integers(1, 5))), elements=finite))
    write_word2vec(terms, matrix, tmp_path / name)
    vectors = load_vectors(tmp_path / name, "de")
    assert vectors.vocabulary.terms == terms and np.array_equal(vectors.matrix, matrix)


@pytest.mark.parametrize("pattern", ["{!s}", "{:.4f}", "{:.17g}", "{:.18E}"])
def test_the_kernel_rounds_as_python_does(pattern):
    random = np.random.default_rng(0)
    numbers = (random.normal(size=(200, 50)) * 10.0 ** random.integers(-44, 30, (200, 50))).astype(np.float32)
    fields = [[pattern.format(number) for number in row] for row in numbers]
    block = "".join(f"w {' '.join(row)}\n" for row in fields).encode()
    [(_, (terms, matrix))] = files_kernel.parsed_ahead([block], 50)
    assert terms == [b"w"] * 200 and np.array_equal(matrix, np.array(fields, np.float64).astype(np.float32))


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.text("0159.-+eE \n", max_size=8))
def test_the_kernel_takes_only_what_python_takes(text):
    [(_, rows)] = files_kernel.parsed_ahead([f"w {text}\n".encode()], 1)
    assert rows is None or rows[1][0, 0] == np.float32(float(text.split("\n")[0]))


def test_public_files_have_the_values_that_gensim_reads(shared_data):
    gensim = pytest.importorskip("gensim.models")
    paths = list((shared_data / "public" / "vectors").iterdir())
    assert len(paths) == 6
    for path in paths:
        theirs = gensim.KeyedVectors.load_word2vec_format(
            path, binary=path.suffix == ".bin", no_header="glove" in path.name
        )
        ours = load_vectors(path)
        assert ours.vocabulary.terms == theirs.index_to_key and np.array_equal(ours.matrix, theirs.vectors)
